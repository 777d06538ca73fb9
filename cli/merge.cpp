#include "golden/suite/results/merge.h"

#include "cli/commands.h"
#include "cli/results.h"

namespace goldlight::cli {
namespace {

struct MergeOptions {
  std::vector<std::filesystem::path> files;
  std::vector<std::string> filters;
  ResultOptions results;
};

void declareMerge(Command& command, MergeOptions& options) {
  command.argument("RESULT", "The files that the shards wrote with --json", appendTo(options.files),
                   Occurs::kAtLeastOnce);
  command.option("--filter", "GLOB", "Ask only for the cases whose names match; may be repeated",
                 appendTo(options.filters), Occurs::kAnyNumber);
  declareResults(command, options.results);
}

ExitStatus runMerge(const MergeOptions& options) {
  return options.results.produce({}, [&](const RunSettings& /*settings*/) {
    RunResult run = mergeResults(options.files, options.filters);
    for (const CaseResult& result : run.cases) sayCase(result);
    return run;
  });
}

}  // namespace

void addMerge(Program& program) {
  program.add({"merge", "Join the results of shards into one verdict and report",
               "goldlight merge goldlight-out/shard-*.json --report report/ --junit results.xml"},
              declareMerge, runMerge);
}

}  // namespace goldlight::cli
