#include "golden/compare/flip_filters.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace goldlight {
namespace {

using Taps = std::vector<double>;

template <class Formula>
Taps sampleTaps(int reach, const Formula& formula) {
  Taps taps(reach + 1);
  for (int i = 0; i <= reach; ++i) taps[i] = formula(i);
  return taps;
}

double mirroredSum(const Taps& taps) { return 2 * std::accumulate(taps.begin(), taps.end(), 0.0) - taps[0]; }

// Leaves out the far taps that float would lose in the sum.
HalfFilter scaledFilter(const Taps& taps, double scale) {
  HalfFilter filter(taps.size());
  for (size_t i = 0; i < taps.size(); ++i) filter[i] = static_cast<float>(taps[i] * scale);
  while (filter.size() > 1 && std::abs(filter.back()) < 1e-7F) filter.pop_back();
  return filter;
}

HalfFilter unitFilter(const Taps& taps) { return scaledFilter(taps, 1 / mirroredSum(taps)); }

// The positive taps sum to 1, and the negative ones to -1.
HalfFilter balancedFilter(Taps taps) {
  const int reach = static_cast<int>(taps.size()) - 1;
  const double positive = mirroredSum(sampleTaps(reach, [&](int i) { return std::max(taps[i], 0.0); }));
  const double negative = positive - mirroredSum(taps);
  for (double& tap : taps) tap /= tap > 0 ? positive : negative;
  return scaledFilter(taps, 1);
}

}  // namespace

FlipFilters flipFilters(double pixelsPerDegree) {
  using std::numbers::pi;
  const int blurReach = static_cast<int>(std::ceil(3 * pixelsPerDegree * std::sqrt(0.02) / pi));
  const auto blur = [&](double b) {
    return sampleTaps(blurReach, [&](int i) { return std::exp(-std::pow(pi * i / pixelsPerDegree, 2) / b); });
  };
  const Taps wide = blur(0.04), narrow = blur(0.025);
  const double wideWeight = 34.1 / std::sqrt(0.04), narrowWeight = 13.5 / std::sqrt(0.025);
  const double total =
      wideWeight * std::pow(mirroredSum(wide), 2) + narrowWeight * std::pow(mirroredSum(narrow), 2);

  const double sigma = 0.041 * pixelsPerDegree;
  const int featureReach = static_cast<int>(std::ceil(3 * sigma));
  const Taps g = sampleTaps(featureReach, [&](int i) { return std::exp(-i * i / (2 * sigma * sigma)); });
  const Taps g1 = sampleTaps(featureReach, [&](int i) { return i * g[i]; });
  const Taps g2 = sampleTaps(featureReach, [&](int i) { return (i * i / (sigma * sigma) - 1) * g[i]; });

  return {.luminance = unitFilter(blur(0.0047)),
          .redGreen = unitFilter(blur(0.0053)),
          // Each is applied twice, across and down.
          .blueYellowWide = scaledFilter(wide, std::sqrt(wideWeight / total)),
          .blueYellowNarrow = scaledFilter(narrow, std::sqrt(narrowWeight / total)),
          .smooth = unitFilter(g),
          .edge = scaledFilter(g1, 2 / mirroredSum(g1)),
          .point = balancedFilter(g2),
          .reach = std::max(blurReach, featureReach)};
}

}  // namespace goldlight
