// Perspective-correct interpolation over triangles, one to a lane, and the alpha that cut-outs test.
#if defined(GOLDLIGHT_INTERPOLATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_INTERPOLATION_INL_H
#undef GOLDLIGHT_INTERPOLATION_INL_H
#else
#define GOLDLIGHT_INTERPOLATION_INL_H
#endif

#include "core/gbuffer/texture-inl.h"
#include "core/raster/draw_list.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// The weights of a triangle's second and third corner, or a change in them.
struct Weights {
  Floats second, third;
};

// A value at a triangle's first corner, and how far it is from there to the other two.
template <class Value>
struct Varying {
  Value first, toSecond, toThird;

  HWY_INLINE static Varying of(Value a, Value b, Value c) { return {a, b - a, c - a}; }
  [[nodiscard]] HWY_INLINE Value step(Weights w) const { return toSecond * w.second + toThird * w.third; }
  [[nodiscard]] HWY_INLINE Value at(Weights w) const { return first + step(w); }
};

template <class Matrix>
HWY_INLINE Varying<Vec3s> transformTriangle(const Matrix& m, const Varying<Vec3s>& t) {
  return {transformPoint(m, t.first), transformVector(m, t.toSecond), transformVector(m, t.toThird)};
}

struct PixelWeights {
  Weights center, across, down;
};

// Where the ray of pixel position (x, y) meets the triangle's plane, and the exact derivatives of that.
// `screen` is the triangle after pixelMatrix().
HWY_INLINE PixelWeights weightsAt(const Varying<Vec3s>& screen, bool orthographic, Floats x, Floats y) {
  const auto fromPixel = [&](Vec3s v, float orthographicW) HWY_ATTR {
    const Floats w = orthographic ? Floats(orthographicW) : v.z;
    return Vec3s(v.x - w * x, v.y - w * y, w);
  };
  const Vec3s a = fromPixel(screen.first, 1), e = fromPixel(screen.toSecond, 0),
              f = fromPixel(screen.toThird, 0);
  const Floats determinant = e.x * f.y - e.y * f.x;
  const Floats inverse = select(abs(determinant) > 1e-30F, 1 / determinant, 0);
  const Weights center{(a.y * f.x - a.x * f.y) * inverse, (a.x * e.y - a.y * e.x) * inverse};
  const Floats scale = (a.z + e.z * center.second + f.z * center.third) * inverse;
  return {center, {f.y * scale, -e.y * scale}, {-f.x * scale, e.x * scale}};
}

// Snapping lets a triangle cover a pixel just outside it, which for one seen edge-on is far along its plane.
// Other triangles stay within the slack, so their pixels keep the point on their own ray.
HWY_INLINE Weights clampToTriangle(Weights w) {
  constexpr float kSlack = 1.0F / 16;
  const Floats second = clamp(w.second, -kSlack, 1 + kSlack);
  return {second, clamp(w.third, -kSlack, (1 + kSlack) - second)};
}

// Where the three vertices of each lane's triangle start in PackedMesh::vertices.
using CornerIndices = std::array<LaneArray<int32_t>, 3>;

HWY_INLINE void findCorners(const PackedMesh& mesh, Ints triangle, CornerIndices& corners) {
  const auto words =
      gatherFour(reinterpret_cast<const float*>(mesh.corners.data()), lanesOf(triangle * 3).data());
  for (int k = 0; k < 3; ++k) storeForIndexing(asInts(words[k]), corners[k]);
}

// One group of four floats at each corner.
struct CornerQuads {
  std::array<std::array<Floats, 4>, 3> corner;

  [[nodiscard]] HWY_INLINE Vec3s xyz(int k) const { return {corner[k][0], corner[k][1], corner[k][2]}; }
  [[nodiscard]] HWY_INLINE Varying<Vec3s> xyz() const { return Varying<Vec3s>::of(xyz(0), xyz(1), xyz(2)); }
  [[nodiscard]] HWY_INLINE Varying<Floats> component(int i) const {
    return Varying<Floats>::of(corner[0][i], corner[1][i], corner[2][i]);
  }
};

HWY_INLINE CornerQuads gatherCorners(const PackedMesh& mesh, const CornerIndices& corners,
                                     VertexOffset offset) {
  const float* table = mesh.vertices.data() + offset;
  return {{gatherFour(table, corners[0].data()), gatherFour(table, corners[1].data()),
           gatherFour(table, corners[2].data())}};
}

struct VaryingUv {
  Varying<Floats> u, v;

  [[nodiscard]] HWY_INLINE Uvs at(Weights w) const { return {u.at(w), v.at(w)}; }
  [[nodiscard]] HWY_INLINE UvFootprint footprint(const PixelWeights& w) const {
    return {at(w.center), {u.step(w.across), v.step(w.across)}, {u.step(w.down), v.step(w.down)}};
  }
};

HWY_INLINE bool usesSecondUv(const BoundMap& map, const PackedMesh& mesh) {
  return map.uvSet == 1 && !mesh.source->uvs[1].empty();
}

// An alpha before its map is read.
struct AlphaPoint {
  Floats factor;
  Uvs uv;
  Floats lod;

  HWY_INLINE void locate(const BoundMap& map, TextureTaps& taps) const {
    if (map) findTaps(map, uv, lod, taps);
  }

  [[nodiscard]] HWY_INLINE Floats read(const BoundMap& map, const TextureTaps& located) const {
    return map ? factor * sampleAlpha(*map.chain, located) : factor;
  }

  [[nodiscard]] HWY_INLINE Floats read(const BoundMap& map) const {
    TextureTaps taps;
    locate(map, taps);
    return read(map, taps);
  }
};

// What decides the alpha of a draw's triangles. `fetch(offset)` gives their CornerQuads.
struct AlphaSource {
  VaryingUv uv;
  Varying<Floats> vertexAlpha;

  template <class Fetch>
  HWY_INLINE void read(const Draw& draw, const Fetch& fetch) {
    if (usesSecondUv(draw.material->alpha, *draw.mesh)) {
      const CornerQuads second = fetch(kSecondUv);
      uv = {second.component(0), second.component(1)};
    } else {
      uv = {fetch(kPositionAndU).component(3), fetch(kNormalAndV).component(3)};
    }
    vertexAlpha = draw.mesh->source->colors.empty() ? Varying<Floats>{1, 0, 0} : fetch(kColor).component(3);
  }

  [[nodiscard]] HWY_INLINE AlphaPoint at(const Draw& draw, Weights weights, Floats lod) const {
    return {vertexAlpha.at(weights) * draw.material->source->alpha, uv.at(weights), lod};
  }

  [[nodiscard]] HWY_INLINE AlphaPoint filtered(const Draw& draw, const PixelWeights& weights,
                                               float lodBias) const {
    const BoundMap& map = draw.material->alpha;
    return at(draw, weights.center, map ? levelOfDetail(map, uv.footprint(weights), lodBias) : Floats(0));
  }
};

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
