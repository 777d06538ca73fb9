// A point of view: the scene's camera, or a shadow map's.
#pragma once

#include <optional>

#include "core/math/geometry.h"

namespace goldlight {

struct Camera {
  dmat4 view{1};  // from the world; looks along -Z. Orthonormal, but it may mirror
  bool orthographic = false;
  double halfHeight = 0.5;          // tan(fov_y / 2), or metres when orthographic
  std::optional<double> halfWidth;  // absent: pixels are square
  dvec2 shift{0};                   // of an off-centre projection, added to x and y in -1..1
  dvec2 jitter{0};                  // pixels by which the picture moves right and down
  double near = 0.1;
  double far = 1000;  // may be infinite

  [[nodiscard]] dvec3 position() const { return -(dvec3(view[3]) * dmat3(view)); }
  [[nodiscard]] dvec3 forward() const { return -dvec3(view[0][2], view[1][2], view[2][2]); }
};

// A rotation whose -Z is `forward` and whose +Y leans toward `up`. Any `up` gives a valid one.
[[nodiscard]] dmat3 lookRotation(dvec3 forward, dvec3 up);
[[nodiscard]] dmat4 viewMatrix(dvec3 position, const dmat3& rotation);

// Half of what the camera sees across and up, in the unit of halfHeight.
[[nodiscard]] dvec2 halfExtent(const Camera& camera, ivec2 size);

enum class ClipDepth { kZeroToOne, kMinusOneToOne };

// From view space to clip space with +Y up, shift and jitter included.
[[nodiscard]] dmat4 projectionMatrix(const Camera& camera, ivec2 size, ClipDepth clipDepth);

// From the world to (x w, y w, d): x and y in pixels from the top left, d the view depth, and w = d, or 1
// when orthographic. The matrix is affine, so its inverse finds the point under a pixel.
[[nodiscard]] dmat4 pixelMatrix(const Camera& camera, ivec2 size);

}  // namespace goldlight
