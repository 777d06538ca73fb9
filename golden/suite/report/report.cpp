#include "golden/suite/report/report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "core/error.h"
#include "core/io/files.h"
#include "core/version.h"
#include "golden/suite/report/planes.h"
#include "golden/suite/results/text.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kReportPage =
#include "report_page.inc"
    ;

// A result file may come from anywhere, so only what the packer could have written is taken.
bool copyViewFile(const std::string& name, const fs::path& from, const fs::path& to) {
  if (!isReportFileName(name)) return false;
  if (fs::exists(to / name)) return true;
  if (!fs::is_regular_file(from / name)) return false;
  const std::string bytes = readFile(from / name);
  if (!isReportFile(name, bytes)) return false;
  writeFile(to / name, bytes);
  return true;
}

void gatherViews(CaseResult& result, const fs::path& folder) {
  const size_t lost = std::erase_if(result.packedViews, [&](const PackedView& view) {
    return !nlohmann::json::accept(view.description) ||
           !std::all_of(view.files.begin(), view.files.end(), [&](const std::string& name) {
             return copyViewFile(name, result.viewFolder, folder);
           });
  });
  if (lost > 0)
    result.details.push_back(
        fmt::format("its images are not in the report: they were expected in {}", result.viewFolder));
  result.viewFolder = folder;
}

nlohmann::json pageCase(const CaseResult& result) {
  nlohmann::json json{{"name", result.name},
                      {"passed", result.passed},
                      {"verdict", verdictWord(result)},
                      {"reason", result.passed ? result.expectedFailure : result.reason},
                      {"findings", findingsOf(result)},
                      {"hint", result.hint},
                      {"commands", result.commands},
                      {"probe", result.probeCommand},
                      {"validated", result.validation.has_value()},
                      {"views", nlohmann::json::array()}};
  if (result.validation && !result.validation->faults.empty())
    json["fault"] = result.validation->faults.front().id;
  if (const auto worst = result.worstPixel()) json["worst"] = {{"x", worst->x}, {"y", worst->y}};
  for (const PackedView& view : result.packedViews)
    json["views"].push_back({{"description", view.description}, {"files", view.files}});
  return json;
}

// With no "<", no text can end the script element or open a comment in it.
std::string pageData(const RunResult& run) {
  nlohmann::json json{{"version", version()},
                      {"passed", run.passed()},
                      {"summary", describeRun(run)},
                      {"cases", nlohmann::json::array()}};
  for (const bool passed : {false, true})
    for (const CaseResult& result : run.cases)
      if (result.passed == passed) json["cases"].push_back(pageCase(result));
  std::string data;
  for (const char c : json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace))
    data += c == '<' ? std::string("\\u003c") : std::string(1, c);
  return data;
}

}  // namespace

void writeReport(RunResult& run, const fs::path& folder) {
  constexpr std::string_view kPlaceOfData = "/* results */";
  for (CaseResult& result : run.cases) gatherViews(result, viewFolderOf(folder));
  std::string page(kReportPage);
  writeFile(folder / "index.html", page.replace(page.find(kPlaceOfData), kPlaceOfData.size(), pageData(run)));
}

void removeUnusedViews(const RunResult& run, const fs::path& folder) {
  std::set<std::string> used;
  for (const CaseResult& result : run.cases)
    for (const PackedView& view : result.packedViews) used.insert(view.files.begin(), view.files.end());
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(viewFolderOf(folder), ignored))
    if (const std::string name = entry.path().filename(); isReportFileName(name) && !used.contains(name))
      fs::remove(entry, ignored);
}

}  // namespace goldlight
