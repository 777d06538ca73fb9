// What a correct renderer may do differently from the reference, each with its cause (docs/validation.md).
#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "golden/validate/capture.h"

namespace goldlight {

namespace allowance {

// GPUs estimate a pixel's footprint from differences across its quad, and approximate its length and
// logarithm.
inline constexpr float kLod = 0.5F;
// Mips are stored in 8 bits, filter weights have about 8, and samplers decode sRGB by a coarse table. In
// 8-bit steps: on a plain area of the first level; for each level after it, which is made from rounded
// texels; and at most.
inline constexpr float kPlainTexelSteps = 1;
inline constexpr float kTexelStepsPerLevel = 0.45F;
inline constexpr float kMostTexelSteps = 4;
// NVIDIA's driver loses the darkest sRGB values as it makes mips: 7 steps become 5, 4, 2 and 0. The square of
// the value, in steps, falls by up to this much with each level.
inline constexpr float kDarkLossPerLevel = 8;
// A normal map needs no table, but tilts along x and y at once. A driver that truncates each mean of four
// loses 3/8 of a step with each level.
inline constexpr float kPlainNormalSteps = 0.5F;
inline constexpr float kNormalStepsPerLevel = 0.375F * std::numbers::sqrt2_v<float>;
// A target may round a value that is within 0.6 steps either way, and is decoded by that table too. Half may
// truncate.
[[nodiscard]] inline float storedSteps(Format format) { return format == Format::kF16 ? 1 : 0.75F; }
// In pixels. Where a level's size is odd, drivers filter the next in ways that move it by up to half its
// texel.
inline constexpr float kOddMipShift = 0.5F;
// For the alpha that a cut-out tests.
inline constexpr float kCutoff = kMostTexelSteps / 255;
// Shaders approximate reciprocals, roots and powers, and fuse what we round apart.
inline constexpr float kArithmetic = 0.005F;
inline constexpr float kMaterialValue = 0.001F;
inline constexpr float kNormalAngle = 0.002F;
// The plain form of GGX cancels in float, by this over α².
inline constexpr float kGgxCancellation = 7e-7F;
// Engines' tables of the lobe's albedo are integrated in different ways, and stored as half.
inline constexpr float kAlbedoTable = 0.02F;
// Derivatives of the normal may be taken per pixel or per quad.
inline constexpr float kGeometricRoughness = 0.5F;
// Engines fit their shadow maps with margins of their own.
inline constexpr float kShadowTexel = 1.1F;
// How much a lit surface at a grazing angle may shadow itself.
inline constexpr float kAcne = 0.06F;
// An 8-bit target may round a value that is within 0.6 steps either way, and the tone curve is approximate.
inline constexpr float kPictureSteps = 0.6F;

// In pixels: how far apart the two renderers' snapped vertices may lie.
[[nodiscard]] inline float subpixel(const Capture& capture) {
  return std::ldexp(1.0F, -capture.subpixelBits) + 1.0F / 256;
}

[[nodiscard]] inline float leastLodBias(const Capture& capture) {
  return -kLod - static_cast<float>(std::log2(capture.anisotropy));
}

// In radians. Each component may be a step off, and an octahedron stretches a step up to threefold.
[[nodiscard]] inline float normalFormatAngle(Format format) {
  constexpr float kDiagonal = std::numbers::sqrt3_v<float>;
  if (format == Format::kUnorm8) return kDiagonal * 2 / 255 * 0.6F;
  if (format == Format::kUnorm10) return kDiagonal * 2 / 1023;
  if (format == Format::kOct8) return 3 * 2.0F / 255;
  if (format == Format::kOct16) return 3 * 2.0F / 65535;
  return format == Format::kF16 ? kDiagonal * 0x1p-11F : 0;
}

// How far off a window depth in 0..1 may be: by the format's step, and by the roundings of a float that is
// near 1 on its way through projection, interpolation and back. Reversed floats have only a relative error.
[[nodiscard]] inline double windowDepth(DepthFormat format) {
  constexpr double kFloatRoundings = 12 * 0x1p-24;
  if (format == DepthFormat::kD16) return 0x1p-16 + kFloatRoundings;
  return format == DepthFormat::kD24 || format == DepthFormat::kD32f ? kFloatRoundings : 0;
}
inline constexpr double kRelativeDepth = 1e-5;

// The error in metres that this much error in window depth makes, as a polynomial in the view depth.
[[nodiscard]] inline std::array<double, 3> viewDepthError(const Camera& camera, double window) {
  if (camera.orthographic) return {(window + kRelativeDepth / 10) * (camera.far - camera.near), 0, 0};
  return {0, kRelativeDepth, window * (1 / camera.near - 1 / camera.far)};
}

}  // namespace allowance

}  // namespace goldlight
