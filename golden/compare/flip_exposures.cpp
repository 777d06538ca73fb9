#include <algorithm>
#include <bit>
#include <cmath>

#include "golden/compare/flip.h"

namespace goldlight {
namespace {

struct LuminanceRange {
  double median = 0;
  double largest = 0;
};

// Where half the image is black, the median is that of the other pixels: with 0, NVIDIA's tool passes
// anything.
std::optional<LuminanceRange> luminanceRange(const FlipInput& input, const FlipImage& image) {
  const size_t pixels = static_cast<size_t>(input.width) * input.height;
  Buffer<float> lit(pixels);
  // Positive floats are ordered as their bits, so a count by the high bits narrows the search for the median.
  const auto bucketOf = [](float value) { return std::bit_cast<uint32_t>(value) >> 18; };
  std::vector<uint32_t> buckets(size_t{1} << 13);
  size_t litCount = 0, blackCount = 0;
  float largest = 0;
  for (size_t i = 0; i < pixels; ++i) {
    const float y = 0.2126F * image.rgb[0][i] + 0.7152F * image.rgb[1][i] + 0.0722F * image.rgb[2][i];
    if (!std::isfinite(y) || (input.mask != nullptr && input.mask[i] == 0)) continue;
    if (y <= 0) {
      ++blackCount;
      continue;
    }
    lit[litCount++] = y;
    ++buckets[bucketOf(y)];
    largest = std::max(largest, y);
  }
  if (litCount == 0) return std::nullopt;

  const size_t middle = (litCount + blackCount) / 2;
  size_t rank = middle >= blackCount ? middle - blackCount : litCount / 2;
  uint32_t bucket = 0;
  for (; rank >= buckets[bucket]; ++bucket) rank -= buckets[bucket];
  float* end =
      std::remove_if(lit.data(), lit.data() + litCount, [&](float y) { return bucketOf(y) != bucket; });
  std::nth_element(lit.data(), lit.data() + rank, end);
  return LuminanceRange{lit[rank], largest};
}

}  // namespace

std::vector<float> flipExposures(const FlipInput& input) {
  constexpr double kToneCurveKnee = 2.118872;  // the curve is 0.85 here
  constexpr int kMostExposures = 32;
  std::optional<LuminanceRange> range = luminanceRange(input, input.reference);
  if (!range) range = luminanceRange(input, input.test);
  if (!range) return {1, 1};
  const double first = std::log2(kToneCurveKnee / range->largest),
               last = std::log2(kToneCurveKnee / range->median);
  const int count = std::clamp(static_cast<int>(std::ceil(last - first)), 2, kMostExposures);
  std::vector<float> exposures(count);
  for (int i = 0; i < count; ++i)
    exposures[i] = static_cast<float>(std::exp2(std::min(first + i * (last - first) / (count - 1), 127.0)));
  return exposures;
}

}  // namespace goldlight
