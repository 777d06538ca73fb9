// Closed forms for the reflectances in double, and the lanes against double on every SIMD target.
#include <numbers>
#include <random>

#include "core/scene/names.h"
#include "tests/support/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/lighting/brdf_test.cpp"
#include <hwy/foreach_target.h>

#include "lighting/brdf-inl.h"
#include "lighting/tone_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

HWY_INLINE dvec3 plainVector(Vec3<double> v) { return {v.x, v.y, v.z}; }
HWY_INLINE dvec3 plainVector(Vec3s v) {
  return {lanesOf(v.x).back(), lanesOf(v.y).back(), lanesOf(v.z).back()};
}

// For a normal along +Z. `surface` is base colour, roughness and metallic. The result is pbr's reflectance,
// and the highlights of phong and blinn_phong.
template <class Real>
HWY_INLINE dvec3 reflectancesIn(const Conventions& conventions, dvec3 toLight, dvec3 toEye, dvec3 surface) {
  const Vec3<Real> n(0, 0, 1), l(toLight), v(toEye);
  const Reflectance<Real> pbr =
      pbrReflectance<Real>(conventions, n, l, v, Vec3<Real>(dvec3(surface.x)), surface.y, surface.z);
  return plainVector(Vec3<Real>(pbr.diffuse.x + pbr.specular.x,
                                classicHighlight<Real>(SpecularGate::kStep, phongCosine(n, l, v), l.z, 50),
                                classicHighlight<Real>(SpecularGate::kStep, blinnCosine(n, l, v), l.z, 50)));
}

dvec3 reflectanceKernel(bool lanes, const Conventions& conventions, dvec3 toLight, dvec3 toEye,
                        dvec3 surface) {
  return lanes ? reflectancesIn<Floats>(conventions, toLight, toEye, surface)
               : reflectancesIn<double>(conventions, toLight, toEye, surface);
}

double distributionKernel(dvec3 halfway, double alpha) {
  return ggxDistribution<double>({0, 0, 1}, Vec3<double>(halfway), alpha);
}

template <class Real>
HWY_INLINE Vec3<Real> resolveColor(const Resolve& resolve, Vec3<Real> radiance) {
  const Vec3<Real> c = toneMap(resolve, radiance);
  return {encode(resolve.encoding, c.x), encode(resolve.encoding, c.y), encode(resolve.encoding, c.z)};
}

