// A scene's text as one tree: its includes merged, and overrides applied.
#pragma once

#include <filesystem>

#include "core/io/scene_file.h"

namespace goldlight {

[[nodiscard]] Field readWithIncludes(const std::filesystem::path& file);

// Sets the value at a dotted key such as "lights.sun.shadow.size". A map merges, and null removes.
[[nodiscard]] Field withValue(const Field& document, const Field& key, const Field& value);

// Applies the options' `set` and `sets`.
[[nodiscard]] Field withOverrides(Field document, const SceneOptions& options);

// Refuses an unknown key at the top of a scene file.
void checkSceneKeys(const Field& document);

}  // namespace goldlight
