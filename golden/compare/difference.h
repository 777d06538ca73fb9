// The per-pixel test and its figures. Passes no verdict.
#pragma once

#include <vector>

#include "golden/compare/channel_pairs.h"
#include "golden/compare/result.h"

namespace goldlight {

struct LimitedPair {
  ChannelPair pair;
  float abs = 0;  // may be infinite
  float rel = 0;
};

struct DifferenceTest {
  int width = 0;
  int height = 0;
  std::vector<LimitedPair> channels;
  int shift = 0;
  const float* mask = nullptr;  // 0 hides a pixel, but never one that is not finite
};

// The same figures for any thread count and SIMD target. `overBy`, if given, gets the largest difference of
// each pixel that is over, infinity for one that is not finite, and 0 for the rest.
[[nodiscard]] Comparison measureDifference(const DifferenceTest& test, float* overBy = nullptr);

}  // namespace goldlight
