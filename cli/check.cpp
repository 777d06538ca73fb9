#include "golden/suite/check.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/results.h"
#include "golden/suite/report/report.h"

namespace goldlight::cli {
namespace {

struct CheckOptions {
  std::filesystem::path suite;
  std::filesystem::path outputFolder = "goldlight-out";
  bool list = false;
  RunSettings run;
  ResultOptions results;
};

void declareCheck(Command& command, CheckOptions& options) {
  declareSuite(command, options.suite);
  command.option("--out", "DIR", "Where failed cases keep their output (default: goldlight-out)",
                 into(options.outputFolder));
  command.flag("--list", "Only print the names of the cases", options.list);
  declareResults(command, options.results);
  declareRun(command, options.run);
}

ExitStatus runCheck(const CheckOptions& options) {
  RunSettings settings = options.results.begin(options.run);
  const Suite suite = readSuite(options.suite);
  if (options.list) {
    for (const size_t index : settings.selection.pick(suite.names())) say(suite.cases[index].name);
    return kSuccess;
  }
  // So that merge can show the failures of a shard that wrote no report.
  if (options.results.report.empty() && !options.results.json.empty() && settings.selection.shards > 1) {
    settings.packViews = ViewsWanted::kOnFailure;
    settings.viewFolder = viewFolderOf(options.outputFolder);
  }
  return options.results.finish(checkSuite(suite, settings, options.outputFolder));
}

}  // namespace

void addCheck(Program& program) {
  program.add({"check", "Render each case of a suite, and compare it with its golden",
               "goldlight check\n"
               "goldlight check tests/suite.yaml --filter 'hall*' --report report/\n"
               "goldlight check --shard 2/4 --json goldlight-out/shard-2.json"},
              declareCheck, runCheck);
}

}  // namespace goldlight::cli
