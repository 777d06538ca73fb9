#include "golden/suite/suite_run.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/io/asset_cache.h"
#include "golden/suite/scene_command.h"

namespace goldlight {
namespace {

// Holds an entry's scene, and its share of memory, from the first of its cases to the last.
class EntryRun {
 public:
  EntryRun(CaseRun& run, AssetCache& assets) : run_(run), assets_(assets) {}

  CaseResult judge(const SuiteCase& suiteCase, const CaseJudge& judgeCase) {
    const SuiteEntry& entry = *suiteCase.entry;
    if (!loaded_) load(entry);
    requireFrame(loaded_->scene(), suiteCase.frame);
    CaseResult result = judgeCase(suiteCase, *loaded_);
    result.source = entry.scene;
    result.probeCommand = sceneCommand("probe", entry.scene, entry.options, suiteCase.frame);
    for (const std::string& warning : loaded_->scene().warnings)
      result.details.push_back("warning: " + warning);
    return result;
  }

 private:
  void load(const SuiteEntry& entry) {
    if (!entry.problem.empty()) throw Error(entry.problem);
    SceneOptions options = entry.options;
    options.assets = &assets_;
    Scene scene = readScene(entry.scene, options);
    // Beside the frame: both goldens, and the picture as floats.
    const size_t images = size_t{12} * sizeof(float) * scene.size.x * scene.size.y;
    memory_.emplace(run_, entry.scene.string(), estimateMemory(scene, {.layers = entry.layers}) + images);
    loaded_.emplace(std::move(scene));
  }

  CaseRun& run_;
  AssetCache& assets_;
  std::optional<CaseRun::Memory> memory_;
  std::optional<LoadedScene> loaded_;
};

}  // namespace

RunResult runSuite(const Suite& suite, const RunSettings& settings, CaseOrder order, const CaseJudge& judge) {
  const std::vector<std::string> names = suite.names();
  const std::vector<size_t> picked = settings.selection.pick(names);
  std::vector<size_t> entryStarts;
  for (size_t i = 0; i < picked.size(); ++i)
    if (i == 0 || suite.cases[picked[i]].entry != suite.cases[picked[i - 1]].entry) entryStarts.push_back(i);
  const size_t entries = entryStarts.size();
  entryStarts.push_back(picked.size());

  CaseRun run(settings, picked.size());
  AssetCache assets;
  const auto runEntry = [&](size_t entry) {
    EntryRun entryRun(run, assets);
    for (size_t i = entryStarts[entry]; i < entryStarts[entry + 1]; ++i) {
      const SuiteCase& suiteCase = suite.cases[picked[i]];
      run.run(i, suiteCase.name, [&] { return entryRun.judge(suiteCase, judge); });
    }
  };
  if (order == CaseOrder::kParallel) {
    forEachInTurn(entries, runEntry);
  } else {
    for (size_t entry = 0; entry < entries; ++entry) runEntry(entry);
  }
  return {run.takeResults(), names, settings.selection.whyEmpty(names)};
}

void applyExpectation(const SuiteEntry& entry, CaseResult& result) {
  if (entry.expectedFailure.empty()) return;
  if (result.passed) {
    result.fail(fmt::format("it passes, but has `expect: fail` ({})", entry.expectedFailure));
    result.hint = "remove `expect` and `reason` from the case";
    return;
  }
  result.passed = true;
  result.expectedFailure = entry.expectedFailure;
  result.details.insert(result.details.begin(), std::exchange(result.reason, ""));
  result.hint.clear();
  result.commands.clear();
}

}  // namespace goldlight
