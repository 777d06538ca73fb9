// The cut-out test for rays, by the code that the rasterizer uses for shadow maps.
#pragma once

#include "core/raster/draw_list.h"

namespace goldlight {

// Points on one draw: a triangle of its mesh, and the weights of that one's second and third corner.
struct SurfaceHits {
  static constexpr int kMost = 16;

  int count = 0;
  std::array<int32_t, kMost> triangle{};
  std::array<float, kMost> second{};
  std::array<float, kMost> third{};
};

// Bit i is set where hit i is not cut out.
[[nodiscard]] uint32_t solidHits(const Draw& draw, const SurfaceHits& hits);

}  // namespace goldlight
