// The lines of an OBJ or MTL file, word by word.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/error.h"
#include "core/math/geometry.h"

namespace goldlight::obj {

class Statements {
 public:
  explicit Statements(const std::filesystem::path& file);

  // Moves to the next line that has a keyword, if there is one. A line that ends in a backslash goes on.
  bool next();
  [[nodiscard]] std::string_view keyword() const { return keyword_; }

  // The next word, or "" at a comment or the end of the line.
  [[nodiscard]] std::string_view peek() const;
  std::string_view word();
  double number();
  dvec3 vector() { return {number(), number(), number()}; }
  // What is left of the line, for a name or a path with spaces.
  std::string_view rest();

  [[nodiscard]] int line() const { return line_; }
  // "file:line"
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Error error(std::string_view message) const;

 private:
  std::string name_;
  std::string text_;
  size_t position_ = 0;
  int line_ = 0;
  int continuedLines_ = 0;
  std::string_view keyword_;
  std::string_view rest_;
};

// The file that a model in `folder` means by a path from another system: in any letter case, and with as few
// of its leading folders left off as it takes. When there is none, the path as it is written.
[[nodiscard]] std::filesystem::path findFile(const std::filesystem::path& folder, std::string_view written);

}  // namespace goldlight::obj
