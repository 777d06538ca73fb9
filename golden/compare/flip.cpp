#include "golden/compare/flip.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "core/parallel.h"
#include "golden/compare/flip_filters.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/compare/flip.cpp"
#include <hwy/foreach_target.h>

#include "golden/compare/flip_color-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// The filters take this many rows at once, to hide the latency of their sums.
constexpr int kRowsAtOnce = 4;

constexpr int roundedUp(int value, int step) { return (value + step - 1) / step * step; }

// Integer files hold 16 bits at most, and looking a code up is quicker than raising it to a power.
constexpr int kSrgbCodes = 65535;

const std::vector<float>& decodedSrgbCodes() {
  static const std::vector<float> kTable = []() HWY_ATTR {
    std::vector<float> table(kSrgbCodes + 1);
    for (int code = 0; code <= kSrgbCodes; code += kLanes)
      store(decodeSrgb(toFloats(laneIndices() + code) / kSrgbCodes), &table[code]);
    return table;
  }();
  return kTable;
}

// Writes `rows` vectors one after another. Taps lie `tapStep` floats apart, and rows `rowStep`.
template <bool kOdd = false>
HWY_NOINLINE void filterColumn(const HalfFilter& taps, const float* from, ptrdiff_t tapStep,
                               ptrdiff_t rowStep, int rows, float* to) {
  for (int y = 0; y < rows; y += kRowsAtOnce, from += kRowsAtOnce * rowStep) {
    std::array<Floats, kRowsAtOnce> sums;
    for (int r = 0; r < kRowsAtOnce; ++r) sums[r] = load(from + r * rowStep) * taps[0];
    for (ptrdiff_t i = 1; i < std::ssize(taps); ++i) {
      for (int r = 0; r < kRowsAtOnce; ++r) {
        const Floats after = load(from + r * rowStep + i * tapStep),
                     before = load(from + r * rowStep - i * tapStep);
        sums[r] += (kOdd ? after - before : after + before) * taps[i];
      }
    }
    for (int r = 0; r < kRowsAtOnce; ++r, to += kLanes) store(sums[r], to);
  }
}

// One image's part of a tile, with the margin that the filters read. It is filtered one vector's width at a
// time, so that a column stays in the first cache between its two passes.
class FlipTile {
 public:
  FlipTile(const FlipFilters& filters, ivec2 corner, ivec2 size)
      : filters_(filters),
        corner_(corner),
        marginX_(roundedUp(filters.reach, kLanes)),
        stride_(roundedUp(size.x, kLanes) + 2 * marginX_),
        rows_(roundedUp(size.y, kRowsAtOnce)),
        paddedRows_(roundedUp(rows_ + 2 * filters.reach, kRowsAtOnce)),
        opponents_(size_t{3} * paddedRows_ * stride_),
        across_(static_cast<size_t>(paddedRows_) * kLanes),
        filtered_(static_cast<size_t>(kFilteredCount) * rows_ * kLanes) {}

  // Without an exposure, it is LDR FLIP.
  void expose(const FlipInput& input, const FlipImage& image, const float* exposure) {
    for (int row = 0; row < paddedRows_; ++row) {
      const auto start =
          static_cast<size_t>(std::clamp(corner_.y - filters_.reach + row, 0, input.height - 1)) *
          input.width;
      for (int column = 0; column < stride_; column += kLanes) {
        const int x = corner_.x - marginX_ + column;
        std::array<Floats, 3> rgb;
        for (int c = 0; c < 3; ++c) {
          rgb[c] = linearAt(input, image, c, start, x);
          if (input.mask != nullptr)
            rgb[c] = select(loadClamped(input.mask + start, x, input.width) > 0, rgb[c],
                            linearAt(input, input.reference, c, start, x));
          rgb[c] = exposure != nullptr ? flipToneCurve(rgb[c] * *exposure) : saturate(rgb[c]);
        }
        const Vec3s opponent = opponentOf({rgb[0], rgb[1], rgb[2]});
        store(opponent.x, opponentAt(0, row, column));
        store(opponent.y, opponentAt(1, row, column));
        store(opponent.z, opponentAt(2, row, column));
      }
    }
  }

  void filter(int x) {
    const FlipFilters& f = filters_;
    blur(0, x, f.luminance, kLuminance);
    blur(1, x, f.redGreen, kRedGreen);
    blur(2, x, f.blueYellowWide, kWide);
    blur(2, x, f.blueYellowNarrow, kNarrow);
    across<true>(0, x, f.edge);
    down(f.smooth, kEdgeX);
    across(0, x, f.point);
    down(f.smooth, kPointX);
    across(0, x, f.smooth);
    down<true>(f.edge, kEdgeY);
    down(f.point, kPointY);
  }

