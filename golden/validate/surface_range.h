// The range of G-buffer values that a correct renderer may give a surface.
#pragma once

#include <functional>

#include "golden/validate/samples.h"

namespace goldlight {

// Changes what the G-buffer holds for a tile.
using SurfaceEdit = std::function<void(const SurfaceView&, const SampleTile&, GBufferTile&)>;

struct SurfaceRange {
  GBufferTile center;
  GBufferTile low;  // the same, but for depth, colours, alpha and the material's numbers
  GBufferTile high;
  Plane normalAngle;               // radians around the centre's normal
  Plane normalLength;              // of a captured normal
  std::array<Planes3, 4> corners;  // where the position may lie
};

// The distance between neighbouring values of a format, near a linear value, or near each of a plane.
[[nodiscard]] float formatStepNear(Format format, float value);
[[nodiscard]] Plane formatSteps(Format format, const Plane& values);

// The reference's own values, as a range of no width; then all that is allowed around them.
void centerSurface(const SurfaceView& view, const SampleTile& tile, const SurfaceEdit& edit,
                   SurfaceRange& range);
void widenSurface(const SurfaceView& view, const Capture& capture, const SampleTile& tile,
                  const SurfaceEdit& edit, SurfaceRange& range);

}  // namespace goldlight
