// The report's image files. A page opened from disk may run a script beside it, but not read a file or an
// image's pixels, so each channel is a script that planes.js decodes. A file is named by its contents.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/image/image.h"

namespace goldlight {

// Each returns the name of the file that it writes.
[[nodiscard]] std::string writePlane(const Channel& channel, const std::filesystem::path& folder);
[[nodiscard]] std::string writeReportPicture(const Picture& picture, const std::filesystem::path& folder);

// Whether one of those functions could have given this name, and these bytes with it.
[[nodiscard]] bool isReportFileName(std::string_view name);
[[nodiscard]] bool isReportFile(std::string_view name, std::string_view bytes);

}  // namespace goldlight
