// FLIP's formulas for one pixel.
#if defined(GOLDLIGHT_FLIP_COLOR_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_FLIP_COLOR_INL_H
#undef GOLDLIGHT_FLIP_COLOR_INL_H
#else
#define GOLDLIGHT_FLIP_COLOR_INL_H
#endif

#include "core/math/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// CIE XYZ divided by the D65 white.
HWY_INLINE Vec3s whiteRelativeXyz(Vec3s rgb) {
  return {dot(rgb, Vec3s(0.43389539, 0.37624237, 0.18986224)),
          dot(rgb, Vec3s(0.21263682, 0.71518298, 0.07218020)),
          dot(rgb, Vec3s(0.01775242, 0.10946563, 0.87278195))};
}

// Luminance, red-green and blue-yellow.
HWY_INLINE Vec3s opponentOf(Vec3s rgb) {
  const Vec3s xyz = whiteRelativeXyz(rgb);
  return {xyz.y, xyz.x - xyz.y, xyz.y - xyz.z};
}

// The inverse of opponentOf().
HWY_INLINE Vec3s rgbOfOpponent(Vec3s opponent) {
  const Floats y = opponent.x, s = opponent.y, t = opponent.z;
  return {y + s * 3.08034196 + t * 0.54294301, y + s * -0.92117838 + t * -0.04524840,
          y + s * 0.05288130 + t * -1.15112991};
}

// An ACES fit, pre-exposed by 0.6. It reaches 1 long before the clamp.
HWY_INLINE Floats flipToneCurve(Floats radiance) {
  const Floats v = clamp(radiance, 0, 100) * 0.6;
  return min(v * (v * 2.51 + 0.03) / (v * (v * 2.43 + 0.59) + 0.14), 1);
}

// CIELAB's f. A third of a float's bits gives x^(-1/3) within 4%, and each of Newton's steps squares the
// error.
HWY_INLINE Floats labCurve(Floats x) {
  constexpr double kKnee = 216.0 / 24389;
  const Floats third = x * (1.0 / 3);
  Floats inverse = asFloats(Ints(0x54A23280) - toInts(toFloats(asInts(x)) * (1.0 / 3)));
  for (int step = 0; step < 3; ++step) inverse *= 4.0 / 3 - third * inverse * square(inverse);
  return select(x > kKnee, x * square(inverse), x * (841.0 / 108) + 4.0 / 29);
}

// CIELAB with Hunt's effect: a and b times L / 100.
HWY_INLINE Vec3s huntLab(Vec3s opponent) {
  const Vec3s xyz = whiteRelativeXyz(saturate(rgbOfOpponent(opponent)));
  const Floats fy = labCurve(xyz.y), lightness = fy * 116 - 16;
  return {lightness, lightness * 5 * (labCurve(xyz.x) - fy), lightness * 2 * (fy - labCurve(xyz.z))};
}

// C^(1 - F), from the difference of the blurred colours and the larger of those in edges and in points.
HWY_INLINE Floats flipError(Vec3s labDifference, Floats featureDifference) {
  constexpr double kGreenToBlue = 41.2761;
  const Floats distance = abs(labDifference.x) + sqrt(square(labDifference.y) + square(labDifference.z));
  const Floats u = pow(distance, 0.7) * (1 / kGreenToBlue);
  const Floats color = select(u < 0.4, u * (0.95 / 0.4), (u - 0.4) * (0.05 / 0.6) + 0.95);
  return pow(color, 1 - sqrt(featureDifference * (1 / std::numbers::sqrt2)));
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