  // Of the column filtered last.
  [[nodiscard]] HWY_INLINE Vec3s lab(int y) const {
    return huntLab({at(kLuminance, y), at(kRedGreen, y), at(kWide, y) + at(kNarrow, y)});
  }
  [[nodiscard]] HWY_INLINE Floats edge(int y) const {
    return sqrt(square(at(kEdgeX, y)) + square(at(kEdgeY, y)));
  }
  [[nodiscard]] HWY_INLINE Floats point(int y) const {
    return sqrt(square(at(kPointX, y)) + square(at(kPointY, y)));
  }

 private:
  enum Filtered : size_t {
    kLuminance,
    kRedGreen,
    kWide,
    kNarrow,
    kEdgeX,
    kEdgeY,
    kPointX,
    kPointY,
    kFilteredCount
  };

  static HWY_INLINE Floats loadClamped(const float* row, int x, int width) {
    if (x >= 0 && x + kLanes <= width) return load(row + x);
    return gather(row, min(max(laneIndices() + x, Ints(0)), Ints(width - 1)));
  }
  [[nodiscard]] HWY_INLINE Floats linearAt(const FlipInput& input, const FlipImage& image, int c,
                                           size_t start, int x) const {
    const Floats value = loadClamped(image.rgb[c] + start, x, input.width);
    return image.linear ? value : gather(decoded_, toInts(saturate(value) * kSrgbCodes + 0.5));
  }

  float* opponentAt(size_t plane, int row, int column) {
    return &opponents_[(plane * paddedRows_ + row) * stride_ + column];
  }
  [[nodiscard]] HWY_INLINE Floats at(Filtered which, int y) const {
    return load(&filtered_[(which * rows_ + y) * kLanes]);
  }

  template <bool kOdd = false>
  void across(size_t plane, int x, const HalfFilter& taps) {
    filterColumn<kOdd>(taps, opponentAt(plane, 0, marginX_ + x), 1, stride_, paddedRows_, across_.data());
  }
  template <bool kOdd = false>
  void down(const HalfFilter& taps, Filtered into) {
    filterColumn<kOdd>(taps, &across_[static_cast<size_t>(filters_.reach) * kLanes], kLanes, kLanes, rows_,
                       &filtered_[into * rows_ * kLanes]);
  }
  void blur(size_t plane, int x, const HalfFilter& taps, Filtered into) {
    across(plane, x, taps);
    down(taps, into);
  }

  const FlipFilters& filters_;
  const float* decoded_ = decodedSrgbCodes().data();
  ivec2 corner_;
  int marginX_;
  int stride_;
  int rows_;
  int paddedRows_;
  Buffer<float> opponents_;
  Buffer<float> across_;
  Buffer<float> filtered_;
};

}  // namespace

// Each pixel's largest error over the exposures, of which LDR FLIP has none.
void evaluateFlipTile(const FlipInput& input, const FlipFilters& filters, const std::vector<float>& exposures,
                      ivec2 corner, ivec2 size, float* errors) {
  FlipTile reference(filters, corner, size), test(filters, corner, size);
  const size_t stride = roundedUp(size.x, kLanes);
  Buffer<float> worst(stride * size.y, 0.0F);
  for (size_t i = 0; i < std::max<size_t>(exposures.size(), 1); ++i) {
    const float* exposure = exposures.empty() ? nullptr : &exposures[i];
    reference.expose(input, input.reference, exposure);
    test.expose(input, input.test, exposure);
    for (int x = 0; x < size.x; x += kLanes) {
      reference.filter(x);
      test.filter(x);
      for (int y = 0; y < size.y; ++y) {
        const Floats features =
            max(abs(reference.edge(y) - test.edge(y)), abs(reference.point(y) - test.point(y)));
        float* place = &worst[y * stride + x];
        store(max(flipError(reference.lab(y) - test.lab(y), features), load(place)), place);
      }
    }
  }
  for (int y = 0; y < size.y; ++y)
    std::copy_n(&worst[y * stride], size.x,
                errors + static_cast<size_t>(corner.y + y) * input.width + corner.x);
}

