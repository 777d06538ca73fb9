// Keeps from yaml-cpp the text that it would misread, or take too long over.
#pragma once

#include <string>

namespace goldlight::yaml {

inline constexpr size_t kMaxNesting = 64;

struct PreparedText {
  std::string lines;  // each ends in a newline
  size_t prefix;      // this many characters at the start are not the user's
};

// Throws Error, with `name`.
[[nodiscard]] PreparedText prepareText(const std::string& text, const std::string& name);

}  // namespace goldlight::yaml
