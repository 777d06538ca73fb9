// A suite against its goldens.
#pragma once

#include "golden/suite/case_run.h"
#include "golden/suite/suite.h"

namespace goldlight {

// A failed case leaves NAME.exr, NAME.png and NAME.error.png in `outputFolder`. Unfiltered, the first shard
// also fails for each golden that no case owns.
[[nodiscard]] RunResult checkSuite(const Suite& suite, const RunSettings& settings,
                                   const std::filesystem::path& outputFolder);

// The files in the goldens' folder that no case would write.
[[nodiscard]] std::vector<std::filesystem::path> strayGoldens(const Suite& suite);

}  // namespace goldlight
