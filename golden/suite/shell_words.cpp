#include "golden/suite/shell_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "core/error.h"

namespace goldlight {
namespace {

bool isAmong(char c, std::string_view characters) { return characters.find(c) != std::string_view::npos; }

std::string quotedForShell(const std::string& word) {
  const auto isPlain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || isAmong(c, "_-+=./:,@%");
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

}  // namespace

std::string joinShellWords(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + quotedForShell(word);
  return command;
}

std::vector<std::string> splitShellWords(std::string_view command) {
  std::vector<std::string> words;
  bool inWord = false;
  char quote = 0;
  for (size_t i = 0; i < command.size(); ++i) {
    const char c = command[i];
    const bool separates = quote == 0 && isAmong(c, " \t\r\n");
    if (!separates && !inWord) words.emplace_back();
    inWord = !separates;
    if (separates) continue;
    const bool escapes = c == '\\' && i + 1 < command.size() &&
                         (quote == 0 || (quote == '"' && isAmong(command[i + 1], "\"\\$`")));
    if (escapes) {
      words.back() += command[++i];
    } else if (quote == 0 ? isAmong(c, "'\"") : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0) throw Error(fmt::format("the quote {} is never closed", quote));
  return words;
}

}  // namespace goldlight
