// The formulas of `profile: skyx` (docs/skyx.md).
#if defined(GOLDLIGHT_SKYX_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_SKYX_INL_H
#undef GOLDLIGHT_SKYX_INL_H
#else
#define GOLDLIGHT_SKYX_INL_H
#endif

#include "lighting/brdf-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// Beckmann's distribution, Cook and Torrance's masking and Schlick's Fresnel, each with the engine's own
// guards.
template <class Real>
HWY_INLINE Real skyxHighlight(Vec3<Real> n, Vec3<Real> l, Vec3<Real> v, Real roughness, Real f0) {
  const Vec3<Real> h = normalize(l + v);
  const Real nl = dot(n, l), nv = max(dot(n, v), 1e-4), nh = dot(n, h), hv = max(dot(h, v), 1e-12);
  const Real slope2 = square(roughness * 0.35 + 0.05), nh2 = square(nh);
  const Real distribution =
      exp(-lengthSquared(cross(n, h)) / (slope2 * nh2)) / (slope2 * square(nh2) * std::numbers::pi + 0.001);
  const Real masking = min(nh * min(nv, nl) * 2 / hv, 1);
  const Real fresnel = mix(f0, 1, pow5(saturate(1 - hv))) * saturate(f0 * 3);
  const Real highlight = distribution * masking * fresnel / (nl * nv * std::numbers::pi + 0.001);
  return select(min(nl, nh) > 0, highlight, Real(0));
}

// What scales a light's highlight, and its weight.
template <class Real>
struct SkyxShading {
  Real gloss, weight;
};

template <class Real>
HWY_INLINE SkyxShading<Real> skyxUnshadowed(Real nl, Real thickness) {
  return {saturate(nl), mix(1, saturate(saturate(nl) + 0.2), thickness)};
}

template <class Real>
HWY_INLINE SkyxShading<Real> skyxShadowed(Real nl, Real thickness, Real visibility, double floor,
                                          double intensity) {
  const Real gloss = saturate(min(visibility, saturate(nl) - 0.02));
  const Real lit = select(thickness < 1, max(visibility, 0.2), max(gloss, floor * intensity));
  return {gloss, skyxUnshadowed(nl, thickness).weight * lit * intensity + (1 - intensity)};
}

// The second pass: the sums are multiplied, so each light's strength is painted with every light's colour.
template <class Real>
HWY_INLINE Reflectance<Real> skyxCombine(Vec3<Real> tint, Real weight, Real gloss, Vec3<Real> baseColor) {
  const Vec3<Real> grey((tint.x + tint.y + tint.z) / 3);
  return {mix(grey, tint, saturate(weight + 0.5)) * baseColor * weight, tint * (gloss * 0.5)};
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
