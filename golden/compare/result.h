// What became of a case, as plain data. golden/suite turns it into JSON, JUnit and the report.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/image/image.h"

namespace goldlight {

struct WorstPixel {
  int x = 0;
  int y = 0;
  std::string channel;
  double reference = 0;
  double test = 0;
};

struct FlipSummary {
  double mean = 0;
  double max = 0;
  double window = 0;  // the mean of the worst 16 x 16 pixels
};

// The errors are over the finite, unmasked values of every compared channel.
struct Comparison {
  double maxError = 0;
  double meanError = 0;
  double rmse = 0;
  double psnr = 0;  // dB against a peak of 1; infinite for equal images
  size_t pixels = 0;
  size_t pixelsOver = 0;
  size_t pixelsMasked = 0;
  size_t nonFinite = 0;             // pixels
  std::optional<WorstPixel> worst;  // absent when nothing differs
  std::optional<FlipSummary> flip;
};

// A known fault that accounts for a capture's bad pixels.
struct NamedFault {
  std::string id;
  double explains = 0;
  std::optional<std::string> light;
  std::optional<std::string> object;
  std::string hint;  // the usual cause, in a line
};

struct Validation {
  std::vector<std::string> stagesChecked;
  std::optional<std::string> stage;  // the first that is wrong
  size_t pixelsOutside = 0;
  double constrained = 0;
  std::vector<NamedFault> faults;   // best first
  std::optional<WorstPixel> worst;  // of the first wrong stage
};

// How values become colours on a screen.
enum class Display {
  kLinear,   // light, or a linear colour
  kEncoded,  // 0..1, shown as it is: a picture, roughness, visibility
  kSigned,   // -1..1: a normal
  kRanged,   // from the least value to the greatest: depth, position, ids
};

// One tab of the report: a layer or a stage. Its images have one size, and one to four channels in the same
// order. Any of them may be empty, but not both `reference` and `test`.
struct View {
  std::string name;  // "radiance", "shadow.sun"
  bool passed = true;
  Display display = Display::kLinear;
  double exposure = 1;  // where the slider starts
  Image reference;
  Image test;  // the render or the capture
  Image low;   // the range that a correct renderer may produce
  Image high;
  Image prediction;  // what the best fault would draw

  // One channel: by how much each bad pixel is wrong, and 0 at the others.
  Image error;
  bool errorIsFlip = false;
};

// A view whose images lie in a folder, as the report reads them.
struct PackedView {
  std::string description;         // JSON
  std::vector<std::string> files;  // in CaseResult::viewFolder
};

struct ApprovedGolden {
  std::string file;
  std::string why;
};

struct CaseResult {
  std::string name;
  bool passed = true;
  bool badInput = false;              // it could not be judged; the exit status is 2
  std::string reason;                 // one line, on a failure
  std::vector<std::string> details;   // further lines
  std::string hint;                   // what to do next
  std::vector<std::string> commands;  // to paste into a shell
  std::string source;                 // the file that an annotation points to
  std::string expectedFailure;        // why the case fails as it should, which counts as passing
  double seconds = 0;

  std::optional<Comparison> comparison;
  std::optional<Validation> validation;
  std::vector<ApprovedGolden> approved;

  // Large, so filled only when a report may want them, and exchanged for `packedViews` as each case ends.
  std::vector<View> views;
  std::vector<PackedView> packedViews;
  std::string viewFolder;
  std::string probeCommand;  // the report adds "X Y" for the pixel under the cursor

  [[nodiscard]] std::optional<WorstPixel> worstPixel() const {
    if (comparison) return comparison->worst;
    return validation ? validation->worst : std::nullopt;
  }

  // The first failure is the reason, and later ones are details.
  void fail(std::string why) {
    if (passed) {
      reason = std::move(why);
    } else {
      details.push_back(std::move(why));
    }
    passed = false;
  }
};

// One run of diff, check, validate or merge.
struct RunResult {
  std::vector<CaseResult> cases;
  // Every case of the suite, in this shard or not. Absent when the run had no suite.
  std::optional<std::vector<std::string>> suiteCases;
  // What fails the run apart from its cases, such as having none.
  std::string reason;

  [[nodiscard]] size_t failures() const {
    size_t count = 0;
    for (const CaseResult& result : cases) count += result.passed ? 0 : 1;
    return count;
  }
  [[nodiscard]] bool passed() const { return reason.empty() && failures() == 0; }
};

}  // namespace goldlight
