// The results of shards as one run.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/compare/result.h"

namespace goldlight {

// In the suite's order. A case of the suite that the files hold never or twice fails; with `filters`, only
// the cases that match are asked for. Throws Error for a file that is no result.
[[nodiscard]] RunResult mergeResults(const std::vector<std::filesystem::path>& files,
                                     const std::vector<std::string>& filters = {});

}  // namespace goldlight
