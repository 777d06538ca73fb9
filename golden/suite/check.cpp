#include "golden/suite/check.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/io/files.h"
#include "golden/compare/error_image.h"
#include "golden/suite/golden_file.h"
#include "golden/suite/shell_words.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

// The figures are those of the first golden that fails.
void joinComparison(CaseResult part, const std::string& extension, CaseResult& result) {
  if (!result.comparison || (result.passed && !part.passed)) result.comparison = part.comparison;
  const auto labelled = [&](const std::string& text) {
    return fmt::format("{}: {}", extension.substr(1), text);
  };
  if (!part.passed) result.fail(labelled(part.reason));
  for (const std::string& detail : part.details) result.details.push_back(labelled(detail));
  std::move(part.views.begin(), part.views.end(), std::back_inserter(result.views));
}

class GoldenCheck {
 public:
  GoldenCheck(const Suite& suite, const SuiteCase& suiteCase, LoadedScene& loaded)
      : suite_(suite), case_(suiteCase), rendered_(suiteCase, loaded) {}

  CaseResult run(ViewsWanted views, const fs::path& outputFolder) {
    for (const std::string& extension : case_.entry->extensions) compare(extension, views);
    // A picture hides them.
    if (const std::string where =
            result_.passed && case_.entry->extensions.front() == ".png" ? rendered_.whereNotFinite() : "";
        !where.empty())
      result_.fail("the radiance is not finite: " + where);
    for (const std::string& warning : rendered_.warnings()) result_.details.push_back("warning: " + warning);
    if (!result_.passed) advise();
    if (!goldenMissing_) applyExpectation(*case_.entry, result_);
    if (!result_.passed) keepOutput(outputFolder);
    return std::move(result_);
  }

 private:
  void compare(const std::string& extension, ViewsWanted views) {
    const fs::path file = suite_.goldens / (case_.name + extension);
    if (!fs::exists(file)) {
      goldenMissing_ = true;
      return result_.fail(fmt::format("the golden is missing: {}", file.string()));
    }
    const StoredImage golden = readImage(file);
    checkGoldenFormat(golden, file);
    CaseResult part = rendered_.compareWith(golden, extension, std::max(views, ViewsWanted::kOnFailure));
    if (!part.passed && whatChanged_.empty()) whatChanged_ = rendered_.whatChanged(golden);
    joinComparison(std::move(part), extension, result_);
  }

  void advise() {
    const Tolerance& tolerance = case_.entry->tolerance;
    if (!whatChanged_.empty()) {
      result_.details.push_back(whatChanged_);
      const bool exact = tolerance.abs.value_or(0) <= Tolerance::kDefaultAbs && !tolerance.rel &&
                         !tolerance.flipReplacesColorTest();
      if (const std::string varies = rendered_.whatVariesByMachine(); exact && !varies.empty())
        result_.details.push_back(
            fmt::format("equal bits are not promised for this case: it has {}. Give it a tolerance", varies));
    }
    if (suite_.overridden) return;
    result_.hint = "look at the render, and approve it if it is right";
    result_.commands.push_back(
        joinShellWords({"goldlight", "approve", suite_.file, "--filter=" + escapedForGlob(case_.name)}));
  }

  void keepOutput(const fs::path& folder) {
    std::string kept;
    const auto keep = [&](const std::string& ending, const std::string& bytes) {
      const fs::path file = folder / (case_.name + ending);
      writeFile(file, bytes);
      kept += (kept.empty() ? "kept " : ", ") + file.string();
    };
    // The verdict stands without them.
    try {
      for (const std::string& extension : case_.entry->extensions)
        keep(extension, rendered_.encode(extension));
      if (result_.views.empty()) result_.views.push_back(rendered_.view());
      if (const View& view = mostTelling(result_.views); !view.error.channels.empty())
        keep(".error.png", encodePng(heatMap(view)));
      result_.details.push_back(kept);
    } catch (const Error& error) {
      result_.badInput = true;
      result_.fail(error.what());
    }
  }

  const Suite& suite_;
  const SuiteCase& case_;
  RenderedCase rendered_;
  CaseResult result_;
  bool goldenMissing_ = false;
  std::string whatChanged_;
};

bool isWithin(const fs::path& inner, const fs::path& outer) {
  const fs::path way =
      fs::weakly_canonical(fs::absolute(inner)).lexically_relative(fs::weakly_canonical(fs::absolute(outer)));
  return !way.empty() && *way.begin() != "..";
}

}  // namespace

std::vector<fs::path> strayGoldens(const Suite& suite) {
  if (!fs::is_directory(suite.goldens)) return {};
  std::set<std::string> owned;
  std::set<fs::path> masks;
  std::vector<std::string> unreadable;  // their frames are unknown
  for (const SuiteCase& suiteCase : suite.cases) {
    const SuiteEntry& entry = *suiteCase.entry;
    for (const std::string& extension : entry.extensions) owned.insert(suiteCase.name + extension);
    if (!entry.tolerance.mask.empty()) masks.insert(fs::weakly_canonical(entry.tolerance.mask));
    if (!entry.problem.empty()) unreadable.push_back(escapedForGlob(suiteCase.name) + ".*");
  }
  std::vector<fs::path> strays;
  for (const std::string& name : imagesBelow(suite.goldens)) {
    const fs::path file = suite.goldens / name;
    if (owned.contains(name) || (extensionOf(file) != ".exr" && extensionOf(file) != ".png")) continue;
    if (!masks.contains(fs::weakly_canonical(file)) && !matchesAny(unreadable, name)) strays.push_back(file);
  }
  return strays;
}

RunResult checkSuite(const Suite& suite, const RunSettings& settings, const fs::path& outputFolder) {
  if (isWithin(outputFolder, suite.goldens))
    throw Error(
        fmt::format("failed cases would be written to {}, among the goldens in {}\n  hint: name another "
                    "folder with --out",
                    outputFolder.string(), suite.goldens.string()));
  RunResult run =
      runSuite(suite, settings, CaseOrder::kParallel, [&](const SuiteCase& suiteCase, LoadedScene& loaded) {
        return GoldenCheck(suite, suiteCase, loaded).run(settings.packViews, outputFolder);
      });
  if (!settings.selection.filters.empty() || settings.selection.shard != 1) return run;
  for (const fs::path& file : strayGoldens(suite)) {
    CaseResult& stray = run.cases.emplace_back(
        CaseResult{.name = file, .hint = "delete it, or add its case to the suite", .source = file});
    stray.fail("no case owns this golden");
    if (settings.onResult) settings.onResult(stray, run.cases.size(), run.cases.size());
  }
  return run;
}

}  // namespace goldlight
