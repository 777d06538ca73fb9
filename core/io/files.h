// Whole files. Each function throws Error, with the path and the system's reason.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace goldlight {

// Refuses what is missing or unreadable, and a folder, pipe or device.
void requireReadableFile(const std::filesystem::path& file);

[[nodiscard]] std::string readFile(const std::filesystem::path& file);

// Makes the file's folders. Afterwards the file is whole or as it was, even if the process is killed.
void writeFile(const std::filesystem::path& file, std::string_view bytes);

// With its dot and in lower case: ".png".
[[nodiscard]] std::string extensionOf(const std::filesystem::path& file);

}  // namespace goldlight
