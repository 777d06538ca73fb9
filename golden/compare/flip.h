// FLIP, the perceptual difference of Andersson et al. (LDR 2020, HDR 2021).
#pragma once

#include <vector>

#include "golden/compare/channel_pairs.h"
#include "golden/compare/result.h"
#include "golden/compare/tolerance.h"

namespace goldlight {

struct FlipImage {
  ColorPlanes rgb{};
  bool linear = false;  // otherwise sRGB
};

struct FlipInput {
  int width = 0;
  int height = 0;
  FlipImage reference;  // a linear one makes it HDR FLIP
  FlipImage test;
  double ppd = Tolerance::kDefaultPpd;
  const float* mask = nullptr;  // where it is 0, the images count as equal and the mean leaves the pixel out
};

struct FlipMap {
  Buffer<float> errors;  // 0..1
  FlipSummary summary;
};

// NaN and negative values count as 0. The same bits for any thread count and SIMD target.
[[nodiscard]] FlipMap evaluateFlip(const FlipInput& input);

// The factors by which HDR FLIP exposes the images: 2 to 32 of them, from the brightest pixel's to the
// median's.
[[nodiscard]] std::vector<float> flipExposures(const FlipInput& input);

}  // namespace goldlight
