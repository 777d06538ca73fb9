// Rounds values as a GPU's render target stores them: to nearest with ties to even, and clipped to its range.
#if defined(GOLDLIGHT_FORMATS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_FORMATS_INL_H
#undef GOLDLIGHT_FORMATS_INL_H
#else
#define GOLDLIGHT_FORMATS_INL_H
#endif

#include "core/math/vec3-inl.h"
#include "core/scene/settings.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

template <int kBits, class Real>
HWY_INLINE Real roundToUnorm(Real x) {
  constexpr int kSteps = (1 << kBits) - 1;
  return round(saturate(x) * kSteps) / kSteps;
}

// The largest value of a float with 5 bits of exponent: half, and the two kinds in R11G11B10.
constexpr float largestSmallFloat(int mantissaBits) {
  return 65536.0F - static_cast<float>(32768 >> mantissaBits);
}

// For x >= 0. Adding a power of two pushes the unwanted bits out of the float.
template <int kMantissaBits>
HWY_INLINE Floats roundToSmallFloat(Floats x) {
  const Floats clipped = clamp(x, 0, largestSmallFloat(kMantissaBits));
  const Floats binade = max(asFloats(asInts(clipped) & 0x7F800000), 0x1p-14F);
  const Floats shift = binade * (1 << (23 - kMantissaBits));
  return (clipped + shift) - shift;
}

HWY_INLINE Floats roundToHalf(Floats x) {
  const Floats magnitude = roundToSmallFloat<10>(abs(x));
  return select(x < 0, -magnitude, magnitude);
}

// One channel of a colour, or a number. Only R11G11B10 tells its channels apart.
HWY_INLINE Floats roundToFormat(Floats x, Format format, int channel = 0) {
  switch (format) {
    case Format::kF16:
      return roundToHalf(x);
    case Format::kSrgb8:
      return decodeSrgb(roundToUnorm<8>(encodeSrgb(x)));
    case Format::kUnorm8:
      return roundToUnorm<8>(x);
    case Format::kUnorm10:
      return roundToUnorm<10>(x);
    case Format::kR11G11B10:
      return channel < 2 ? roundToSmallFloat<6>(x) : roundToSmallFloat<5>(x);
    default:
      return x;
  }
}

HWY_INLINE Vec3s roundToFormat(Vec3s color, Format format) {
  return {roundToFormat(color.x, format, 0), roundToFormat(color.y, format, 1),
          roundToFormat(color.z, format, 2)};
}

// Above this an accumulation format clips.
constexpr float largestOf(Format format, int channel) {
  if (format == Format::kUnorm8) return 1;
  if (format == Format::kF16) return largestSmallFloat(10);
  if (format == Format::kR11G11B10) return largestSmallFloat(channel < 2 ? 6 : 5);
  return std::numeric_limits<float>::max();
}

// The lower half of the octahedron is folded over the upper (Cigolle et al. 2014). The fold undoes itself.
HWY_INLINE Vec3s foldOctahedron(Vec3s v) {
  const Floats x = (1 - abs(v.y)) * select(v.x >= 0, 1, -1), y = (1 - abs(v.x)) * select(v.y >= 0, 1, -1);
  return {select(v.z < 0, x, v.x), select(v.z < 0, y, v.y), v.z};
}

// Integer formats hold n / 2 + 1/2. Only the octahedral ones give back a unit vector.
HWY_INLINE Vec3s roundNormal(Vec3s n, Format format) {
  const Vec3s half(0.5F);
  if (format == Format::kF32 || format == Format::kF16) return roundToFormat(n, format);
  if (format == Format::kUnorm8 || format == Format::kUnorm10)
    return (roundToFormat(n * 0.5F + half, format) - half) * 2;
  const Vec3s stored = foldOctahedron(n * (1 / max(abs(n.x) + abs(n.y) + abs(n.z), 1e-30F))) * 0.5F + half;
  const Floats x = 2 * (format == Format::kOct8 ? roundToUnorm<8>(stored.x) : roundToUnorm<16>(stored.x)) - 1;
  const Floats y = 2 * (format == Format::kOct8 ? roundToUnorm<8>(stored.y) : roundToUnorm<16>(stored.y)) - 1;
  return normalize(foldOctahedron({x, y, 1 - abs(x) - abs(y)}));
}

// The view depth that a depth buffer gives back. It works on 1 - the window depth, which float holds well
// where the window depth itself crowds against 1.
HWY_INLINE Floats roundDepth(Floats depth, DepthFormat format, bool orthographic, double near, double far) {
  const double slope = orthographic ? 1 / (far - near) : near / (1 - near / far);
  Floats reversed = (orthographic ? far - depth : 1 / depth - 1 / far) * slope;
  if (format == DepthFormat::kD16) reversed = roundToUnorm<16>(reversed);
  if (format == DepthFormat::kD24) reversed = roundToUnorm<24>(reversed);
  if (format == DepthFormat::kD32f) reversed = 1 - (1 - reversed);
  return orthographic ? far - reversed / slope : 1 / max(reversed / slope + 1 / far, 1e-15F);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