// The largest sum of a window whose top row is `top`. `columns` is scratch, as wide as the image.
float largestWindowSum(const float* errors, int width, ivec2 window, int top, float* columns) {
  for (int x = 0; x < width; x += kLanes) {
    Floats sum = 0;
    for (int y = top; y < top + window.y; ++y) sum += load(errors + static_cast<size_t>(y) * width + x);
    store(sum, columns + x);
  }
  Floats largest = 0;
  const int positions = width - window.x + 1;
  for (int x = 0; x < positions; x += kLanes) {
    Floats sum = 0;
    for (int i = 0; i < window.x; ++i) sum += load(columns + x + i);
    largest = max(largest, select(firstLanes(positions - x), sum, 0));
  }
  return largestLane(largest);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {
namespace {

HWY_EXPORT(evaluateFlipTile);
HWY_EXPORT(largestWindowSum);

bool equalWithin(const FlipInput& input, ivec2 low, ivec2 high) {
  if (input.reference.linear != input.test.linear) return false;
  low = glm::max(low, 0);
  high = glm::min(high, {input.width, input.height});
  for (int y = low.y; y < high.y; ++y) {
    const size_t start = static_cast<size_t>(y) * input.width + low.x,
                 bytes = (high.x - low.x) * sizeof(float);
    for (int c = 0; c < 3; ++c)
      if (std::memcmp(input.reference.rgb[c] + start, input.test.rgb[c] + start, bytes) != 0) return false;
  }
  return true;
}

// Clears the errors that the mask hides.
FlipSummary summarize(const FlipInput& input, Buffer<float>& errors) {
  struct Row {
    double sum = 0;
    float largest = 0;
    size_t shown = 0;
    float window = 0;
  };
  std::vector<Row> rows(input.height);
  parallelFor(rows.size(), [&](size_t y) {
    float* row = &errors[y * input.width];
    int hidden = 0;
    for (int x = 0; input.mask != nullptr && x < input.width; ++x) {
      if (input.mask[y * input.width + x] != 0) continue;
      row[x] = 0;
      ++hidden;
    }
    // Errors are 0..1, so 2^-30 is a fine enough unit, and integers sum quickly and in any order.
    int64_t units = 0;
    int32_t largest = 0;
    for (int x = 0; x < input.width; ++x) {
      units += static_cast<int32_t>(row[x] * 0x1p30F);
      largest = std::max(largest, std::bit_cast<int32_t>(row[x]));
    }
    rows[y] = {static_cast<double>(units) * 0x1p-30, std::bit_cast<float>(largest),
               static_cast<size_t>(input.width - hidden)};
  });
  const ivec2 window = glm::min(ivec2(16), {input.width, input.height});
  parallelRanges(input.height - window.y + 1, 32, [&](size_t begin, size_t end) {
    Buffer<float> columns(input.width);
    for (size_t top = begin; top < end; ++top)
      rows[top].window = HWY_DYNAMIC_DISPATCH(largestWindowSum)(errors.data(), input.width, window,
                                                                static_cast<int>(top), columns.data());
  });

  Row all;
  for (const Row& row : rows)
    all = {all.sum + row.sum, std::max(all.largest, row.largest), all.shown + row.shown,
           std::max(all.window, row.window)};
  return {all.sum / static_cast<double>(all.shown), all.largest,
          static_cast<double>(all.window) / (window.x * window.y)};
}

}  // namespace

FlipMap evaluateFlip(const FlipInput& input) {
  const FlipFilters filters = flipFilters(input.ppd);
  const std::vector<float> exposures = input.reference.linear ? flipExposures(input) : std::vector<float>();
  // Both images' planes fit the second cache, unless that would leave the tile mostly margin.
  const ivec2 imageSize(input.width, input.height), tileSize = ivec2(192, 108) * (1 + filters.reach / 32);
  const ivec2 tiles = (imageSize + tileSize - 1) / tileSize;

  FlipMap map{Buffer<float>(static_cast<size_t>(input.width) * input.height, 0.0F)};
  parallelFor(static_cast<size_t>(tiles.x) * tiles.y, [&](size_t tile) {
    const ivec2 corner = ivec2(tile % tiles.x, tile / tiles.x) * tileSize,
                size = glm::min(tileSize, imageSize - corner);
    if (equalWithin(input, corner - filters.reach, corner + size + filters.reach)) return;
    HWY_DYNAMIC_DISPATCH(evaluateFlipTile)(input, filters, exposures, corner, size, map.errors.data());
  });
  map.summary = summarize(input, map.errors);
  return map;
}

}  // namespace goldlight
#endif
