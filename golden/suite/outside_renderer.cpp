#include "golden/suite/outside_renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <fstream>
#include <map>

#include "core/error.h"
#include "core/memory.h"
#include "golden/suite/process.h"
#include "golden/suite/scene_command.h"
#include "golden/suite/shell_words.h"
#include "golden/suite/suite_run.h"
#include "golden/validate/export.h"
#include "golden/validate/validate.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

// In one pass, so that a name that holds "{out}" stays as it is.
std::string substituted(std::string_view word, const std::map<std::string, std::string>& values) {
  std::string result;
  while (!word.empty()) {
    const auto found = std::find_if(values.begin(), values.end(),
                                    [&](const auto& value) { return word.starts_with(value.first); });
    result += found == values.end() ? word.substr(0, 1) : found->second;
    word.remove_prefix(found == values.end() ? 1 : found->first.size());
  }
  return result;
}

void addEndOfLog(const fs::path& log, CaseResult& result) {
  constexpr uintmax_t kMostBytes = 2000;
  constexpr size_t kMostLines = 12;
  std::ifstream stream(log);
  stream.seekg(-static_cast<std::streamoff>(std::min(fs::file_size(log), kMostBytes)), std::ios::end);
  std::deque<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back("| " + line);
    if (lines.size() > kMostLines) lines.pop_front();
  }
  result.details.insert(result.details.end(), lines.begin(), lines.end());
}

class RendererCase {
 public:
  RendererCase(const SuiteCase& suiteCase, const Scene& scene, const OutsideRenderer& renderer,
               const fs::path& outputFolder)
      : case_(suiteCase),
        scene_(scene),
        renderer_(renderer),
        folder_(outputFolder / (suiteCase.name + ".run")) {}

  CaseResult run(bool views) {
    const std::vector<std::string> words = prepare();
    const fs::path log = folder_ / "renderer.log";
    std::string ending = runProcess(words, log, renderer_.timeoutSeconds);
    if (ending.empty() && !fs::exists(manifest())) ending = fmt::format("left no {}", manifest().string());
    CaseResult result;
    if (ending.empty()) {
      result = validate(views);
      applyExpectation(*case_.entry, result);
    } else {
      result.fail("the renderer " + ending);
      addEndOfLog(log, result);
      result.commands.push_back(joinShellWords(words));
    }
    if (result.passed) {
      fs::remove_all(folder_);
    } else {
      result.details.push_back(
          fmt::format("kept the export, the capture and the renderer's output in {}", folder_.string()));
    }
    return result;
  }

 private:
  [[nodiscard]] fs::path manifest() const { return folder_ / "out" / "capture.yaml"; }

  // Returns the command.
  [[nodiscard]] std::vector<std::string> prepare() const {
    fs::remove_all(folder_);
    const fs::path glb = fs::absolute(folder_ / "scene.glb"), out = fs::absolute(manifest().parent_path());
    const Export exported = exportScene(scene_, case_.frame, glb);
    fs::create_directory(out);
    const std::map<std::string, std::string> values{
        {"{gltf}", glb},        {"{json}", exported.json},
        {"{out}", out},         {"{scene}", fs::absolute(case_.entry->scene)},
        {"{name}", case_.name}, {"{frame}", std::to_string(case_.frame)}};
    std::vector<std::string> words = renderer_.words;
    for (std::string& word : words) word = substituted(word, values);
    return words;
  }

  [[nodiscard]] CaseResult validate(bool views) const {
    const Capture capture = readCapture(manifest(), scene_, case_.frame);
    if (capture.frame != case_.frame)
      throw Error(fmt::format("{}: frame: the capture is of frame {}, but the case is frame {}",
                              manifest().string(), capture.frame, case_.frame));
    CaseResult result = validateCapture(scene_, capture, {.stages = renderer_.stages, .views = views}).result;
    if (!result.passed)
      result.commands.push_back(
          sceneCommand("validate", case_.entry->scene, case_.entry->options, case_.frame) + " " +
          joinShellWords({manifest()}));
    return result;
  }

  const SuiteCase& case_;
  const Scene& scene_;
  const OutsideRenderer& renderer_;
  fs::path folder_;
};

}  // namespace

RunResult checkRenderer(const Suite& suite, const RunSettings& settings, const OutsideRenderer& renderer,
                        const fs::path& outputFolder) {
  return runSuite(suite, settings, CaseOrder::kOneAtATime,
                  [&](const SuiteCase& suiteCase, LoadedScene& loaded) {
                    requireMemory(suiteCase.entry->scene.string(), estimateValidationMemory(loaded.scene()));
                    return RendererCase(suiteCase, loaded.scene(), renderer, outputFolder)
                        .run(settings.packViews != ViewsWanted::kNever);
                  });
}

}  // namespace goldlight
