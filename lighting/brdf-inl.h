// How surfaces reflect light (docs/formulas.md#reflectance). n, l and v are unit vectors: the shading normal,
// and the directions to the light and to the eye. Every reflectance includes n·l.
#if defined(GOLDLIGHT_BRDF_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_BRDF_INL_H
#undef GOLDLIGHT_BRDF_INL_H
#else
#define GOLDLIGHT_BRDF_INL_H
#endif

#include "core/math/vec3-inl.h"
#include "core/scene/settings.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

inline constexpr double kDielectricF0 = 0.04;

template <class Real>
struct Reflectance {
  Vec3<Real> diffuse, specular;
};

template <class Real>
HWY_INLINE Real pow5(Real x) {
  return square(square(x)) * x;
}

// A normal map may turn a visible surface away from the eye.
template <class Real>
HWY_INLINE Real cosToEye(Vec3<Real> n, Vec3<Real> v) {
  return max(abs(dot(n, v)), 1e-4);
}

// GGX normal distribution, in 1/sr (Walter et al. 2007, eq. 33):
//   D = α² / (π (sin²θ + α² cos²θ)²),   θ = angle(n, h),   α = roughness² > 0
// sin²θ is |n × h|², because 1 - (n·h)² cancels in float at the centre of a highlight.
template <class Real>
HWY_INLINE Real ggxDistribution(Vec3<Real> n, Vec3<Real> h, Real alpha) {
  const Real cosTheta = dot(n, h);
  const Real root = alpha / (lengthSquared(cross(n, h)) + square(alpha * cosTheta));
  return select(cosTheta > 0, square(root) * std::numbers::inv_pi, Real{0});
}

// Masking and shadowing, over 4 (n·l)(n·v): Heitz 2014's height-correlated form, Smith's product, or Karis
// 2013.
template <class Real>
HWY_INLINE Real microfacetVisibility(VisibilityTerm term, Real nl, Real nv, Real roughness) {
  if (term == VisibilityTerm::kSchlick) {
    const Real k = square(roughness + 1) * 0.125;
    return 0.25 / (mix(nl, 1, k) * mix(nv, 1, k));
  }
  const Real alpha2 = square(square(roughness));
  const Real rootL = sqrt(square(nl) * (1 - alpha2) + alpha2),
             rootV = sqrt(square(nv) * (1 - alpha2) + alpha2);
  return term == VisibilityTerm::kCorrelated ? 0.5 / (nl * rootV + nv * rootL)
                                             : 1 / ((nl + rootL) * (nv + rootV));
}

// The w of F = f0 + (1 - f0) w: Schlick 1994, or Lagarde's spherical Gaussian fit to it.
template <class Real>
HWY_INLINE Real fresnelWeight(FresnelTerm term, Real vh) {
  return term == FresnelTerm::kSchlick ? pow5(saturate(1 - vh)) : exp2((vh * -5.55473 - 6.98316) * vh);
}

// The diffuse lobe over base colour / π. Burley's is from Disney's 2012 course notes.
template <class Real>
HWY_INLINE Real diffuseWeight(DiffuseTerm term, Real nl, Real nv, Real vh, Real fresnel, Real roughness) {
  if (term == DiffuseTerm::kFresnelWeighted) return (1 - fresnel) * (1 - kDielectricF0);
  if (term == DiffuseTerm::kLambert) return 1;
  const Real atGrazing = roughness * square(vh) * 2 - 0.5;
  return (1 + atGrazing * pow5(1 - nl)) * (1 + atGrazing * pow5(1 - nv));
}

// The roughness that the lobes use. A perfect mirror would have no finite highlight.
template <class Real>
HWY_INLINE Real lobeRoughness(const Conventions& conventions, Real roughness, Real geometricRoughness) {
  return min(max(roughness, std::max(conventions.minRoughness, 1e-3)) + geometricRoughness, 1);
}

template <class Real>
HWY_INLINE Vec3<Real> normalIncidence(Vec3<Real> baseColor, Real metallic) {
  return mix(Vec3<Real>(kDielectricF0), baseColor, metallic);
}

// glTF 2.0's metallic-roughness model. F is linear in f0, so the dielectric's and the metal's lobes are one.
template <class Real>
HWY_INLINE Reflectance<Real> pbrReflectance(const Conventions& conventions, Vec3<Real> n, Vec3<Real> l,
                                            Vec3<Real> v, Vec3<Real> baseColor, Real roughness,
                                            Real metallic) {
  const Real nl = max(dot(n, l), 0), nv = cosToEye(n, v);
  const Real sumLength = length(l + v);
  const Vec3<Real> h = (l + v) * (1 / max(sumLength, 1e-6));
  const Real vh = sumLength * 0.5;
  const Real fresnel = fresnelWeight(conventions.fresnel, vh);
  const Real lobe = ggxDistribution(n, h, square(roughness)) *
                    microfacetVisibility(conventions.visibility, nl, nv, roughness);
  const Real diffuse = diffuseWeight(conventions.diffuse, nl, nv, vh, fresnel, roughness) * (1 - metallic);
  return {baseColor * (diffuse * nl * std::numbers::inv_pi),
          mix(normalIncidence(baseColor, metallic), Vec3<Real>(1), fresnel) *
              select(sumLength < 1e-6, Real{0}, lobe * nl)};
}

// Without π, as classic shaders have it.
template <class Real>
HWY_INLINE Vec3<Real> lambertReflectance(Vec3<Real> n, Vec3<Real> l, Vec3<Real> baseColor) {
  return baseColor * max(dot(n, l), 0);
}

// Phong 1975: the cosine between the eye and the light's mirror direction, r = 2 (n·l) n - l.
template <class Real>
HWY_INLINE Real phongCosine(Vec3<Real> n, Vec3<Real> l, Vec3<Real> v) {
  return dot(n * (dot(n, l) * 2) - l, v);
}

// Blinn 1977: the cosine between the normal and the halfway vector.
template <class Real>
HWY_INLINE Real blinnCosine(Vec3<Real> n, Vec3<Real> l, Vec3<Real> v) {
  return select(lengthSquared(l + v) < 1e-12, Real{0}, dot(n, normalize(l + v)));
}

template <class Real>
HWY_INLINE Real classicHighlight(SpecularGate gate, Real cosine, Real nl, Real shininess) {
  const Real highlight = pow(saturate(cosine), shininess);
  if (gate == SpecularGate::kNone) return highlight;
  return select(nl > 0, gate == SpecularGate::kNDotL ? highlight * nl : highlight, Real{0});
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
