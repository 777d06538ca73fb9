#include "core/raster/clip.h"

#include <cmath>

namespace goldlight {
namespace {

struct ClipPolygon {
  int count = 0;
  std::array<ClipCorner, ClippedPolygon::kMostCorners> corners;

  void add(const ClipCorner& corner) {
    if (count < ClippedPolygon::kMostCorners) corners[count++] = corner;
  }
};

// Sutherland and Hodgman 1974. The plane applies to (x w, y w, depth, 1), and keeps its positive side.
ClipPolygon clipToPlane(const ClipPolygon& polygon, dvec4 plane) {
  const auto distance = [&](const ClipCorner& corner) {
    const double exact = glm::dot(plane, dvec4(corner.exact, 1));
    return corner.inside ? glm::max(exact, 0.0) : exact;
  };
  ClipPolygon clipped;
  for (int i = 0; i < polygon.count; ++i) {
    const ClipCorner &from = polygon.corners[i], &to = polygon.corners[(i + 1) % polygon.count];
    const bool fromKept = distance(from) >= 0;
    if (fromKept) clipped.add(from);
    if (fromKept == (distance(to) >= 0)) continue;
    // Always from the kept end, whichever way a triangle runs along the edge.
    const ClipCorner &kept = fromKept ? from : to, &lost = fromKept ? to : from;
    clipped.add(
        {kept.exact + (lost.exact - kept.exact) * (distance(kept) / (distance(kept) - distance(lost)))});
  }
  return clipped;
}

}  // namespace

ClippedPolygon clipTriangle(const std::array<ClipCorner, 3>& corners, const RasterView& view) {
  const Camera& camera = view.camera;
  const dvec2 low = dvec2(view.size / 2 - kGuardBand), high = dvec2(view.size / 2 + kGuardBand);
  ClipPolygon polygon{3, {corners[0], corners[1], corners[2]}};
  if (!corners[0].inside || !corners[1].inside || !corners[2].inside) {
    const dvec4 x(1, 0, 0, 0), y(0, 1, 0, 0), w = camera.orthographic ? dvec4(0, 0, 0, 1) : dvec4(0, 0, 1, 0);
    for (const dvec4& plane :
         {dvec4(0, 0, 1, -camera.near), x - low.x * w, high.x * w - x, y - low.y * w, high.y * w - y})
      polygon = clipToPlane(polygon, plane);
  }

  ClippedPolygon result{.count = polygon.count};
  for (int i = 0; i < polygon.count; ++i) {
    const ClipCorner& corner = polygon.corners[i];
    const double depth = glm::max(corner.exact.z, camera.near);
    const dvec2 pixel = dvec2(corner.exact) / (camera.orthographic ? 1 : depth);
    if (!std::isfinite(pixel.x + pixel.y)) return {};
    const dvec2 subpixel = glm::clamp(pixel, low, high) * double{kSubpixels};
    result.snapped[i] =
        corner.inside ? corner.snapped : ivec2(std::nearbyint(subpixel.x), std::nearbyint(subpixel.y));
    result.closeness[i] = closenessOf(depth, camera.orthographic);
  }
  return result;
}

}  // namespace goldlight
