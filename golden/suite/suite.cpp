#include "golden/suite/suite.h"

#include <fmt/ranges.h>
#include <glob.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/io/yaml/field.h"
#include "golden/suite/selection.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

bool isScenePattern(const Field& scene) {
  std::error_code absent;
  return scene.text().find_first_of("*?[") != std::string::npos && !fs::exists(scene.path(), absent);
}

// In the order of their bytes, so that every machine makes the same shards.
std::vector<fs::path> filesMatching(const Field& pattern, const fs::path& folder) {
  const fs::path wanted = pathFrom("", pattern.text());
  glob_t found{};
  glob((fs::path(escapedForGlob(folder)) / wanted).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<std::string> names(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  std::sort(names.begin(), names.end());
  return {names.begin(), names.end()};
}

void checkCaseName(const std::string& name, const Field& place) {
  constexpr size_t kLongestPart = 200;  // a file's name has 255 bytes, and ours gain endings
  const fs::path path(name);
  const auto isBadPart = [](const fs::path& part) {
    return part.empty() || part == "." || part == ".." || part.native().size() > kLongestPart;
  };
  if (name.empty() || path.is_absolute() || std::any_of(path.begin(), path.end(), isBadPart) ||
      name.find("//") != std::string::npos ||
      std::any_of(name.begin(), name.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }))
    throw place.expected("a name that can be a file's, below the goldens' folder",
                         "it has at most 200 bytes, no control character and no '..'; a '/' makes a folder");
}

void readExpectation(const Field& item, SuiteEntry& entry) {
  constexpr auto kExpectations = names("pass", "fail");
  const auto expect = item.find("expect");
  if (expect && expect->indexIn(kExpectations) == 1) {
    entry.expectedFailure = item.required("reason").text();
    if (entry.expectedFailure.empty()) throw item.required("reason").expected("why the case fails");
  } else if (const auto reason = item.find("reason"); reason && !expect) {
    throw reason->error("a reason goes with `expect: fail`");
  }
}

void readOutputs(const Field& outputs, SuiteEntry& entry) {
  constexpr auto kOutputs = names("exr", "png");
  std::array<bool, 2> wanted{};
  for (const Field& output : outputs.itemsOrOne()) wanted.at(output.indexIn(kOutputs)) = true;
  std::erase_if(entry.extensions,
                [&](const std::string& extension) { return !wanted[extension == ".exr" ? 0 : 1]; });
  if (entry.extensions.empty()) throw outputs.expected("exr, png or both");
}

SuiteEntry readEntry(const Field& item, const Tolerance& suiteTolerance) {
  item.allowKeys({"name", "scene", "exclude", "set", "size", "frame", "layers", "outputs", "tolerance",
                  "expect", "reason", "allow_blank"});
  SuiteEntry entry{.tolerance = suiteTolerance};
  if (const auto set = item.find("set"); set && !set->entries().empty()) entry.options.set = set;
  if (const auto size = item.find("size")) entry.options.size = size->imageSize();
  if (const auto outputs = item.find("outputs")) readOutputs(*outputs, entry);
  if (const auto layers = item.find("layers")) {
    for (const Field& layer : layers->itemsOrOne()) entry.layers.push_back(layer.text());
    if (!entry.layers.empty() && entry.extensions.front() != ".exr")
      throw layers->error("layers need `exr` among the outputs");
  }
  if (const auto tolerance = item.find("tolerance")) entry.tolerance = readTolerance(*tolerance);
  item.read("allow_blank", entry.allowBlank);
  readExpectation(item, entry);
  return entry;
}

class SuiteReader {
 public:
  SuiteReader(const fs::path& file, const SceneOptions& overrides) {
    const Field document = readYaml(file);
    checkVersion(document);
    document.allowKeys({"version", "goldens", "tolerance", "cases"});
    const auto goldens = document.find("goldens");
    suite_ = {file, goldens ? goldens->path() : file.parent_path() / "images"};
    const Tolerance tolerance = readTolerance(document.section("tolerance"));
    suite_.overridden = !overrides.sets.empty() || overrides.size;
    for (const Field& item : document.required("cases").items()) {
      SuiteEntry entry = readEntry(item, tolerance);
      entry.options.sets = overrides.sets;
      if (overrides.size) entry.options.size = overrides.size;
      addItem(item, std::move(entry));
    }
  }

  [[nodiscard]] Suite take() { return std::move(suite_); }

 private:
  void addItem(const Field& item, SuiteEntry entry) {
    const Field scene = item.required("scene");
    std::vector<fs::path> files{scene.path()};
    if (isScenePattern(scene)) files = filesMatching(scene, suite_.file.parent_path());
    if (const auto exclude = item.find("exclude")) {
      for (const Field& pattern : exclude->itemsOrOne())
        std::erase_if(files,
                      [&](const fs::path& file) { return matchesAny({pattern.text()}, file.filename()); });
    }
    if (files.empty()) {
      files = {scene.path()};
      entry.problem = scene.error(fmt::format("no file matches {}", scene.path().string())).what();
    }
    const auto name = item.find("name");
    if (name && files.size() > 1)
      throw name->error(
          fmt::format("{} files match the scene, and one name can't serve them all", files.size()),
          "leave the name out, and each case is named by its file");
    for (const fs::path& file : files) {
      entry.scene = file;
      const std::string base = name ? name->text() : file.stem().string();
      checkCaseName(base, name.value_or(scene));
      addFrames(item, base, std::make_shared<SuiteEntry>(entry));
    }
  }

  void addFrames(const Field& item, const std::string& base, const std::shared_ptr<SuiteEntry>& entry) {
    const Field place = item.find("name").value_or(item.required("scene"));
    const auto addNumbered = [&](int frame) {
      addCase({fmt::format("{}.{:04}", base, frame), frame, entry}, place);
    };
    if (const auto chosen = item.find("frame")) {
      if (!chosen->isList()) return addCase({base, chosen->integer(0, kMaxFrames - 1), entry}, place);
      if (chosen->items().empty()) throw chosen->expected("a frame, or a list of frames");
      for (const Field& frame : chosen->items()) addNumbered(frame.integer(0, kMaxFrames - 1));
      return;
    }
    int frames = 1;
    try {
      if (entry->problem.empty()) frames = readFrameCount(entry->scene, entry->options);
    } catch (const Error& error) {
      entry->problem = error.what();
    }
    if (frames == 1) return addCase({base, 0, entry}, place);
    for (int frame = 0; frame < frames; ++frame) addNumbered(frame);
  }

  void addCase(SuiteCase suiteCase, const Field& place) {
    constexpr size_t kMaxCases = 1'000'000;
    if (suite_.cases.size() == kMaxCases)
      throw place.error(fmt::format("the limit of a suite is {} cases", kMaxCases));
    // Goldens are checked out on file systems that ignore letter case, too.
    const auto [earlier, isNew] = places_.try_emplace(lowerCase(suiteCase.name), place);
    if (!isNew)
      throw place.error(fmt::format("two cases are named '{}'; the other is at {}", suiteCase.name,
                                    earlier->second.place()),
                        "give one a `name` of its own");
    suite_.cases.push_back(std::move(suiteCase));
  }

  Suite suite_;
  std::map<std::string, Field> places_;
};

}  // namespace

std::vector<std::string> Suite::names() const {
  std::vector<std::string> all(cases.size());
  std::transform(cases.begin(), cases.end(), all.begin(), std::mem_fn(&SuiteCase::name));
  return all;
}

Suite readSuite(const fs::path& file, const SceneOptions& overrides) {
  return SuiteReader(file, overrides).take();
}

}  // namespace goldlight
