#include "lighting/volume.h"

#include "core/raster/draw_list.h"

#include <algorithm>
#include <glm/matrix.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lighting/volume.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// Each side of a shape is a function of the unit shape's space that is positive outside. Its gradient turns
// the skin into that function's unit, however the shape is stretched.
HWY_INLINE Mask insideShape(const PlacedVolume& volume, Vec3s position) {
  const Vec3s p = transformVector(volume.toShape, position - Vec3s(volume.center));
  const glm::mat3 toWorldGradient = glm::transpose(volume.toShape);
  const auto within = [&](Floats outside, Vec3s gradient) HWY_ATTR {
    return outside <= length(transformVector(toWorldGradient, gradient)) * kVolumeSkin;
  };
  if (volume.shape == VolumeShape::kBox)
    return within(abs(p.x) - 1, {1, 0, 0}) & within(abs(p.y) - 1, {0, 1, 0}) &
           within(abs(p.z) - 1, {0, 0, 1});
  if (volume.shape == VolumeShape::kCone) {
    const Vec3s radial(p.x, p.y, 0);
    return within(length(radial) + p.z, normalize(radial) + Vec3s(0, 0, 1)) & within(-p.z - 1, {0, 0, 1});
  }
  const Mask inSphere = within(length(p) - 1, normalize(p));
  return volume.shape == VolumeShape::kSphere ? inSphere : inSphere & within(p.z, {0, 0, 1});
}

// Whether the ray from p along +Z crosses the triangle. In the XY plane, p is in the triangle when the
// half-line to its right crosses one edge; a point on a shared edge is in exactly one of the two.
HWY_INLINE Mask crossedAbove(const std::array<glm::vec3, 3>& t, Vec3s p, Vec3s normal) {
  const auto crosses = [&](glm::vec3 low, glm::vec3 high) HWY_ATTR {
    return (p.y >= low.y) & (p.y < high.y) &
           ((p.x - low.x) * (high.y - low.y) < (p.y - low.y) * (high.x - low.x));
  };
  const Mask inColumn = crosses(t[0], t[1]) ^ crosses(t[1], t[2]) ^ crosses(t[0], t[2]);
  return inColumn & (dot(Vec3s(t[0]) - p, normal) * normal.z > 0);
}

HWY_INLINE Mask onSkin(const std::array<glm::vec3, 3>& t, Vec3s p, Vec3s normal) {
  Mask near = abs(dot(p - Vec3s(t[0]), normal)) <= kVolumeSkin;
  if (!any(near)) return near;
  Mask overFace = lengthSquared(normal) > 0.5F, nearEdge = everyLane(false);
  for (int k = 0; k < 3; ++k) {
    const Vec3s edge(t[(k + 1) % 3] - t[k]), offset = p - Vec3s(t[k]);
    overFace = overFace & (dot(cross(edge, offset), normal) >= 0);
    nearEdge =
        nearEdge | (length(offset - edge * saturate(dot(offset, edge) / lengthSquared(edge))) <= kVolumeSkin);
  }
  return near & (overFace | nearEdge);
}

// Inside is where a ray crosses the mesh an odd number of times, whichever way its triangles wind.
void markInsideMesh(const PlacedVolume& volume, const Planes3& positions, const Box& bounds, Plane& inside) {
  std::array<Mask, kTilePixels / kLanes> odd, touching;
  odd.fill(everyLane(false));
  touching.fill(everyLane(false));
  Box column = bounds.grown(2 * kVolumeSkin);
  column.high.z = kInfinity;
  std::vector<uint32_t> near;
  volume.tree.query([&](const Box& box) { return box.overlaps(column); },
                    [&](uint32_t index) { near.push_back(index); });
  for (const uint32_t index : near) {
    const std::array<glm::vec3, 3>& t = volume.triangles[index];
    const Vec3s normal = normalize(cross(Vec3s(t[1] - t[0]), Vec3s(t[2] - t[0])));
    for (int i = 0; i < kTilePixels; i += kLanes) {
      const Vec3s p = load(positions, i);
      odd[i / kLanes] = odd[i / kLanes] ^ crossedAbove(t, p, normal);
      touching[i / kLanes] = touching[i / kLanes] | onSkin(t, p, normal);
    }
  }
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(select(odd[i / kLanes] | touching[i / kLanes], 1, 0), inside, i);
}

void markInsideKernel(const PlacedVolume& volume, const Planes3& positions, const Box& bounds,
                      Plane& inside) {
  if (volume.shape == VolumeShape::kMesh) return markInsideMesh(volume, positions, bounds, inside);
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(select(insideShape(volume, load(positions, i)), 1, 0), inside, i);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(markInsideKernel);

PlacedVolume::PlacedVolume(const Light& light, dvec3 origin) : shape(light.volume->shape) {
  dmat4 placement = toLocal(light.transform(), origin) * light.volume->transform;
  if (shape != VolumeShape::kMesh) {
    placement *= dmat4(dmat3(light.range));
    center = placement[3];
    toShape = glm::inverse(dmat3(placement));
    bounds = Box{dvec3(-1), dvec3(1)}.transformed(placement);
    // Where stretched sides meet at a sharp angle, their skins reach far past the corner.
    bounds = bounds.grown(0.01 * largest(bounds.halfSize()) + 100 * kVolumeSkin);
    return;
  }
  const Mesh& mesh = *light.volume->mesh;
  std::vector<Box> boxes(mesh.triangles.size());
  triangles.resize(mesh.triangles.size());
  for (size_t i = 0; i < triangles.size(); ++i) {
    for (int k = 0; k < 3; ++k) {
      triangles[i][k] = transformPoint(placement, mesh.positions[mesh.triangles[i][k]]);
      boxes[i].add(triangles[i][k]);
    }
    std::sort(triangles[i].begin(), triangles[i].end(), [](glm::vec3 a, glm::vec3 b) { return a.y < b.y; });
  }
  tree = BoxTree(boxes);
  bounds = tree.bounds().grown(2 * kVolumeSkin);
}

void markInside(const PlacedVolume& volume, const Planes3& positions, const Box& bounds, Plane& inside) {
  HWY_DYNAMIC_DISPATCH(markInsideKernel)(volume, positions, bounds, inside);
}

}  // namespace goldlight
#endif