dvec3 resolveKernel(bool lanes, const Resolve& resolve, dvec3 radiance) {
  return lanes ? plainVector(resolveColor(resolve, Vec3s(radiance)))
               : plainVector(resolveColor(resolve, Vec3<double>(radiance)));
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {
namespace {

HWY_EXPORT(reflectanceKernel);
HWY_EXPORT(distributionKernel);
HWY_EXPORT(resolveKernel);

constexpr double kQuarterTurn = std::numbers::pi / 2;

dvec3 onHemisphere(double theta, double phi) {
  return {std::sin(theta) * std::cos(phi), std::sin(theta) * std::sin(phi), std::cos(theta)};
}

double fractionFrom(std::mt19937& random) { return static_cast<double>(random()) / 0x1p32; }

// As floats, so that both number types start from the same values.
dvec3 randomlyAbove(std::mt19937& random) {
  const double theta = 1.5 * fractionFrom(random);
  return glm::vec3(onHemisphere(theta, 4 * kQuarterTurn * fractionFrom(random)));
}

double pbrInDouble(const Conventions& conventions, dvec3 toLight, dvec3 toEye, dvec3 surface) {
  return HWY_DYNAMIC_DISPATCH(reflectanceKernel)(false, conventions, toLight, toEye, surface).x;
}

std::vector<Conventions> everyPbrConvention() {
  std::vector<Conventions> all;
  for (const DiffuseTerm diffuse : valuesOf<DiffuseTerm>())
    for (const VisibilityTerm visibility : valuesOf<VisibilityTerm>())
      for (const FresnelTerm fresnel : valuesOf<FresnelTerm>())
        all.push_back({.diffuse = diffuse, .visibility = visibility, .fresnel = fresnel});
  return all;
}

// What the surface reflects of a white sky.
double furnace(const Conventions& conventions, double eyeTheta, dvec3 surface) {
  constexpr int kSteps = 200;
  constexpr double kStep = kQuarterTurn / kSteps;
  double sum = 0;
  for (int i = 0; i < kSteps; ++i) {
    const double theta = (i + 0.5) * kStep;
    for (int j = 0; j < 2 * kSteps; ++j)
      sum += pbrInDouble(conventions, onHemisphere(theta, (j + 0.5) * kStep), onHemisphere(eyeTheta, 0),
                         surface) *
             std::sin(theta);
  }
  return 2 * sum * kStep * kStep;
}

// Microfacets cover their surface exactly once: ∫ D cosθ dω = 1 at every roughness.
TEST(Brdf, TheDistributionsProjectedAreaIsOne) {
  constexpr int kSteps = 20'000;
  constexpr double kStep = kQuarterTurn / kSteps;
  for (const double alpha : {0.01, 0.25, 1.0}) {
    double area = 0;
    for (int i = 0; i < kSteps; ++i) {
      const dvec3 h = onHemisphere((i + 0.5) * kStep, 0);
      area += HWY_DYNAMIC_DISPATCH(distributionKernel)(h, alpha) * h.z * h.x * kStep;
    }
    // The midpoint rule is off by (kStep / α)² / 12, which is 5.2e-6 at most here.
    EXPECT_NEAR(4 * kQuarterTurn * area, 1, 1e-5) << "alpha " << alpha;
  }
}

TEST(Brdf, LightAndEyeMayChangePlacesUnderEveryConvention) {
  std::mt19937 random(1);
  for (const Conventions& conventions : everyPbrConvention()) {
    for (int i = 0; i < 100; ++i) {
      const dvec3 l = randomlyAbove(random), v = randomlyAbove(random);
      const dvec3 surface{fractionFrom(random), 0.05 + 0.95 * fractionFrom(random), fractionFrom(random)};
      ASSERT_NEAR(
          pbrInDouble(conventions, l, v, surface) / l.z / (pbrInDouble(conventions, v, l, surface) / v.z), 1,
          1e-12);
    }
  }
}

TEST(Brdf, AWhiteMetalNeverReflectsMoreThanItGets) {
  for (const VisibilityTerm visibility : valuesOf<VisibilityTerm>())
    for (const double roughness : {0.25, 0.5, 1.0})
      for (const double eyeTheta : {0.0, 0.8, 1.4})
        EXPECT_LT(furnace({.visibility = visibility}, eyeTheta, {1, roughness, 1}), 1);
}

// At roughness 1, D = 1 / π and the visibility is 1 / (2 (n·l + n·v)), which integrate to 1 - ln 2 head on.
TEST(Brdf, TheRoughestWhiteMetalHasItsClosedFormAlbedo) {
  EXPECT_NEAR(furnace({}, 0, {1, 1, 1}), 1 - std::numbers::ln2, 1e-4);
}

TEST(Brdf, TheGrazingCheckValue) {
  const dvec3 toLight = onHemisphere(glm::radians(85.0), 0), toEye = onHemisphere(glm::radians(-100.0), 0);
  EXPECT_NEAR(pbrInDouble({}, toLight, toEye, {0.8, 0.3, 0}), 0.00425875, 1e-8);
}

// A direction rounded to float is 6e-8 off. Against the narrowest lobe, 0.002 wide, that is 1e-4 of its
// value.
TEST(Brdf, LanesAgreeWithDoubleEvenInTheSharpestHighlight) {
  test::onEverySimdTarget([] {
    std::mt19937 random(2);
    for (const Conventions& conventions : everyPbrConvention()) {
      for (int i = 0; i < 200; ++i) {
        const dvec3 l = randomlyAbove(random), other = randomlyAbove(random);
        const bool highlight = i % 2 == 0;
        const dvec3 v =
            highlight ? dvec3(glm::vec3(glm::normalize(l * dvec3(-1, -1, 1) + 0.003 * other))) : other;
        const dvec3 surface =
            glm::vec3{fractionFrom(random), 0.045 + (highlight ? 0 : 0.955 * fractionFrom(random)),
                      fractionFrom(random)};
        const dvec3 exact = HWY_DYNAMIC_DISPATCH(reflectanceKernel)(false, conventions, l, v, surface);
        const dvec3 lanes = HWY_DYNAMIC_DISPATCH(reflectanceKernel)(true, conventions, l, v, surface);
        ASSERT_LT(largest(glm::abs(lanes - exact) / (exact + 1e-6)), 1e-4);
      }
    }
  });
}

TEST(ToneMaps, LanesAgreeWithDoubleToAHundredthOfAStep) {
  test::onEverySimdTarget([] {
    std::mt19937 random(3);
    for (const ToneMap toneMap : valuesOf<ToneMap>()) {
      for (int i = 0; i < 2000; ++i) {
        const dvec3 radiance =
            glm::vec3(glm::abs(randomlyAbove(random)) * std::exp2(20 * fractionFrom(random) - 10));
        const Resolve resolve{.toneMap = toneMap,
                              .encoding = i % 2 == 0 ? Encoding::kSrgb : Encoding::kLinear};
        const dvec3 error = HWY_DYNAMIC_DISPATCH(resolveKernel)(true, resolve, radiance) -
                            HWY_DYNAMIC_DISPATCH(resolveKernel)(false, resolve, radiance);
        ASSERT_LT(largest(glm::abs(error)), 0.01 / 255) << nameOf(toneMap);
      }
    }
  });
}

}  // namespace
}  // namespace goldlight
#endif
