#include "golden/validate/validate.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/results.h"
#include "core/error.h"
#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/memory.h"
#include "golden/suite/scene_command.h"
#include "lighting/stage.h"

namespace goldlight::cli {
namespace {

struct ValidateArguments {
  SceneArguments scene;
  std::filesystem::path capture;
  std::filesystem::path bounds;
  std::vector<std::string> stages;
  std::optional<int> frame;
  ResultOptions results;
};

void declareValidate(Command& command, ValidateArguments& options) {
  declareScene(command, options.scene);
  command.argument("CAPTURE", "A manifest, or one image: an .exr of radiance or a .png of the picture",
                   into(options.capture));
  command.option("--stages", "A,B", "Judge only these: depth, normal, material, shadow, radiance, final",
                 appendCommaList(options.stages), Occurs::kAnyNumber);
  command.option("--bounds", "FILE", "Write each pixel's allowed range to this .exr", into(options.bounds));
  declareFrame(command, options.frame);
  declareResults(command, options.results);
}

CaseResult judgeCapture(const ValidateArguments& options, bool views) {
  const Scene scene = options.scene.read();
  requireFrame(scene, options.frame.value_or(0));
  requireMemory(options.scene.file.string(), estimateValidationMemory(scene));
  const Capture capture = readCapture(options.capture, scene, options.frame.value_or(0));
  if (options.frame && *options.frame != capture.frame)
    throw Error(fmt::format("{}: it holds frame {}, but --frame says {}", options.capture.string(),
                            capture.frame, *options.frame));
  Verdict verdict = validateCapture(scene, capture, {options.stages, views, !options.bounds.empty()});
  if (!options.bounds.empty()) writeFile(options.bounds, encodeExr(verdict.bounds));
  verdict.result.probeCommand =
      sceneCommand("probe", options.scene.file, options.scene.options, capture.frame);
  verdict.result.source = options.scene.file;
  return std::move(verdict.result);
}

ExitStatus runValidate(const ValidateArguments& options) {
  if (!options.bounds.empty() && extensionOf(options.bounds) != ".exr")
    throw Error(fmt::format("--bounds {}: expected a name that ends in .exr", options.bounds.string()));
  return options.results.produce({}, [&](const RunSettings& settings) {
    CaseRun run(settings, 1);
    run.run(0, options.scene.file.stem(),
            [&] { return judgeCapture(options, settings.packViews != ViewsWanted::kNever); });
    return RunResult{run.takeResults()};
  });
}

}  // namespace

void addValidate(Program& program) {
  program.add(
      {"validate", "Judge another renderer's capture of a scene, and name what is wrong with it",
       "goldlight validate scenes/gallery.yaml out/capture.yaml\n"
       "goldlight validate scenes/gallery.yaml screenshot.png --report report/\n"
       "goldlight validate scenes/gallery.yaml out/capture.yaml --stages depth,normal --bounds bounds.exr"},
      declareValidate, runValidate);
}

}  // namespace goldlight::cli
