// Commands as a POSIX shell spells them. Nothing here expands or runs anything.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goldlight {

// To paste into a shell.
[[nodiscard]] std::string joinShellWords(const std::vector<std::string>& words);

// Honours quotes and backslashes. Throws Error for an open quote.
[[nodiscard]] std::vector<std::string> splitShellWords(std::string_view command);

}  // namespace goldlight
