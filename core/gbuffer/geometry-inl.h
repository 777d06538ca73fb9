// Where a pixel's ray meets its triangle, and which way the surface faces there.
#if defined(GOLDLIGHT_GEOMETRY_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_GEOMETRY_INL_H
#undef GOLDLIGHT_GEOMETRY_INL_H
#else
#define GOLDLIGHT_GEOMETRY_INL_H
#endif

#include <bit>

#include "core/gbuffer/anchor.h"
#include "core/gbuffer/interpolation-inl.h"
#include "core/gbuffer/surfaces.h"
#include "core/math/formats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

struct SurfacePoint {
  PixelWeights weights;
  Vec3s position;
  Floats depth;
};

// The triangles of one draw, one to a lane.
class TriangleGeometry {
 public:
  CornerIndices corners;
  Varying<Floats> u;
  Varying<Vec3s> local;  // `first` is the anchor
  Vec3s perpendicular;   // to the front, of any length

  HWY_INLINE void read(const SurfaceView& view, const Draw& draw, Ints ids) {
    findCorners(*draw.mesh, ids - draw.firstId, corners);
    const CornerQuads quads = gatherCorners(*draw.mesh, corners, kPositionAndU);
    u = quads.component(3);
    local = transformTriangle(draw.toLocal, quads.xyz());
    perpendicular = cross(local.toSecond, local.toThird) * draw.handedness;
    anchor_ = {0, 0};
    // Float loses too much on the way from a corner that is far off, for how near the eye the plane passes.
    constexpr float kVast = 64;
    const Floats longest = max(lengthSquared(local.toSecond), lengthSquared(local.toThird));
    const Mask vast = longest * lengthSquared(perpendicular) >
                      square(kVast * dot(local.first - Vec3s(view.eye), perpendicular));
    if (any(vast)) moveAnchors(view, draw, ids, vast);
    screen_ = transformTriangle(view.toPixels, local);
  }

  [[nodiscard]] HWY_INLINE SurfacePoint pointAt(const SurfaceView& view, Floats x, Floats y) const {
    PixelWeights weights = weightsAt(screen_, view.orthographic, x, y);
    const Weights fromAnchor = weights.center;
    const Weights onPlane{anchor_.second + fromAnchor.second, anchor_.third + fromAnchor.third};
    weights.center = clampToTriangle(onPlane);
    const Weights moved{select(weights.center.second == onPlane.second, fromAnchor.second,
                               weights.center.second - anchor_.second),
                        select(weights.center.third == onPlane.third, fromAnchor.third,
                               weights.center.third - anchor_.third)};
    return {weights, local.at(moved), screen_.at(moved).z};
  }

 private:
  HWY_NOINLINE void moveAnchors(const SurfaceView& view, const Draw& draw, Ints ids, Mask lanes) {
    while (any(lanes)) {
      const int32_t id = lanesOf(ids)[std::countr_zero(bitsOf(lanes))];
      if (id != lastAnchored_) lastAnchor_ = anchorOf(*view.list, draw, id);
      lastAnchored_ = id;
      const Mask same = ids == id;
      local.first = select(same, Vec3s(lastAnchor_.position), local.first);
      anchor_ = {select(same, lastAnchor_.weights.x, anchor_.second),
                 select(same, lastAnchor_.weights.y, anchor_.third)};
      lanes = lanes & !same;
    }
  }

  Varying<Vec3s> screen_;
  Weights anchor_;
  int32_t lastAnchored_ = kNoTriangle;
  Anchor lastAnchor_;
};

struct StoredPoint {
  Vec3s position;
  Floats depth;
};

// The point on the same ray at the depth that a narrow depth format gives back.
HWY_INLINE StoredPoint rebuiltFromDepth(const SurfaceView& view, const SurfacePoint& point) {
  const Scene& scene = *view.list->scene;
  const Floats depth =
      roundDepth(point.depth, scene.formats.depth, view.orthographic, scene.camera.near, scene.camera.far);
  // On a triangle billions of metres wide, rounding can take the depth to 0.
  const Floats divisor = max(point.depth, scene.camera.near / 2);
  const Vec3s perDepth =
      view.orthographic ? Vec3s(view.forward) : (point.position - Vec3s(view.eye)) * (1 / divisor);
  return {point.position + perDepth * (depth - point.depth), depth};
}

