// An encoded image: a file, or bytes with a name for messages.
#pragma once

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace goldlight {

using OpenFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

struct ImageSource {
  std::string name;
  std::optional<std::string_view> bytes;  // absent: `name` is a file

  [[nodiscard]] OpenFile open() const;
  [[nodiscard]] std::string firstBytes(size_t count) const;
};

}  // namespace goldlight
