#include "golden/suite/results/merge.h"

#include <fmt/ranges.h>

#include <map>
#include <set>

#include "golden/suite/results/json.h"
#include "golden/suite/selection.h"

namespace goldlight {
namespace {

struct Appearances {
  CaseResult result;  // a failed one, if any is
  std::vector<std::string> files;
};

CaseResult judgedOnce(const std::string& name, Appearances appearances) {
  CaseResult result = std::move(appearances.result);
  result.name = name;
  if (appearances.files.size() == 1) return result;
  result.expectedFailure.clear();
  if (appearances.files.empty()) {
    result.fail("missing: no result file holds this case");
    result.hint = "merge the file of every shard, and give merge the same --filter as the shards had";
  } else {
    result.fail(fmt::format("duplicate: it appears {} times, in {}", appearances.files.size(),
                            fmt::join(appearances.files, ", ")));
  }
  return result;
}

}  // namespace

RunResult mergeResults(const std::vector<std::filesystem::path>& files,
                       const std::vector<std::string>& filters) {
  RunResult merged;
  std::map<std::string, Appearances> byName;
  std::vector<CaseResult> others;  // of diff and validate, and stray goldens
  for (const std::filesystem::path& file : files) {
    RunResult part = readResultJson(file);
    if (!merged.suiteCases) merged.suiteCases = part.suiteCases;
    if (part.suiteCases && part.suiteCases != merged.suiteCases)
      part.reason = fmt::format("{} comes from another suite than the files before it", file.string());
    if (merged.reason.empty()) merged.reason = part.reason;

    std::set<std::string> inSuite;
    if (part.suiteCases == merged.suiteCases && part.suiteCases)
      inSuite.insert(part.suiteCases->begin(), part.suiteCases->end());
    for (CaseResult& result : part.cases) {
      if (!inSuite.contains(result.name)) {
        others.push_back(std::move(result));
        continue;
      }
      Appearances& appearances = byName[result.name];
      appearances.files.push_back(file);
      if (appearances.result.passed) appearances.result = std::move(result);
    }
  }
  for (const std::string& name : merged.suiteCases.value_or(std::vector<std::string>()))
    if (filters.empty() || matchesAny(filters, name) || byName.contains(name))
      merged.cases.push_back(judgedOnce(name, std::move(byName[name])));
  std::move(others.begin(), others.end(), std::back_inserter(merged.cases));
  if (merged.cases.empty() && merged.reason.empty()) merged.reason = "there are no cases";
  return merged;
}

}  // namespace goldlight
