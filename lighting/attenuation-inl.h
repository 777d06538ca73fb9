// How much of a light's intensity arrives at a point (docs/formulas.md#lights).
#if defined(GOLDLIGHT_ATTENUATION_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_ATTENUATION_INL_H
#undef GOLDLIGHT_ATTENUATION_INL_H
#else
#define GOLDLIGHT_ATTENUATION_INL_H
#endif

#include "core/gbuffer/tile-inl.h"
#include "lighting/light_rig.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// In 1/m² for the two windowed curves, and 0 beyond the range, which may be infinite.
template <class Real>
HWY_INLINE Real distanceFalloff(const Conventions& conventions, Real distance, double range) {
  const Falloff& falloff = conventions.falloff;
  const Real part = distance * (1 / range);
  if (falloff.curve == FalloffCurve::kQuadratic) return square(saturate(1 - part));
  if (falloff.curve == FalloffCurve::kPolynomial) {
    const Real divisor = polynomial(distance, falloff.constant, falloff.linear, falloff.quadratic);
    return select(part <= 1, 1 / max(divisor, 1e-12), Real(0));
  }
  const Real window = max(1 - square(square(part)), 0);
  const double nearest = std::max(conventions.minDistance, 1e-6);
  return (falloff.curve == FalloffCurve::kGltf ? window : square(window)) /
         max(square(distance), nearest * nearest);
}

template <class Real>
HWY_INLINE Real coneFalloff(SpotCurve curve, Real cosAngle, double cosInner, double cosOuter) {
  const Real t = saturate((cosAngle - cosOuter) * (1 / std::max(cosInner - cosOuter, 1e-3)));
  if (curve == SpotCurve::kSquared) return square(t);
  if (curve == SpotCurve::kSmoothstep) return square(t) * (3 - t * 2);
  return curve == SpotCurve::kLinear ? t : select(t > 0, Real(1), Real(0));
}

struct Arrival {
  Vec3s toLight;
  Floats attenuation;
};

// `falloff(distance)` is a local light's; a sun has none. The cone and the volume are applied here.
template <class Falloff>
HWY_INLINE Arrival arrivalAt(const PlacedLight& light, SpotCurve spot, const GBufferTile& tile,
                             const Plane* inVolume, int i, const Falloff& falloff) {
  Arrival arrival{Vec3s(light.backward), 1};
  if (light.type != LightType::kSun) {
    const Vec3s offset = Vec3s(light.position) - load(tile.position, i);
    const Floats distance = length(offset);
    arrival = {offset * (1 / max(distance, 1e-18F)), falloff(distance)};
  }
  if (light.type == LightType::kSpot)
    arrival.attenuation *=
        coneFalloff(spot, dot(arrival.toLight, Vec3s(light.backward)), light.cosInner, light.cosOuter);
  if (inVolume != nullptr) arrival.attenuation *= load(*inVolume, i);
  return arrival;
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
