// Whether the pixels that leave their bounds are a fault, or the strays that any correct renderer has.
#pragma once

#include "golden/validate/evidence.h"

namespace goldlight {

// Pixels are counted as outside from this excess on; less is within the roundings of the bounds themselves.
inline constexpr float kLeastExcess = 0.005F;

struct ImageVerdict {
  bool wrong = false;
  std::string why;
  size_t pixelsOutside = 0;
  size_t nonFinite = 0;
  size_t worstPixel = 0;  // the worst of the largest region
};

// By how far its pixels are outside, and whether they form a region.
[[nodiscard]] ImageVerdict judgeExcess(std::span<const float> excess, ivec2 size);

// An error that stays inside the bounds, but that the pixels of a whole object or light share.
struct SharedBias {
  size_t observed = 0;
  std::optional<size_t> object;
  std::optional<size_t> light;
  double gain = 1;
};

[[nodiscard]] std::optional<SharedBias> findSharedBias(const Evidence& evidence);

// The share of the drawn pixels whose luminance is held within 20% of the reference's, or whose picture is
// held within two 8-bit steps. Absent when nothing is drawn.
[[nodiscard]] std::optional<double> constrainedShare(const Evidence& evidence);

[[nodiscard]] inline float luminanceAt(const std::vector<Buffer<float>>& planes, size_t slot) {
  return 0.2126F * planes[0][slot] + 0.7152F * planes[1][slot] + 0.0722F * planes[2][slot];
}

}  // namespace goldlight
