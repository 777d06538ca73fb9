#include "golden/suite/check.h"

#include <csignal>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/results.h"
#include "core/error.h"
#include "golden/suite/outside_renderer.h"
#include "golden/suite/process.h"
#include "golden/suite/report/report.h"
#include "golden/suite/shell_words.h"

namespace goldlight::cli {
namespace {

struct CheckOptions {
  SuiteArguments suite;
  std::filesystem::path outputFolder = "goldlight-out";
  OutsideRenderer renderer;
  bool list = false;
  RunSettings run;
  ResultOptions results;
};

void declareRenderer(Command& command, OutsideRenderer& renderer) {
  command.option(
      "--renderer", "COMMAND",
      "Validate this program in place of goldens: it draws {gltf} and {json}, and leaves {out}/capture.yaml",
      [&renderer](const std::string& text) {
        renderer.words = splitShellWords(text);
        if (renderer.words.empty()) throw Error("expected a command, such as 'engine {gltf} {json} {out}'");
      });
  command.option("--timeout", "SECONDS", "The renderer's time for each case (default: 300)",
                 [&renderer](const std::string& word) {
                   renderer.timeoutSeconds = parseYaml(word, "--timeout").number(kPositive);
                 });
  command.option("--stages", "A,B", "Judge only these stages of the renderer's captures",
                 appendCommaList(renderer.stages), Occurs::kAnyNumber);
}

// What ends this program ends the renderer too.
void passOnSignals() {
  const auto passOn = [](int number) {
    signalRunningProcess(number);
    std::signal(number, SIG_DFL);
    std::raise(number);
  };
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
    if (std::signal(number, passOn) == SIG_IGN) std::signal(number, SIG_IGN);
  // Inherited as ignored, it would hide the renderer's status.
  std::signal(SIGCHLD, SIG_DFL);
}

void declareCheck(Command& command, CheckOptions& options) {
  declareSuite(command, options.suite);
  declareRenderer(command, options.renderer);
  command.option("--out", "DIR", "Where failed cases keep their output (default: goldlight-out)",
                 into(options.outputFolder));
  command.flag("--list", "Only print the names of the cases", options.list);
  declareResults(command, options.results);
  declareRun(command, options.run);
}

RunResult checkCases(const CheckOptions& options, RunSettings& settings) {
  const Suite suite = readSuite(options.suite.file, options.suite.overrides);
  // So that merge can show the failures of a shard that wrote no report.
  if (options.results.report.empty() && !options.results.json.empty() && settings.selection.shards > 1) {
    settings.packViews = ViewsWanted::kOnFailure;
    settings.viewFolder = viewFolderOf(options.outputFolder);
  }
  if (options.renderer.words.empty()) return checkSuite(suite, settings, options.outputFolder);
  passOnSignals();
  return checkRenderer(suite, settings, options.renderer, options.outputFolder);
}

ExitStatus runCheck(const CheckOptions& options) {
  if (options.renderer.words.empty() && !options.renderer.stages.empty())
    throw Error("--stages applies to --renderer");
  if (!options.list)
    return options.results.produce(options.run,
                                   [&](RunSettings& settings) { return checkCases(options, settings); });
  const std::vector<std::string> names = readSuite(options.suite.file, options.suite.overrides).names();
  for (const size_t index : options.run.selection.pick(names)) say(names[index]);
  return kSuccess;
}

}  // namespace

void addCheck(Program& program) {
  program.add(
      {"check",
       "Render each case of a suite, and compare it with its golden, or validate another renderer on it",
       "goldlight check\n"
       "goldlight check tests/suite.yaml --filter 'hall*' --report report/\n"
       "goldlight check --shard 2/4 --json goldlight-out/shard-2.json\n"
       "goldlight check scenes/conformance/suite.yaml --renderer 'my-engine {gltf} {json} {out}'"},
      declareCheck, runCheck);
}

}  // namespace goldlight::cli
