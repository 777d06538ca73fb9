// Keys: what moves from frame to frame.
#pragma once

#include "core/scene/scene.h"

namespace goldlight {

// The scene as it stands at a frame, with no animation of its own.
[[nodiscard]] Scene poseAt(const Scene& scene, int frame);

// The last frame up to `frame` at which the light moved or turned, or 0: when its static map was drawn.
[[nodiscard]] int lastMoveFrame(const Scene& scene, size_t light, int frame);

}  // namespace goldlight
