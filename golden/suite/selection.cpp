#include "golden/suite/selection.h"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>

namespace goldlight {

std::vector<size_t> Selection::pick(const std::vector<std::string>& names) const {
  std::vector<size_t> picked;
  int turn = 0;
  for (size_t i = 0; i < names.size(); ++i)
    if ((filters.empty() || matchesAny(filters, names[i])) && turn++ % shards == shard - 1)
      picked.push_back(i);
  return picked;
}

std::string Selection::whyEmpty(const std::vector<std::string>& names) const {
  if (names.empty()) return "there are no cases";
  if (!Selection{filters}.pick(names).empty()) return "";
  return fmt::format("no cases match --filter '{}'", fmt::join(filters, "' or '"));
}

bool matchesAny(const std::vector<std::string>& globs, const std::string& name) {
  return std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
    const auto matches = [&](const char* ending) {
      return fnmatch((glob + ending).c_str(), name.c_str(), 0) == 0;
    };
    return glob == name || matches("") || matches(".[0-9][0-9][0-9][0-9]") ||
           matches(".[0-9][0-9][0-9][0-9][0-9]");
  });
}

std::string escapedForGlob(const std::string& text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '[' || c == '\\') escaped += '\\';
    escaped += c;
  }
  return escaped;
}

}  // namespace goldlight
