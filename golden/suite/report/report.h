// The page that shows a run, for use offline.
#pragma once

#include <filesystem>

#include "golden/compare/result.h"

namespace goldlight {

// Where a report keeps its packed views.
[[nodiscard]] inline std::filesystem::path viewFolderOf(const std::filesystem::path& report) {
  return report / "views";
}

// Writes index.html, and copies in the views that were packed elsewhere; the run then points to the copies. A
// case whose views are gone is shown without them.
void writeReport(RunResult& run, const std::filesystem::path& folder);

// Removes the views that earlier runs left in a report.
void removeUnusedViews(const RunResult& run, const std::filesystem::path& folder);

}  // namespace goldlight
