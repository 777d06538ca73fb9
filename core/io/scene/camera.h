// The `camera` section.
#pragma once

#include "core/io/scene/objects.h"

namespace goldlight {

void readCamera(const Field& field, const std::vector<ObjectItem>& objects, Scene& scene,
                Animation& animation);

// An engine's view matrix. Refuses one that scales, shears or projects.
[[nodiscard]] dmat4 readViewMatrix(const Field& field);

// Sets the lens from the section's `projection`, `clip_depth` and `clip_y`, and returns the signs that turn
// the engine's view space into Camera's. Refuses a matrix that Camera cannot hold.
[[nodiscard]] dvec3 readProjection(const Field& section, Camera& camera);

}  // namespace goldlight
