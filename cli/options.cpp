#include "cli/options.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <sstream>

#include "cli/console.h"
#include "core/error.h"
#include "core/io/image_file.h"
#include "core/io/text.h"
#include "core/math/simd.h"
#include "core/memory.h"
#include "core/parallel.h"

namespace goldlight::cli {
namespace {

std::optional<int> integerOf(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.begin(), word.end(), value);
  return error == std::errc() && end == word.end() ? std::optional(value) : std::nullopt;
}

ivec2 parseSize(const std::string& word) {
  const size_t cross = word.find_first_of("xX");
  const int width = integerOf(word.substr(0, cross)).value_or(0);
  const int height = cross == std::string::npos ? 0 : integerOf(word.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide)
    throw Error(
        fmt::format("expected WIDTHxHEIGHT, each from 1 to the limit of {}, got '{}'", kMaxImageSide, word));
  return {width, height};
}

size_t parseBytes(const std::string& word) {
  const std::string text = lowerCase(word);
  const size_t unitStart = std::min(text.find_first_not_of("0123456789. "), text.size());
  const std::string number = text.substr(0, std::min(unitStart, text.find(' '))),
                    unit = text.substr(unitStart);
  const double count = parseNumber(number).value_or(0);
  double scale = 1;
  for (const std::string prefix : {"", "k", "m", "g", "t"}) {
    if (count > 0 && (unit == prefix || unit == prefix + "b" || unit == prefix + "ib"))
      return static_cast<size_t>(std::min(count * scale, 0x1p62));
    scale *= 1024;
  }
  throw Error(fmt::format("expected a size such as 512M or 4G, got '{}'", word));
}

void declareOverrides(Command& command, SceneOptions& options) {
  command.option("--set", "KEY=VALUE", "Change a value of the scene; list items go by name or index",
                 appendTo(options.sets), Occurs::kAnyNumber);
  command.option("--size", "WxH", "The image's size",
                 [&options](const std::string& word) { options.size = parseSize(word); });
}

}  // namespace

int parseInteger(const std::string& word, int least, int most) {
  const std::optional<int> value = integerOf(word);
  if (!value || *value < least || *value > most)
    throw Error(fmt::format("expected a whole number from {} to {}, got '{}'", least, most, word));
  return *value;
}

TakeWord appendCommaList(std::vector<std::string>& list) {
  return [&list](const std::string& word) {
    std::istringstream items(word);
    for (std::string item; std::getline(items >> std::ws, item, ',');) list.push_back(item);
  };
}

void declareMachine(Command& command) {
  constexpr int kMaxThreads = 1024;
  command.option("--max-memory", "SIZE",
                 "Refuse a job estimated above this, such as 4G (default: 3/4 of the machine or container)",
                 [](const std::string& word) { setMemoryLimit(parseBytes(word)); });
  command.option("--threads", "N", "Threads to use (default: one per core)",
                 [](const std::string& word) { setThreadCount(parseInteger(word, 1, kMaxThreads)); });
  command.option("--simd", "TARGET",
                 "scalar, sse4, avx2, avx512 or neon (default: the best); all give equal bits",
                 [](const std::string& word) { setSimdTarget(lowerCase(word)); });
}

Scene SceneArguments::read() const {
  Scene scene = readScene(file, options);
  for (const std::string& warning : scene.warnings) warn(warning);
  return scene;
}

void declareScene(Command& command, SceneArguments& scene) {
  command.argument("SCENE", "A YAML scene, or a .gltf, .glb or .obj", into(scene.file));
  declareOverrides(command, scene.options);
  declareMachine(command);
}

void declareSuite(Command& command, SuiteArguments& suite) {
  command.argument("SUITE", fmt::format("The suite's file (default: {})", suite.file.string()),
                   into(suite.file), Occurs::kAtMostOnce);
  declareOverrides(command, suite.overrides);
}

void declareFrame(Command& command, std::optional<int>& frame) {
  command.option("--frame", "N", "The frame, from 0", [&frame](const std::string& word) {
    frame = parseInteger(word, 0, std::numeric_limits<int>::max());
  });
}

}  // namespace goldlight::cli
