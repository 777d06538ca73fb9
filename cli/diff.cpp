#include "golden/suite/diff.h"

#include <algorithm>
#include <array>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/results.h"
#include "core/io/yaml/field.h"

namespace goldlight::cli {
namespace {

struct DiffOptions {
  DiffJob job;
  RunSettings run;
  ResultOptions results;
};

struct ToleranceOption {
  const char* key;
  const char* value;
  const char* help;
};

constexpr std::array<ToleranceOption, 8> kToleranceOptions{{
    {"abs", "X",
     "A pixel is over when a channel differs by more than abs + rel * |reference| (default: 1e-6)"},
    {"rel", "X", "See --abs (default: 0)"},
    {"max_pixels", "N|P%", "How many pixels may be over (default: 0)"},
    {"hard", "X", "One difference above this fails, whatever --max-pixels allows"},
    {"shift", "N", "A pixel may match a neighbour this far away"},
    {"flip_mean", "X", "Limit FLIP's mean; without --abs or --rel, it replaces the test of R, G and B"},
    {"flip_window", "X", "Likewise for FLIP's worst 16 x 16 window"},
    {"ppd", "X", "FLIP's pixels per degree (default: 67.0206)"},
}};

void declareDiff(Command& command, DiffOptions& options) {
  DiffJob& job = options.job;
  command.argument("REFERENCE", "An image, or a folder of them", into(job.reference));
  command.argument("TEST", "Likewise; folders are matched by relative path", into(job.test));
  for (const ToleranceOption& option : kToleranceOptions) {
    std::string name = std::string("--") + option.key;
    std::replace(name.begin(), name.end(), '_', '-');
    command.option(name, option.value, option.help, [&job, name, option](const std::string& word) {
      readToleranceNumber(option.key, parseYaml(word, name), job.tolerance);
    });
  }
  command.flag("--flip", "Report FLIP without limiting it", job.reportFlip);
  command.option("--mask", "IMAGE", "Ignore the pixels where this image is black", into(job.tolerance.mask));
  command.option("--layers", "A,B",
                 "Only these layers; radiance is R, G, B and A (default: all of the reference's)",
                 appendCommaList(job.tolerance.layers), Occurs::kAnyNumber);
  command.option("-o,--output", "FILE",
                 "The error image: a .png heat map, an .exr of differences, or a folder for two folders",
                 into(job.errorImage));
  declareResults(command, options.results);
  declareRun(command, options.run);
}

ExitStatus runDiffCommand(const DiffOptions& options) {
  return options.results.produce(options.run,
                                 [&](const RunSettings& settings) { return runDiff(options.job, settings); });
}

}  // namespace

void addDiff(Program& program) {
  program.add({"diff", "Compare two images, or two folders of images",
               "goldlight diff reference.exr test.exr -o error.png\n"
               "goldlight diff reference.png test.png --abs 0.01 --max-pixels 0.1% --shift 1\n"
               "goldlight diff goldens/ screenshots/ --flip-mean 0.02 --report report/"},
              declareDiff, runDiffCommand);
}

}  // namespace goldlight::cli
