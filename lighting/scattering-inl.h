// The light that bounces between microfacets, and the ambient term that accounts for it, as three.js has
// them.
#if defined(GOLDLIGHT_SCATTERING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_SCATTERING_INL_H
#undef GOLDLIGHT_SCATTERING_INL_H
#else
#define GOLDLIGHT_SCATTERING_INL_H
#endif

#include "lighting/brdf-inl.h"
#include "lighting/lobe_albedo.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// The lobe's albedo is f0 * scale + bias.
struct LobeAlbedo {
  Floats scale, bias;
};

HWY_INLINE LobeAlbedo lobeAlbedo(Floats roughness, Floats nv) {
  const Floats x = clamp(roughness * kAlbedoSteps - 0.5F, 0, kAlbedoSteps - 1);
  const Floats y = clamp(nv * kAlbedoSteps - 0.5F, 0, kAlbedoSteps - 1);
  const auto index = lanesOf(toInts(floor(y) * kAlbedoSteps + floor(x)) * 2);
  const float* table = lobeAlbedoTable().data();
  const auto upper = gatherFour(table, index.data()),
             lower = gatherFour(table + ptrdiff_t{2} * kAlbedoSteps, index.data());
  const auto blend = [&](int k) HWY_ATTR {
    return mix(mix(upper[k], upper[k + 2], x - floor(x)), mix(lower[k], lower[k + 2], x - floor(x)),
               y - floor(y));
  };
  return {blend(0), blend(1)};
}

// The factor on the specular lobe that restores the energy lost to single scattering (Turquin 2019).
HWY_INLINE Vec3s scatteringGain(Vec3s f0, LobeAlbedo albedo) {
  return Vec3s(1) + f0 * (1 / (albedo.scale + albedo.bias) - 1);
}

// The albedo of single plus multiple scattering (Fdez-Agüera 2019).
HWY_INLINE Vec3s fullAlbedo(Vec3s f0, LobeAlbedo albedo) {
  const Vec3s single = f0 * albedo.scale + Vec3s(albedo.bias);
  const Vec3s meanFresnel = mix(f0, Vec3s(1), 1.0 / 21);
  return single / (Vec3s(1) - meanFresnel * (1 - albedo.scale - albedo.bias));
}

// The part of a uniform ambient light that the surface reflects.
HWY_INLINE Vec3s ambientAlbedo(Vec3s baseColor, Floats metallic, LobeAlbedo albedo) {
  const Vec3s dielectric = fullAlbedo(Vec3s(kDielectricF0), albedo);
  return mix(baseColor * (Vec3s(1) - dielectric) + dielectric, fullAlbedo(baseColor, albedo), metallic);
}

// Occlusion, lightened by the bounces between bright surfaces (Jimenez et al. 2016).
HWY_INLINE Vec3s multiBounceOcclusion(Floats occlusion, Vec3s albedo) {
  const Vec3s a = albedo * 2.0404 - Vec3s(0.3324), b = Vec3s(0.6417) - albedo * 4.7951,
              c = albedo * 2.7552 + Vec3s(0.6903);
  return max(Vec3s(occlusion), ((a * occlusion + b) * occlusion + c) * occlusion);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
