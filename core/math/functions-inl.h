// Elementary functions for Floats and double. The lane versions use only operations that round alike on
// every target, which the C library's do not.
#if defined(GOLDLIGHT_FUNCTIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_FUNCTIONS_INL_H
#undef GOLDLIGHT_FUNCTIONS_INL_H
#else
#define GOLDLIGHT_FUNCTIONS_INL_H
#endif

#include <numbers>
#include <type_traits>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// An argument that converts to Real, such as a literal, without taking part in deducing it.
template <class Real>
using Like = std::type_identity_t<Real>;

template <class Real>
HWY_INLINE Real square(Real x) {
  return x * x;
}

// NaN becomes `low`.
template <class Real>
HWY_INLINE Real clamp(Real x, Like<Real> low, Like<Real> high) {
  return min(max(x, low), high);
}

template <class Real>
HWY_INLINE Real saturate(Real x) {
  return clamp(x, 0, 1);
}

// Exactly a where t is 0, and where b equals a.
template <class Real>
HWY_INLINE Real mix(Like<Real> a, Like<Real> b, Real t) {
  return a + (b - a) * t;
}

// c0 + c1 x + c2 x² + ...
template <class Real, class... Higher>
HWY_INLINE Real polynomial(Real x, double c0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0) {
    return c0;
  } else {
    return polynomial(x, higher...) * x + c0;
  }
}

// For normal x > 0, within 3 ulp. With x = m 2^e and m near 1, ln m = 2 atanh((m - 1) / (m + 1)).
HWY_INLINE Floats log2(Floats x) {
  constexpr int32_t kBitsOfRootHalf = 0x3F3504F3;
  constexpr double kScale = 2 * std::numbers::log2e;
  const Ints exponent = shiftRight<23>(asInts(x) - kBitsOfRootHalf);
  const Floats m = asFloats(asInts(x) - shiftLeft<23>(exponent));
  const Floats s = (m - 1) / (m + 1);
  return toFloats(exponent) + s * polynomial(s * s, kScale, kScale / 3, kScale / 5, kScale / 7, kScale / 9);
}

// Within 2 ulp, 0 below 2^-125, and at most 2^127. Taylor's series about the nearest whole x.
HWY_INLINE Floats exp2(Floats x) {
  const Floats bounded = clamp(x, -125, 127);
  const Floats shifted = bounded + 0x1.8p23F;  // rounds to a whole number, which lands in the low bits
  const Floats y = (bounded - (shifted - 0x1.8p23F)) * std::numbers::ln2;
  const Floats series = polynomial(y, 1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040);
  return select(x >= -125, asFloats(asInts(series) + shiftLeft<23>(asInts(shifted))), 0);
}

HWY_INLINE double log2(double x) { return std::log2(x); }
HWY_INLINE double exp2(double x) { return std::exp2(x); }

template <class Real>
HWY_INLINE Real exp(Real x) {
  return exp2(x * std::numbers::log2e);
}

// x^y for y >= 0. It is 0 where x <= 0, whatever y is.
template <class Real>
HWY_INLINE Real pow(Real x, Like<Real> y) {
  constexpr double kSmallestNormal = 0x1p-126;
  return select(x >= kSmallestNormal, exp2(y * log2(max(x, kSmallestNormal))), Real{0});
}

// The piecewise curve of IEC 61966-2-1, from linear light and back.
template <class Real>
HWY_INLINE Real encodeSrgb(Real linear) {
  return select(linear <= 0.0031308, linear * 12.92, pow(linear, 1 / 2.4) * 1.055 - 0.055);
}

template <class Real>
HWY_INLINE Real decodeSrgb(Real encoded) {
  return select(encoded <= 0.04045, encoded / 12.92, pow((encoded + 0.055) / 1.055, 2.4));
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
