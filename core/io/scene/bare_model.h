#pragma once

#include <filesystem>

#include "core/io/asset_cache.h"
#include "core/io/yaml/field.h"

namespace goldlight {

// The scene file that shows a model by itself: with its own first camera and its lights, or else a camera
// that frames it at this size and a sun; and with some ambient light and an exposure that suit them.
[[nodiscard]] Field bareModelDocument(const std::filesystem::path& file, ivec2 size, bool skyx,
                                      AssetCache& assets);

}  // namespace goldlight
