#include "golden/suite/scene_command.h"

#include <fmt/ranges.h>

#include "golden/suite/shell_words.h"

namespace goldlight {
namespace {

// As --set takes it.
std::string flowText(const Field& value) {
  std::vector<std::string> parts;
  if (value.isScalar()) {
    const std::string& text = value.text();
    if (!text.empty() && text.find_first_of("#:,[]{}&*!|>'\"%@` ") == std::string::npos) return text;
    std::string quoted = "'";
    for (const char c : text) quoted.append(c == '\'' ? 2 : 1, c);
    return quoted + "'";
  }
  if (value.isList()) {
    for (const Field& item : value.items()) parts.push_back(flowText(item));
    return fmt::format("[{}]", fmt::join(parts, ", "));
  }
  for (const auto& [key, item] : value.entries()) parts.push_back(flowText(key) + ": " + flowText(item));
  return fmt::format("{{{}}}", fmt::join(parts, ", "));
}

}  // namespace

std::string sceneCommand(const std::string& command, const std::filesystem::path& scene,
                         const SceneOptions& options, int frame) {
  std::vector<std::string> words{"goldlight", command, scene};
  if (options.set)
    for (const auto& [key, value] : options.set->entries())
      words.insert(words.end(), {"--set", key.text() + "=" + flowText(value)});
  for (const std::string& set : options.sets) words.insert(words.end(), {"--set", set});
  if (options.size)
    words.insert(words.end(), {"--size", fmt::format("{}x{}", options.size->x, options.size->y)});
  if (frame > 0) words.insert(words.end(), {"--frame", std::to_string(frame)});
  return joinShellWords(words);
}

}  // namespace goldlight
