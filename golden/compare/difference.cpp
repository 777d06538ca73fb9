#include "golden/compare/difference.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/compare/difference.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// Fills a row of `largest` (each pixel's largest finite difference) and of `overBy`, before any shift. Adds
// the differences and their squares to `sums`. Both rows end in zeros, up to a whole vector.
void scanRow(const DifferenceTest& test, int y, float* largest, float* overBy, std::array<double, 2>& sums) {
  constexpr float kLargest = std::numeric_limits<float>::max();
  // As many partial sums as the widest target has lanes, so that every target adds in one order.
  constexpr int kPartialSums = 16;
  std::array<float, kPartialSums> sum{}, sumOfSquares{};
  const size_t row = static_cast<size_t>(y) * test.width;
  for (int x = 0; x < test.width; x += kLanes) {
    const Mask inside = firstLanes(test.width - x);
    const Mask shown = test.mask == nullptr ? inside : inside & (load(test.mask + row + x) > 0);
    Floats most = 0, over = 0, total = 0, totalOfSquares = 0;
    for (const LimitedPair& channel : test.channels) {
      const Floats a = load(channel.pair.reference + row + x), b = load(channel.pair.test + row + x);
      const Mask finite = (abs(a) <= kLargest) & (abs(b) <= kLargest);
      const Floats difference = select(finite & shown, min(abs(a - b), kLargest), 0);
      over = max(over, select(difference > abs(a) * channel.rel + channel.abs, difference, 0));
      over = select(finite | (a == b), over, std::numeric_limits<float>::infinity());
      most = max(most, difference);
      total += difference;
      totalOfSquares += difference * difference;
    }
    store(most, largest + x);
    store(select(inside, over, 0), overBy + x);
    const int slot = x % kPartialSums;
    store(load(&sum[slot]) + total, &sum[slot]);
    store(load(&sumOfSquares[slot]) + totalOfSquares, &sumOfSquares[slot]);
  }
  for (int slot = 0; slot < kPartialSums; ++slot) {
    sums[0] += sum[slot];
    sums[1] += sumOfSquares[slot];
  }
}

