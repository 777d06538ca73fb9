// The allowances that depend on a pixel's value.
#if defined(GOLDLIGHT_ALLOWANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_ALLOWANCE_INL_H
#undef GOLDLIGHT_ALLOWANCE_INL_H
#else
#define GOLDLIGHT_ALLOWANCE_INL_H
#endif

#include "core/gbuffer/tile-inl.h"
#include "golden/validate/allowance.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// The distance between neighbouring values of a format, near a linear value.
HWY_INLINE Floats formatStep(Format format, Floats value, int channel = 0) {
  switch (format) {
    case Format::kF16:
      return max(value * 0x1p-10F, 0x1p-24F);
    case Format::kSrgb8:
      return max(pow(value, 1.4 / 2.4) * (2.4 / 1.055), 1 / 12.92) / 255;
    case Format::kUnorm8:
      return 1.0F / 255;
    case Format::kUnorm10:
      return 1.0F / 1023;
    case Format::kR11G11B10:
      return max(value, 0x1p-14F) * (channel < 2 ? 0x1p-6F : 0x1p-5F);
    default:
      return value * 0x1p-20F;
  }
}

// In metres along the view axis.
HWY_INLINE Floats depthError(const Camera& camera, double window, Floats depth) {
  const std::array<double, 3> terms = allowance::viewDepthError(camera, window);
  return polynomial(depth, terms[0], terms[1], terms[2]);
}

// The step along a pixel's ray that takes it one metre deeper.
HWY_INLINE Vec3s perMetreOfDepth(Vec3s toEye, glm::vec3 forward) {
  return toEye * (1 / min(dot(toEye, Vec3s(forward)), -1e-3F));
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
