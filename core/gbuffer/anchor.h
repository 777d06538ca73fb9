// A point to interpolate from, on a triangle so large that float cannot reach the pixels from its corners.
#pragma once

#include "core/raster/draw_list.h"

namespace goldlight {

struct Anchor {
  dvec3 position{0};  // local
  dvec2 weights{0};   // of the second and third corner
};

// The triangle's point nearest the camera, found in double.
[[nodiscard]] Anchor anchorOf(const DrawList& list, const Draw& draw, int32_t id);

}  // namespace goldlight
