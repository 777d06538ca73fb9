#include "core/io/yaml/prepare.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/error.h"

namespace goldlight::yaml {
namespace {

// yaml-cpp scans to a bracket's end before it reports its start, at a kilobyte for each level.
void checkBrackets(std::string_view text, const std::string& name) {
  constexpr int kSurelyTooDeep = 100'000;
  int depth = 0;
  for (const char c : text) {
    if (c == ']' || c == '}') depth = std::max(0, depth - 1);
    if ((c == '[' || c == '{') && ++depth > kSurelyTooDeep)
      throw Error(fmt::format("{}: lists and maps nest deeper than the limit of {}", name, kMaxNesting));
  }
}

// yaml-cpp takes one of them for the end of the file.
void checkControlCharacters(std::string_view text, const std::string& name) {
  const auto* control =
      std::ranges::find_if(text, [](unsigned char c) { return c < ' ' && c != '\t' && c != '\n'; });
  if (control != text.end())
    throw Error(fmt::format("{}:{}: this line holds the control character {}", name,
                            1 + std::count(text.begin(), control, '\n'), int{*control}));
}

// yaml-cpp refuses a tab on a line that is blank or all comment, which YAML allows and nobody can see.
void untabEmptyLines(std::string& lines) {
  for (size_t start = 0; start < lines.size(); start = lines.find('\n', start) + 1) {
    const size_t first = lines.find_first_not_of(" \t", start);
    if (lines[first] == '\n' || lines[first] == '#') std::fill_n(&lines[start], first - start, ' ');
  }
}

constexpr size_t kEscapeLength = 6;  // of \uD83D

// The ten bits of the surrogate whose escape starts the text, if it is one of those from `first` on.
std::optional<unsigned> surrogateBits(std::string_view text, unsigned first) {
  unsigned unit = 0;
  if (text.size() < kEscapeLength || !text.starts_with("\\u")) return {};
  std::from_chars(&text[2], text.data() + kEscapeLength, unit, 16);
  return unit >> 10 == first >> 10 ? std::optional(unit - first) : std::nullopt;
}

// JSON escapes a character past U+FFFF as two halves, which yaml-cpp refuses.
std::string withSurrogatesJoined(std::string_view json) {
  std::string joined;
  for (size_t at = json.find('\\'); at != std::string_view::npos; at = json.find('\\')) {
    const auto high = surrogateBits(json.substr(at), 0xd800);
    const auto low = high ? surrogateBits(json.substr(at + kEscapeLength), 0xdc00) : std::nullopt;
    joined += json.substr(0, at);
    joined += high && low ? fmt::format("\\U{:08X}", 0x10000 + (*high << 10) + *low)
                          : std::string(json.substr(at, 2));
    json.remove_prefix(std::min(at + (low ? 2 * kEscapeLength : 2), json.size()));
  }
  return joined += json;
}

}  // namespace

PreparedText prepareText(const std::string& text, const std::string& name) {
  checkControlCharacters(text, name);
  checkBrackets(text, name);
  const size_t first = text.find_first_not_of(" \t\n");
  const bool isJson = first != std::string::npos && text[first] == '{';
  // yaml-cpp holds back every token of what may turn out to be a key, such as the whole of a JSON file. What
  // follows `---` on its line is no key.
  const std::string prefix = text.starts_with('{') ? "--- " : "";
  // With a final newline, an unclosed quote reaches the builder, which knows where it opened.
  std::string lines = prefix + (isJson ? withSurrogatesJoined(text) : text) + '\n';
  untabEmptyLines(lines);
  return {std::move(lines), prefix.size()};
}

}  // namespace goldlight::yaml
