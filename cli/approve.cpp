#include "golden/suite/approve.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/results.h"
#include "golden/suite/check.h"
#include "golden/suite/results/json.h"
#include "golden/suite/results/text.h"

namespace goldlight::cli {
namespace {

struct ApproveOptions {
  SuiteArguments suite;
  std::filesystem::path json;
  bool dryRun = false;
  RunSettings run;
};

void declareApprove(Command& command, ApproveOptions& options) {
  declareSuite(command, options.suite);
  command.flag("--dry-run", "Only list the goldens that would be written", options.dryRun);
  command.option("--json", "FILE", "Write the results as JSON; - is standard output", into(options.json));
  declareRun(command, options.run);
}

ExitStatus runApprove(const ApproveOptions& options) {
  reserveOutputIfDash(options.json);
  const char* verb = options.dryRun ? "would write" : "wrote";
  size_t goldens = 0;
  RunSettings settings = options.run;
  settings.onResult = [&](const CaseResult& result, size_t done, size_t total) {
    if (!result.passed) sayCase(result);
    for (const ApprovedGolden& golden : result.approved)
      say(fmt::format("{} {}: {}", verb, golden.file, golden.why));
    goldens += result.approved.size();
    showProgress(done, total);
  };
  const Suite suite = readSuite(options.suite.file, options.suite.overrides);
  const RunResult run = approveSuite(suite, settings, options.dryRun ? Approval::kDryRun : Approval::kWrite);
  if (settings.selection.filters.empty())
    for (const std::filesystem::path& file : strayGoldens(suite))
      warn(fmt::format("no case owns {}, so check will fail until it is deleted", file.string()));
  say(goldens == 0 && run.passed() ? "the goldens are up to date"
                                   : fmt::format("{} {} golden{}", verb, goldens, goldens == 1 ? "" : "s"));
  if (!run.passed()) say(describeRun(run));
  if (!options.json.empty()) writeFileOrOutput(options.json, resultJson(run, options.json.parent_path()));
  return exitStatusOf(run);
}

}  // namespace

void addApprove(Program& program) {
  program.add({"approve", "Write the goldens that are missing or fail",
               "goldlight approve --dry-run\n"
               "goldlight approve tests/suite.yaml --filter hall"},
              declareApprove, runApprove);
}

}  // namespace goldlight::cli