// The largest of each, how many pixels are over and how many are not finite. Floats count a row exactly.
std::array<float, 4> summarizeRow(const Buffer<float>& largest, const Buffer<float>& overBy) {
  Floats most = 0, mostOver = 0, over = 0, nonFinite = 0;
  for (size_t x = 0; x < largest.size(); x += kLanes) {
    const Floats by = load(&overBy[x]);
    most = max(most, load(&largest[x]));
    mostOver = max(mostOver, by);
    over += select(by > 0, Floats(1), 0);
    nonFinite += select(by == std::numeric_limits<float>::infinity(), Floats(1), 0);
  }
  const auto total = [](const LaneArray<float>& lanes) {
    return std::accumulate(lanes.begin(), lanes.end(), 0.0F);
  };
  return {largestLane(most), largestLane(mostOver), total(lanesOf(over)), total(lanesOf(nonFinite))};
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {
namespace {

HWY_EXPORT(scanRow);
HWY_EXPORT(summarizeRow);

// Ordered by how bad: a pixel that is over is worse than any that is not.
struct Badness {
  float overBy = 0;
  float difference = 0;

  bool operator>(const Badness& other) const {
    return overBy > other.overBy || (overBy == other.overBy && difference > other.difference);
  }
};

Badness badnessOf(const LimitedPair& channel, size_t referencePixel, size_t testPixel) {
  const float a = channel.pair.reference[referencePixel], b = channel.pair.test[testPixel];
  if (a == b) return {};
  if (!std::isfinite(a) || !std::isfinite(b)) return {std::numeric_limits<float>::infinity(), 0};
  const float difference = std::min(std::abs(a - b), std::numeric_limits<float>::max());
  return {difference > std::abs(a) * channel.rel + channel.abs ? difference : 0, difference};
}

bool pixelsMatch(const DifferenceTest& test, size_t referencePixel, size_t testPixel) {
  return std::all_of(test.channels.begin(), test.channels.end(), [&](const LimitedPair& channel) {
    return badnessOf(channel, referencePixel, testPixel).overBy == 0;
  });
}

// Each image's pixel must be found in the other, or a thin line could vanish unnoticed.
bool matchesNeighbours(const DifferenceTest& test, int x, int y) {
  const size_t pixel = static_cast<size_t>(y) * test.width + x;
  bool referenceFound = false, testFound = false;
  for (int v = std::max(y - test.shift, 0); v <= std::min(y + test.shift, test.height - 1); ++v) {
    for (int u = std::max(x - test.shift, 0); u <= std::min(x + test.shift, test.width - 1); ++u) {
      const size_t neighbour = static_cast<size_t>(v) * test.width + u;
      referenceFound = referenceFound || pixelsMatch(test, pixel, neighbour);
      testFound = testFound || pixelsMatch(test, neighbour, pixel);
      if (referenceFound && testFound) return true;
    }
  }
  return false;
}

struct StripTally {
  std::array<double, 2> sums{};
  float maxError = 0;
  size_t over = 0;
  size_t nonFinite = 0;
  Badness worst;
  size_t worstPixel = 0;
};

void tallyRow(const Buffer<float>& largest, const Buffer<float>& overBy, size_t firstPixel,
              StripTally& tally) {
  const auto [most, mostOver, over, nonFinite] = HWY_DYNAMIC_DISPATCH(summarizeRow)(largest, overBy);
  tally.over += static_cast<size_t>(over);
  tally.nonFinite += static_cast<size_t>(nonFinite);
  tally.maxError = std::max(tally.maxError, most);
  const Badness badness{mostOver, most};
  if (!(badness > tally.worst)) return;
  const Buffer<float>& telling = over > 0 ? overBy : largest;
  tally.worst = badness;
  tally.worstPixel = firstPixel + (std::max_element(telling.begin(), telling.end()) - telling.begin());
}

StripTally tallyStrip(const DifferenceTest& test, int top, int bottom, float* overByPlane) {
  StripTally tally;
  Buffer<float> largest(test.width), overBy(test.width);
  for (int y = top; y < bottom; ++y) {
    const size_t row = static_cast<size_t>(y) * test.width;
    HWY_DYNAMIC_DISPATCH(scanRow)(test, y, largest.data(), overBy.data(), tally.sums);
    for (int x = 0; test.shift > 0 && x < test.width; ++x)
      if (overBy[x] > 0 && !std::isinf(overBy[x]) && matchesNeighbours(test, x, y)) overBy[x] = 0;
    tallyRow(largest, overBy, row, tally);
    if (overByPlane != nullptr) std::copy(overBy.begin(), overBy.end(), overByPlane + row);
  }
  return tally;
}

WorstPixel describePixel(const DifferenceTest& test, size_t pixel) {
  const LimitedPair* worst = &test.channels.front();
  for (const LimitedPair& channel : test.channels)
    if (badnessOf(channel, pixel, pixel) > badnessOf(*worst, pixel, pixel)) worst = &channel;
  return {static_cast<int>(pixel % test.width), static_cast<int>(pixel / test.width), worst->pair.name,
          worst->pair.reference[pixel], worst->pair.test[pixel]};
}

}  // namespace

Comparison measureDifference(const DifferenceTest& test, float* overBy) {
  constexpr int kStripRows = 32;
  std::vector<StripTally> strips((test.height + kStripRows - 1) / kStripRows);
  parallelRanges(test.height, kStripRows, [&](size_t top, size_t bottom) {
    strips[top / kStripRows] = tallyStrip(test, static_cast<int>(top), static_cast<int>(bottom), overBy);
  });

  Comparison figures{.pixels = static_cast<size_t>(test.width) * test.height};
  if (test.mask != nullptr) figures.pixelsMasked = std::count(test.mask, test.mask + figures.pixels, 0.0F);
  const auto samples = static_cast<double>((figures.pixels - figures.pixelsMasked) * test.channels.size());
  double meanSquare = 0;
  const StripTally* worst = &strips.front();
  for (const StripTally& strip : strips) {
    figures.maxError = std::max<double>(figures.maxError, strip.maxError);
    figures.meanError += strip.sums[0] / samples;
    meanSquare += strip.sums[1] / samples;
    figures.pixelsOver += strip.over;
    figures.nonFinite += strip.nonFinite;
    if (strip.worst > worst->worst) worst = &strip;
  }
  figures.rmse = std::sqrt(meanSquare);
  figures.psnr = -10 * std::log10(meanSquare);
  if (worst->worst > Badness{}) figures.worst = describePixel(test, worst->worstPixel);
  return figures;
}

}  // namespace goldlight
#endif
