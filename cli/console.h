// What the commands print.
#pragma once

#include <filesystem>
#include <string_view>

namespace goldlight::cli {

// A file name of "-" is standard output. From then on, say() leaves that stream alone.
void reserveOutputIfDash(const std::filesystem::path& file);
void writeFileOrOutput(const std::filesystem::path& file, std::string_view bytes);

// A line for the user, on standard output unless that is reserved.
void say(std::string_view line);
// On standard error.
void complain(std::string_view line);
// On standard error, and each text once.
void warn(std::string_view warning);

// A bar on a terminal, and nothing in a log. The next line printed removes it.
void showProgress(size_t done, size_t total);

}  // namespace goldlight::cli
