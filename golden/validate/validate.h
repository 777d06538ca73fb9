// Judges another renderer's capture of a scene, and names what is wrong with it (docs/validation.md).
#pragma once

#include <string>
#include <vector>

#include "golden/compare/result.h"
#include "golden/validate/capture.h"

namespace goldlight {

struct ValidateOptions {
  // Empty: every stage that the capture holds, of which one must be `radiance` or `final`.
  std::vector<std::string> stages;
  bool views = false;   // fill CaseResult::views, for a report
  bool bounds = false;  // fill Verdict::bounds
};

struct Verdict {
  CaseResult result;  // named after the scene
  Image bounds;       // STAGE.low.CHANNEL and STAGE.high.CHANNEL
};

// Throws Error for a scene with more than one sample, and for a stage that is unknown or that the capture
// lacks.
[[nodiscard]] Verdict validateCapture(const Scene& scene, const Capture& capture,
                                      const ValidateOptions& options = {});

// About the most bytes that reading a capture and validating it will take.
[[nodiscard]] size_t estimateValidationMemory(const Scene& scene);

}  // namespace goldlight
