// Writing to the accumulation buffer.
#if defined(GOLDLIGHT_SUMS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_SUMS_INL_H
#undef GOLDLIGHT_SUMS_INL_H
#else
#define GOLDLIGHT_SUMS_INL_H
#endif

#include "core/gbuffer/tile-inl.h"
#include "core/math/formats-inl.h"
#include "lighting/accumulator.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// Adds to a plane of the sums, as blending into a target of that format does. A channel's value is never
// negative.
HWY_INLINE void accumulate(Floats value, Format format, Sums& sums, int plane, int i) {
  const Floats sum = load(sums.planes[plane], i) + value;
  if (format == Format::kF32) return store(min(sum, largestOf(format, 0)), sums.planes[plane], i);
  const int channel = plane % 3;
  store(roundToFormat(sum, format, channel), sums.planes[plane], i);
  store(select(sum > largestOf(format, channel), 1, load(sums.overflow, i)), sums.overflow, i);
}

HWY_INLINE void accumulate(Vec3s color, Format format, Sums& sums, int i) {
  accumulate(color.x, format, sums, 0, i);
  accumulate(color.y, format, sums, 1, i);
  accumulate(color.z, format, sums, 2, i);
}

HWY_INLINE Vec3s colorOf(const Sums& sums, int i) {
  return {load(sums.planes[0], i), load(sums.planes[1], i), load(sums.planes[2], i)};
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
