// Text as people save and type it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace goldlight {

// A text file's contents without a byte order mark, as UTF-8 with "\n" ending each line. Throws Error, with
// `name`, for a file that is not text.
[[nodiscard]] std::string decodeText(std::string bytes, std::string_view name);

[[nodiscard]] bool isUtf8(std::string_view text);

// For a name that goes into results: itself if it is UTF-8, or else its bytes read as Latin-1.
[[nodiscard]] std::string asUtf8(std::string_view name);

// The whole text as a finite decimal number, in any locale.
[[nodiscard]] std::optional<double> parseNumber(std::string_view text);

[[nodiscard]] std::string lowerCase(std::string_view text);

// A path that a file in `folder` names, with either kind of slash.
[[nodiscard]] std::filesystem::path pathFrom(const std::filesystem::path& folder, std::string text);

}  // namespace goldlight