struct ShadingFrame {
  Vec3s normal, tangent, bitangent;
};

// The vertex normals and tangents of the same triangles.
class TriangleFrames {
 public:
  Varying<Floats> v;
  Vec3s faceNormal;

  HWY_INLINE void read(const Conventions& conventions, const Draw& draw, const TriangleGeometry& geometry) {
    faceNormal = normalize(geometry.perpendicular);
    const CornerQuads normals = gatherCorners(*draw.mesh, geometry.corners, kNormalAndV);
    v = normals.component(3);
    std::array<Vec3s, 3> n;
    for (int k = 0; k < 3; ++k) n[k] = orFace(normalize(transformVector(draw.normalMatrix, normals.xyz(k))));
    normal_ = Varying<Vec3s>::of(n[0], n[1], n[2]);
    if (!draw.material->normal) return;

    const CornerQuads tangents = gatherCorners(*draw.mesh, geometry.corners, kTangent);
    const float flip = conventions.mirroredTangents == MirroredTangents::kFlip ? draw.handedness : 1;
    std::array<Vec3s, 3> t;
    for (int k = 0; k < 3; ++k) t[k] = normalize(transformVector(draw.toLocal, tangents.xyz(k)));
    const auto sign = [&](int k) HWY_ATTR { return tangents.corner[k][3] * flip; };
    tangent_ = Varying<Vec3s>::of(t[0], t[1], t[2]);
    sign_ = Varying<Floats>::of(sign(0), sign(1), sign(2));
    if (conventions.bitangent == Bitangent::kPerVertex) {
      const auto corner = [&](int k) HWY_ATTR { return normalize(cross(n[k], t[k]) * sign(k)); };
      bitangent_ = Varying<Vec3s>::of(corner(0), corner(1), corner(2));
    }
  }

  [[nodiscard]] HWY_INLINE Vec3s interpolatedNormal(Weights weights) const { return normal_.at(weights); }
  [[nodiscard]] HWY_INLINE Vec3s normalAt(Weights weights) const {
    return orFace(normalize(normal_.at(weights)));
  }

  [[nodiscard]] HWY_INLINE ShadingFrame frameAt(const Conventions& conventions, Weights weights,
                                                Vec3s normal) const {
    const Vec3s tangent = normalize(tangent_.at(weights));
    if (conventions.bitangent == Bitangent::kPerVertex)
      return {normal, tangent, normalize(bitangent_.at(weights))};
    return {normal, tangent, cross(normal, tangent) * select(sign_.at(weights) < 0, -1, 1)};
  }

 private:
  [[nodiscard]] HWY_INLINE Vec3s orFace(Vec3s normal) const {
    return select(lengthSquared(normal) > 0.5F, normal, faceNormal);
  }

  Varying<Vec3s> normal_, tangent_, bitangent_;
  Varying<Floats> sign_;
};

// As Mesh::uvsOf() has them.
HWY_INLINE std::array<VaryingUv, 2> uvSets(const Draw& draw, const TriangleGeometry& geometry,
                                           const TriangleFrames& frames) {
  const VaryingUv first{geometry.u, frames.v};
  if (draw.mesh->source->uvs[1].empty()) return {first, first};
  const CornerQuads second = gatherCorners(*draw.mesh, geometry.corners, kSecondUv);
  return {first, {second.component(0), second.component(1)}};
}

// The surface gradients of u and -v, both divided by the longer one's length (Schüler 2013).
HWY_INLINE ShadingFrame derivedFrame(const TriangleGeometry& geometry, Vec3s normal, Uvs toSecond,
                                     Uvs toThird) {
  const Vec3s e = geometry.local.toSecond, f = geometry.local.toThird;
  const Vec3s second = cross(f, normal), third = cross(normal, e);
  const Vec3s tangent = second * toSecond.u + third * toThird.u,
              bitangent = -(second * toSecond.v + third * toThird.v);
  const Floats longer = sqrt(max(max(lengthSquared(tangent), lengthSquared(bitangent)), 1e-36F));
  const Floats scale = select(dot(cross(e, f), normal) < 0, -1, 1) / longer;
  return {normal, tangent * scale, bitangent * scale};
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
