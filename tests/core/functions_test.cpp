// The lane functions and GPU formats, on every SIMD target, against the C library and plain searches.
#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

#include "core/math/geometry.h"
#include "tests/support/simd_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/functions_test.cpp"
#include <hwy/foreach_target.h>

#include "core/math/formats-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

float functionKernel(std::string_view name, float value) {
  const Floats x = value;
  if (name == "log2") return lanesOf(log2(x)).back();
  if (name == "smallestLane") return smallestLane(x);
  if (name == "largestLane") return largestLane(x);
  if (name == "exp2") return lanesOf(exp2(x)).back();
  return lanesOf(name == "encodeSrgb" ? encodeSrgb(x) : decodeSrgb(x)).back();
}

float formatKernel(Format format, int channel, float value) {
  return lanesOf(roundToFormat(value, format, channel)).back();
}

dvec3 normalKernel(Format format, const dvec3& normal) {
  const Vec3s rounded = roundNormal(Vec3s(normal), format);
  return {lanesOf(rounded.x).back(), lanesOf(rounded.y).back(), lanesOf(rounded.z).back()};
}

float depthKernel(DepthFormat format, float depth) {
  return lanesOf(roundDepth(depth, format, false, 0.5, 100)).back();
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {
namespace {

using test::onEverySimdTarget;

HWY_EXPORT(functionKernel);
HWY_EXPORT(formatKernel);
HWY_EXPORT(normalKernel);
HWY_EXPORT(depthKernel);

double srgbToLinear(double encoded) {
  return encoded <= 0.04045 ? encoded / 12.92 : std::pow((encoded + 0.055) / 1.055, 2.4);
}

// Over the inputs that `inputAt` gives for 0..1.
double worstUlps(std::string_view name, const std::function<double(double)>& inputAt,
                 const std::function<double(double)>& exact) {
  constexpr int kSteps = 50'021;
  double worst = 0;
  for (int i = 0; i <= kSteps; ++i) {
    const auto x = static_cast<float>(inputAt(static_cast<double>(i) / kSteps));
    const double ulp = std::ldexp(1, std::ilogb(std::max(std::abs(exact(x)), 0x1p-126)) - 23);
    worst = std::max(worst, std::abs(HWY_DYNAMIC_DISPATCH(functionKernel)(name, x) - exact(x)) / ulp);
  }
  return worst;
}

TEST(LaneFunctions, TheSmallestAndLargestLaneMayBeInfinite) {
  onEverySimdTarget([] {
    for (const char* name : {"smallestLane", "largestLane"})
      for (const float value : {-INFINITY, -2.0F, INFINITY})
        EXPECT_EQ(HWY_DYNAMIC_DISPATCH(functionKernel)(name, value), value) << name;
  });
}

TEST(LaneFunctions, Log2AndExp2KeepTheirStatedBounds) {
  const auto log2 = [](double x) { return std::log2(x); };
  const auto exp2 = [](double x) { return std::exp2(x); };
  onEverySimdTarget([&] {
    EXPECT_LE(worstUlps(
                  "log2", [](double t) { return std::exp2(250 * t - 125); }, log2),
              3);
    EXPECT_LE(worstUlps(
                  "log2", [](double t) { return 0.5 + 1.5 * t; }, log2),
              3);
    EXPECT_LE(worstUlps(
                  "exp2", [](double t) { return 251 * t - 124; }, exp2),
              2);
    EXPECT_EQ(HWY_DYNAMIC_DISPATCH(functionKernel)("exp2", -126), 0);
  });
}

TEST(LaneFunctions, TheSrgbCurveIsTheStandardsBothWays) {
  onEverySimdTarget([] {
    for (int code = 0; code < 256; ++code) {
      const auto linear = static_cast<float>(srgbToLinear(code / 255.0));
      EXPECT_NEAR(HWY_DYNAMIC_DISPATCH(functionKernel)("decodeSrgb", static_cast<float>(code) / 255), linear,
                  1e-6);
      EXPECT_NEAR(HWY_DYNAMIC_DISPATCH(functionKernel)("encodeSrgb", linear), code / 255.0, 1e-6);
    }
  });
}

// Every finite value from 0 up of a float with 5 bits of exponent, by its bit pattern.
std::vector<float> smallFloats(int mantissaBits) {
  std::vector<float> values;
  for (int exponent = 0; exponent < 31; ++exponent)
    for (int mantissa = 0; mantissa < 1 << mantissaBits; ++mantissa)
      values.push_back(std::ldexp(static_cast<float>(mantissa + (exponent > 0 ? 1 << mantissaBits : 0)),
                                  std::max(exponent, 1) - 15 - mantissaBits));
  return values;
}

void expectSmallFloatRounding(Format format, int channel, int mantissaBits) {
  const auto rounded = [&](float x) { return HWY_DYNAMIC_DISPATCH(formatKernel)(format, channel, x); };
  const std::vector<float> values = smallFloats(mantissaBits);
  for (size_t i = 0; i + 1 < values.size(); ++i) {
    const float tie = (values[i] + values[i + 1]) / 2;
    const std::array got{rounded(values[i]), rounded(std::nextafter(tie, 0.0F)), rounded(tie),
                         rounded(std::nextafter(tie, 1e9F))};
    ASSERT_EQ(got, (std::array{values[i], values[i], values[i + i % 2], values[i + 1]}));
  }
  EXPECT_EQ(rounded(1e9), values.back());
  EXPECT_EQ(rounded(-1.5), format == Format::kF16 ? -1.5 : 0);
}

TEST(GpuFormats, SmallFloatsRoundToNearestAtEveryStepWithTiesToEven) {
  onEverySimdTarget([] {
    expectSmallFloatRounding(Format::kF16, 0, 10);
    for (int channel = 0; channel < 3; ++channel)
      expectSmallFloatRounding(Format::kR11G11B10, channel, channel < 2 ? 6 : 5);
  });
}

TEST(GpuFormats, IntegerFormatsTakeTheNearestCodeAndClip) {
  onEverySimdTarget([] {
    for (const Format format : {Format::kUnorm8, Format::kUnorm10, Format::kSrgb8}) {
      const int last = format == Format::kUnorm10 ? 1023 : 255;
      const auto valueOf = [&](double code) {
        return format == Format::kSrgb8 ? srgbToLinear(code / last) : code / last;
      };
      for (int code = -2; code <= last + 2; ++code)
        for (const double off : {-0.499, 0.0, 0.499})
          ASSERT_NEAR(HWY_DYNAMIC_DISPATCH(formatKernel)(format, 0, static_cast<float>(valueOf(code + off))),
                      valueOf(std::clamp(code, 0, last)), 1e-6);
    }
  });
}

// The worst error is at the centre of a face, 1 / sqrt(3) from the origin. There x and y are off by up to
// 1 / steps each, and z by their sum, which turns the normal by sqrt(6) sqrt(3) / steps.
TEST(GpuFormats, OctahedralNormalsAreAsCloseAsTheirStepsAllow) {
  constexpr int kDirections = 20'000;
  onEverySimdTarget([] {
    for (const auto& [format, steps] : {std::pair(Format::kOct8, 255), {Format::kOct16, 65535}}) {
      double worst = 0;
      for (int i = 0; i < kDirections; ++i) {
        const double z = 1 - (2.0 * i + 1) / kDirections;
        const dvec3 normal{std::sqrt(1 - z * z) * dvec2(std::cos(2.39996323 * i), std::sin(2.39996323 * i)),
                           z};
        worst = std::max(worst, glm::distance(HWY_DYNAMIC_DISPATCH(normalKernel)(format, normal), normal));
      }
      EXPECT_NEAR(worst * steps / std::sqrt(18), 0.95, 0.06);  // a sample comes a little short of the worst
    }
  });
}

TEST(GpuFormats, DepthComesBackFromTheNearestWindowValue) {
  constexpr double kNear = 0.5;
  constexpr double kFar = 100;
  const auto depthOf = [](double code) { return kNear * kFar / (kFar - code / 65535 * (kFar - kNear)); };
  onEverySimdTarget([&] {
    for (int code = 1; code < 65535; code += 7)
      for (const double off : {-0.45, 0.45})
        ASSERT_NEAR(
            HWY_DYNAMIC_DISPATCH(depthKernel)(DepthFormat::kD16, static_cast<float>(depthOf(code + off))) /
                depthOf(code),
            1, 1e-6);
  });
}

}  // namespace
}  // namespace goldlight
#endif
