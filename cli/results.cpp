#include "cli/results.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "cli/console.h"
#include "cli/options.h"
#include "core/error.h"
#include "golden/suite/report/report.h"
#include "golden/suite/results/json.h"
#include "golden/suite/results/junit.h"
#include "golden/suite/results/text.h"

namespace goldlight::cli {
namespace {

std::string escapedForGitHub(const std::string& text, std::string_view special) {
  std::string escaped;
  for (const char c : text)
    escaped += special.find(c) == std::string_view::npos ? std::string(1, c) : fmt::format("%{:02X}", c);
  return escaped;
}

void annotate(const std::string& title, const std::string& source, const std::string& message) {
  constexpr std::string_view kInMessage = "%\r\n", kInProperty = "%\r\n:,";
  const char* actions = std::getenv("GITHUB_ACTIONS");
  if (actions == nullptr || std::string_view(actions) != "true") return;
  const std::string file =
      source.empty()
          ? ""
          : fmt::format("file={},", escapedForGitHub(std::filesystem::proximate(source), kInProperty));
  say(fmt::format("::error {}title={}::{}", file, escapedForGitHub(title, kInProperty),
                  escapedForGitHub(message, kInMessage)));
}

void parseShard(const std::string& word, Selection& selection) {
  constexpr int kMaxShards = 1'000'000;
  const size_t slash = word.find('/');
  if (slash == std::string::npos) throw Error(fmt::format("expected I/N, such as 1/4, got '{}'", word));
  selection.shards = parseInteger(word.substr(slash + 1), 1, kMaxShards);
  selection.shard = parseInteger(word.substr(0, slash), 1, selection.shards);
}

void writeResults(const ResultOptions& files, RunResult& run) {
  if (!files.report.empty()) {
    writeReport(run, files.report);
    // Other shards may have put their views in this folder.
    if (!run.cases.empty() && (!run.suiteCases || run.cases.size() >= run.suiteCases->size()))
      removeUnusedViews(run, files.report);
    say(fmt::format("report: {}", (files.report / "index.html").string()));
  }
  if (!files.json.empty()) writeFileOrOutput(files.json, resultJson(run, files.json.parent_path()));
  if (!files.junit.empty()) writeFileOrOutput(files.junit, resultJunit(run));
}

}  // namespace

ExitStatus ResultOptions::produce(RunSettings settings,
                                  const std::function<RunResult(RunSettings&)>& job) const {
  if (!json.empty() && json == junit)
    throw Error(fmt::format("--json and --junit both name {}", json.string()));
  reserveOutputIfDash(json);
  reserveOutputIfDash(junit);
  if (!report.empty()) {
    settings.packViews = ViewsWanted::kAlways;
    settings.viewFolder = viewFolderOf(report);
  }
  settings.onResult = [](const CaseResult& result, size_t done, size_t total) {
    sayCase(result);
    showProgress(done, total);
  };

  RunResult run;
  bool refused = false;
  try {
    run = job(settings);
    if (run.cases.size() != 1 || run.suiteCases || !run.reason.empty()) say(describeRun(run));
  } catch (const Error& error) {
    refused = true;
    run.reason = error.what();
    complain("error: " + run.reason);
  }
  if (!run.reason.empty()) annotate("goldlight", "", run.reason);
  writeResults(*this, run);
  return refused ? kBadInput : exitStatusOf(run);
}

void declareResults(Command& command, ResultOptions& options) {
  command.option("--json", "FILE", "Write the results as JSON; - is standard output", into(options.json));
  command.option("--junit", "FILE", "Write the results as JUnit XML", into(options.junit));
  command.option("--report", "DIR", "Write index.html and its images, for use offline", into(options.report));
}

void declareRun(Command& command, RunSettings& settings) {
  command.option("--filter", "GLOB", "Only the cases whose names match; may be repeated",
                 appendTo(settings.selection.filters), Occurs::kAnyNumber);
  command.option("--shard", "I/N", "Only every Nth case, from the Ith; I counts from 1",
                 [&settings](const std::string& word) { parseShard(word, settings.selection); });
  declareMachine(command);
}

void sayCase(const CaseResult& result) {
  const std::string text = describeCase(result);
  (result.badInput ? complain : say)(text);
  if (!result.passed) annotate("goldlight: " + result.name, result.source, text);
}

ExitStatus exitStatusOf(const RunResult& run) {
  if (std::any_of(run.cases.begin(), run.cases.end(), std::mem_fn(&CaseResult::badInput))) return kBadInput;
  return run.passed() ? kSuccess : kComparisonFailed;
}

}  // namespace goldlight::cli
