// The rasterizer's slow path, in double and 64-bit integers: triangles that must be clipped, and very large
// ones.
#pragma once

#include <array>
#include <cstdint>

#include "core/raster/bins.h"

namespace goldlight {

inline constexpr int kSubpixelBits = 8;
inline constexpr int kSubpixels = 1 << kSubpixelBits;
// Vertices are clipped to this many pixels from the view's centre, so that edge values in a bin fit 32 bits.
inline constexpr int kGuardBand = 16'000;

// A corner as the fast path computed it. Where that is `inside` the near plane and the guard band, clipping
// keeps its snapped position, so that a clipped triangle meets its neighbours exactly.
struct ClipCorner {
  dvec3 exact;  // after pixelMatrix()
  bool inside;
  ivec2 snapped;
};

struct ClippedPolygon {
  static constexpr int kMostCorners = 3 + 5 * 2;  // rounding may let a plane add two

  int count = 0;
  std::array<ivec2, kMostCorners> snapped;  // subpixels
  std::array<double, kMostCorners> closeness;
};

// Two triangles that share an edge get the same corners along it.
[[nodiscard]] ClippedPolygon clipTriangle(const std::array<ClipCorner, 3>& corners, const RasterView& view);

}  // namespace goldlight
