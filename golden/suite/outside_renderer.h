// A suite drawn by the user's renderer, and validated.
#pragma once

#include "golden/suite/case_run.h"
#include "golden/suite/suite.h"

namespace goldlight {

struct OutsideRenderer {
  std::vector<std::string> words;  // with {gltf}, {json}, {out}, {scene}, {name} and {frame} still in them
  double timeoutSeconds = 300;
  std::vector<std::string> stages;  // as ValidateOptions has them
};

// One case at a time, since they may share a GPU. A failed case leaves its export, its capture and the
// renderer's output in `outputFolder`/NAME.run.
[[nodiscard]] RunResult checkRenderer(const Suite& suite, const RunSettings& settings,
                                      const OutsideRenderer& renderer,
                                      const std::filesystem::path& outputFolder);

}  // namespace goldlight
