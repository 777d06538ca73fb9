// FLIP's one-dimensional filters.
#pragma once

#include <vector>

namespace goldlight {

// Taps 0, 1, 2 and so on. Those before 0 mirror them, with the opposite sign in an odd filter.
using HalfFilter = std::vector<float>;

struct FlipFilters {
  // The eye's blur. Blue-yellow takes the sum of two.
  HalfFilter luminance;
  HalfFilter redGreen;
  HalfFilter blueYellowWide;
  HalfFilter blueYellowNarrow;
  // A Gaussian, its first derivative (odd) and its second.
  HalfFilter smooth;
  HalfFilter edge;
  HalfFilter point;
  int reach = 0;  // of the longest
};

[[nodiscard]] FlipFilters flipFilters(double pixelsPerDegree);

}  // namespace goldlight
