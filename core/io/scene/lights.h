// The `lights` list.
#pragma once

#include "core/io/scene/objects.h"

namespace goldlight {

// Adds the list's lights, and then those that objects take from their models.
void addLights(const Field& list, const std::vector<ObjectItem>& objects, AssetCache& assets, Scene& scene,
               Animation& animation);

// Nothing for `false`.
[[nodiscard]] std::optional<Shadow> readShadow(const Field& field, const Scene& scene, LightType type);

[[nodiscard]] Volume readVolume(const Field& field, const Light& light, AssetCache& assets);

}  // namespace goldlight
