#include "core/raster/clip.h"

#include <algorithm>
#include <cmath>

namespace goldlight {
namespace {

using ClipCorners = std::array<ClipCorner, ClippedPolygon::kMostCorners>;

// Sutherland and Hodgman 1974, in place. The plane applies to (x w, y w, depth, 1), and keeps its positive
// side. Returns the new number of corners.
int clipToPlane(ClipCorners& corners, int count, dvec4 plane) {
  std::array<double, ClippedPolygon::kMostCorners> distances;
  bool crosses = false;
  for (int i = 0; i < count; ++i) {
    const double exact = glm::dot(dvec3(plane), corners[i].exact) + plane.w;
    distances[i] = corners[i].inside ? glm::max(exact, 0.0) : exact;
    crosses = crosses || !(distances[i] >= 0);
  }
  if (!crosses) return count;
  ClipCorners clipped;
  int next = 0;
  for (int from = 0; from < count && next + 2 <= ClippedPolygon::kMostCorners; ++from) {
    const int to = from + 1 < count ? from + 1 : 0;
    const bool fromKept = distances[from] >= 0;
    if (fromKept) clipped[next++] = corners[from];
    if (fromKept == (distances[to] >= 0)) continue;
    // Always from the kept end, whichever way a triangle runs along the edge.
    const int kept = fromKept ? from : to, lost = fromKept ? to : from;
    const double part = distances[kept] / (distances[kept] - distances[lost]);
    clipped[next++] = {corners[kept].exact + (corners[lost].exact - corners[kept].exact) * part, false,
                       ivec2(0)};
  }
  std::copy_n(clipped.begin(), next, corners.begin());
  return next;
}

}  // namespace

ClippedPolygon clipTriangle(const std::array<ClipCorner, 3>& corners, const RasterView& view) {
  const Camera& camera = view.camera;
  const dvec2 low = dvec2(view.size / 2 - kGuardBand), high = dvec2(view.size / 2 + kGuardBand);
  ClipCorners polygon;
  std::copy(corners.begin(), corners.end(), polygon.begin());
  ClippedPolygon result;
  result.count = 3;
  if (!corners[0].inside || !corners[1].inside || !corners[2].inside) {
    const dvec4 x(1, 0, 0, 0), y(0, 1, 0, 0), w = camera.orthographic ? dvec4(0, 0, 0, 1) : dvec4(0, 0, 1, 0);
    for (const dvec4& plane :
         {dvec4(0, 0, 1, -camera.near), x - low.x * w, high.x * w - x, y - low.y * w, high.y * w - y})
      result.count = clipToPlane(polygon, result.count, plane);
  }

  for (int i = 0; i < result.count; ++i) {
    const ClipCorner& corner = polygon[i];
    const double depth = glm::max(corner.exact.z, camera.near);
    const dvec2 pixel = dvec2(corner.exact) / (camera.orthographic ? 1 : depth);
    if (!std::isfinite(pixel.x + pixel.y)) return {};
    const dvec2 subpixel = glm::clamp(pixel, low, high) * double{kSubpixels};
    result.snapped[i] =
        corner.inside ? corner.snapped : ivec2(std::lrint(subpixel.x), std::lrint(subpixel.y));
    result.closeness[i] = closenessOf(depth, camera.orthographic);
  }
  return result;
}

}  // namespace goldlight
