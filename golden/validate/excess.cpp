#include "golden/validate/excess.h"

#include <algorithm>

#include "core/parallel.h"

namespace goldlight {

ErrorScale errorScale(Quantity quantity, float radianceFloor) {
  switch (quantity) {
    case Quantity::kDepth:
      return {1e-6F, 0.02F};  // where a 10% change in light is plain to see, 0.2% in depth is
    case Quantity::kNormal:
      return {0.5F, 0};
    case Quantity::kBaseColor:
      return {0.02F, 1};
    case Quantity::kRadiance:
      return {radianceFloor, 1};
    case Quantity::kPicture:
      return {0.02F, 0.4F};  // the encoding takes about the 2.2nd root
    default:
      return {1, 0};
  }
}

float radianceFloor(const ImageRange& radiance, const Resolve& resolve) {
  constexpr size_t kLooks = 10'000;
  std::vector<float> peaks;
  for (size_t i = 0; i < radiance.center[1].size(); i += radiance.center[1].size() / kLooks + 1) {
    const float value = std::max({radiance.center[0][i], radiance.center[1][i], radiance.center[2][i]});
    if (value > 0) peaks.push_back(value);
  }
  // An eighth of the picture's white is the most that counts as typical, however bright the frame is.
  const auto white = static_cast<float>(resolve.exposure > 0 ? 1 / resolve.exposure : 1);
  if (peaks.empty()) return 1e-3F * white;
  const auto middle = peaks.begin() + static_cast<ptrdiff_t>(peaks.size() / 2);
  std::nth_element(peaks.begin(), middle, peaks.end());
  return 0.05F * std::min(*middle, white / 8);
}

Buffer<float> excessOf(const Observed& observed, const ImageRange& range, float radianceFloor) {
  constexpr float kLargestHalf = 65504;
  const ErrorScale scale = errorScale(observed.quantity, radianceFloor);
  Buffer<float> excess(range.low[0].size());
  parallelRanges(excess.size(), 1 << 14, [&](size_t begin, size_t end) {
    std::fill(excess.data() + begin, excess.data() + end, 0);
    for (size_t c = 0; c < range.low.size(); ++c) {
      const float *values = observed.image->planes[c].data(), *lows = range.low[c].data(),
                  *highs = range.high[c].data();
      for (size_t i = begin; i < end; ++i) {
        const float value = values[i];
        if ((value >= lows[i] && value <= highs[i]) || std::isinf(highs[i])) continue;
        // A half target may overflow where a highlight is that bright.
        if (value == std::numeric_limits<float>::infinity() && highs[i] >= kLargestHalf) continue;
        const float bound = value < lows[i] ? lows[i] : highs[i];
        const float distance = std::abs(value - bound) / scale.at(bound);
        excess[i] = std::max(excess[i],
                             std::isfinite(value) ? std::min(distance, kEndlessExcess / 2) : kEndlessExcess);
      }
    }
  });
  return excess;
}

}  // namespace goldlight
