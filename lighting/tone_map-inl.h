// From exposed radiance to the screen's 0..1 (docs/formulas.md#resolve).
#if defined(GOLDLIGHT_TONE_MAP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_TONE_MAP_INL_H
#undef GOLDLIGHT_TONE_MAP_INL_H
#else
#define GOLDLIGHT_TONE_MAP_INL_H
#endif

#include "core/math/vec3-inl.h"
#include "core/scene/settings.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// Narkowicz 2016, with no exposure of its own.
template <class Real>
HWY_INLINE Vec3<Real> acesFit(Vec3<Real> c) {
  return c * (c * 2.51 + Vec3<Real>(0.03)) / (c * (c * 2.43 + Vec3<Real>(0.59)) + Vec3<Real>(0.14));
}

// Stephen Hill's fit of the ACES reference and output transforms, between its two changes of primaries.
template <class Real>
HWY_INLINE Vec3<Real> acesHillFit(Vec3<Real> c) {
  using V = Vec3<Real>;
  const V v(dot(c, V(0.59719, 0.35458, 0.04823)), dot(c, V(0.07600, 0.90834, 0.01566)),
            dot(c, V(0.02840, 0.13383, 0.83777)));
  const V f = (v * (v + V(0.0245786)) - V(0.000090537)) / (v * (v * 0.983729 + V(0.4329510)) + V(0.238081));
  return {dot(f, V(1.60475, -0.53108, -0.07367)), dot(f, V(-0.10208, 1.10813, -0.00605)),
          dot(f, V(-0.00327, -0.07276, 1.07602))};
}

// Khronos PBR Neutral: takes off the Fresnel reflection, then compresses and desaturates the brightest
// colours.
template <class Real>
HWY_INLINE Vec3<Real> pbrNeutral(Vec3<Real> c) {
  constexpr double kKnee = 0.76, kDesaturation = 0.15;
  const Real least = min(c.x, min(c.y, c.z));
  const Vec3<Real> color = c - Vec3<Real>(select(least < 0.08, least - square(least) * 6.25, Real{0.04}));
  const Real peak = largest(color);
  if (all(peak < kKnee)) return color;
  const Real newPeak = 1 - square(1 - kKnee) / (peak + (1 - 2 * kKnee));
  const Real toWhite = 1 - 1 / ((peak - newPeak) * kDesaturation + 1);
  return select(peak < kKnee, color, mix(color * (newPeak / peak), Vec3<Real>(newPeak), toWhite));
}

template <class Real>
HWY_INLINE Vec3<Real> toneMap(const Resolve& resolve, Vec3<Real> radiance) {
  // Every curve is flat long before this, and the squares of more would overflow.
  const Vec3<Real> c = min(max(radiance * resolve.exposure, Vec3<Real>(0)), Vec3<Real>(1e15));
  switch (resolve.toneMap) {
    case ToneMap::kReinhard:
      return c / (Vec3<Real>(1) + c);
    case ToneMap::kAces:
      return acesFit(c);
    case ToneMap::kAcesHill:
      return acesHillFit(c);
    case ToneMap::kNeutral:
      return pbrNeutral(c);
    case ToneMap::kSkyx: {
      const Vec3<Real> adapted = c * (0.1 / (resolve.adaptedLuminance + 0.0001));
      return adapted / (Vec3<Real>(resolve.adaptedLuminance) + adapted);
    }
    default:
      return c;
  }
}

template <class Real>
HWY_INLINE Real encode(Encoding encoding, Real linear) {
  if (encoding == Encoding::kSrgb) return encodeSrgb(saturate(linear));
  return encoding == Encoding::kGamma22 ? pow(saturate(linear), 1 / 2.2) : saturate(linear);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
