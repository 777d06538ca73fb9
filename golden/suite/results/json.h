// Results as JSON. docs/results.md describes it.
#pragma once

#include <filesystem>
#include <string>

#include "golden/compare/result.h"

namespace goldlight {

// `folder` is where the text will lie: the way to the report's images is given from there.
[[nodiscard]] std::string resultJson(const RunResult& run, const std::filesystem::path& folder);

// Throws Error for anything else, and for a later version.
[[nodiscard]] RunResult readResultJson(const std::filesystem::path& file);

// Each byte that is not UTF-8 becomes U+FFFD, as it does in the JSON.
[[nodiscard]] std::string validUtf8(const std::string& text);

}  // namespace goldlight
