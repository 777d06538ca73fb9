// Which map a point reads, and the filter (docs/formulas.md#shadow-maps).
#if defined(GOLDLIGHT_LOOKUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_LOOKUP_INL_H
#undef GOLDLIGHT_LOOKUP_INL_H
#else
#define GOLDLIGHT_LOOKUP_INL_H
#endif

#include "core/gbuffer/tile-inl.h"
#include "shadows/sample.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// From a point to a light, which for a sun is endlessly far.
struct ToLight {
  Vec3s direction;
  Floats distance;
};

HWY_INLINE ToLight toLightFrom(const ShadowLookup& lookup, Vec3s position) {
  if (lookup.sun) return {Vec3s(lookup.toSun), std::numeric_limits<float>::infinity()};
  const Vec3s offset = Vec3s(lookup.position) - position;
  const Floats distance = length(offset);
  return {offset * (1 / max(distance, 1e-18F)), distance};
}

HWY_INLINE Vec3s turnedToward(Vec3s normal, Vec3s direction) {
  return select(dot(normal, direction) < 0, -normal, normal);
}

// The cube face, as fitShadowViews() numbers them, that a direction from the light leaves through.
HWY_INLINE Ints cubeFace(Vec3s direction) {
  const Vec3s size = abs(direction);
  const Mask alongX = (size.x >= size.y) & (size.x >= size.z), alongY = size.y >= size.z;
  const Floats major = select(alongX, direction.x, select(alongY, direction.y, direction.z));
  return select(alongX, Ints(0), select(alongY, Ints(2), Ints(4))) + select(major < 0, Ints(1), Ints(0));
}

// The depth along the axis of the map that a point of a local light lies in.
HWY_INLINE Floats depthInLocalMap(const ShadowLookup& lookup, Vec3s position) {
  const Vec3s fromLight = position - Vec3s(lookup.position);
  return lookup.maps.size() == 1 ? max(-dot(fromLight, Vec3s(lookup.toSun)), 0) : largest(abs(fromLight));
}

HWY_INLINE Floats viewDepth(const ShadowLookup& lookup, Vec3s position) {
  return dot(position - Vec3s(lookup.eye), Vec3s(lookup.forward));
}

// Where a point falls in a map: texels from the corner of what is stored, and the value to compare.
struct MapPoint {
  Floats x, y, reference;
  Mask inFront;
};

HWY_INLINE MapPoint pointInMap(const ShadowLookup& lookup, const ShadowLookup::Map& map, Vec3s position) {
  const Vec3s p = transformPoint(map.toTexels, position);
  if (lookup.sun) return {p.x, p.y, p.z, everyLane(true)};
  const Floats inverse = 1 / p.z;
  return {p.x * inverse, p.y * inverse, length(position - Vec3s(lookup.position)), p.z > 0};
}

// Where the filter of each lane starts.
struct FilterTaps {
  LaneArray<int32_t> index;
  Floats right, below;  // the weights of the last column and row
  Floats reference;
  Mask inside;
};

// False when no lane is inside the map. Starts to fetch the texels, which are seldom in the cache.
template <int kTaps>
HWY_INLINE bool findFilterTaps(const ShadowLookup::Map& map, const MapPoint& point, Mask lanes,
                               FilterTaps& taps) {
  const Floats x = point.x - kTaps / 2.0F, y = point.y - kTaps / 2.0F;
  const Floats left = floor(x), top = floor(y);
  taps.inside = lanes & point.inFront & (left >= map.first.x) & (left < map.end.x - kTaps) &
                (top >= map.first.y) & (top < map.end.y - kTaps);
  if (!any(taps.inside)) return false;
  const Ints index = (toInts(top) - map.first.y) * map.rowLength + (toInts(left) - map.first.x);
  storeForIndexing(select(taps.inside, index, Ints(0)), taps.index);
  for (const int lane : {0, kLanes - 1})
    for (ptrdiff_t row = 0; row <= kTaps; ++row)
      __builtin_prefetch(map.texels + taps.index[lane] + row * map.rowLength);
  taps.right = x - left;
  taps.below = y - top;
  taps.reference = point.reference;
  return true;
}

// kTaps x kTaps taps one texel apart, each a bilinear blend of four comparisons. Together they weigh the
// inner texels 1, and share one more between the outer ones.
template <int kTaps>
HWY_INLINE Floats filterMap(const ShadowLookup::Map& map, const FilterTaps& taps) {
  const auto lit = [&](Floats texel) HWY_ATTR { return select(texel >= taps.reference, 1, 0); };
  std::array<Floats, kTaps + 1> rows;
  for (int j = 0; j <= kTaps; ++j) {
    const float* row = map.texels + ptrdiff_t{j} * map.rowLength;
    const auto texels = gatherFour(row, taps.index.data());
    if constexpr (kTaps == 1) {
      rows[j] = mix(lit(texels[0]), lit(texels[1]), taps.right);
    } else if constexpr (kTaps == 3) {
      rows[j] = mix(lit(texels[0]), lit(texels[3]), taps.right) + (lit(texels[1]) + lit(texels[2]));
    } else {
      const auto more = gatherFour(row + 2, taps.index.data());
      rows[j] = mix(lit(texels[0]), lit(more[3]), taps.right) +
                ((lit(texels[1]) + lit(texels[2])) + (lit(texels[3]) + lit(more[2])));
    }
  }
  Floats sum = mix(rows[0], rows[kTaps], taps.below);
  for (int j = 1; j < kTaps; ++j) sum += rows[j];
  return sum / (kTaps * kTaps);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
