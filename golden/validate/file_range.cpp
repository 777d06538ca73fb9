#include "golden/validate/file_range.h"

#include <algorithm>

#include "core/parallel.h"
#include "golden/validate/allowance.h"
#include "lighting/resolve.h"

namespace goldlight {
namespace {

constexpr size_t kSlotsPerTask = size_t{64} * kTilePixels;

// Resolves planes that need not belong together, and calls take(channel, first slot, values) for each run of
// slots.
template <class Take>
void resolveRuns(const Resolve& resolve, const std::array<const Buffer<float>*, 3>& planes,
                 const Take& take) {
  parallelRanges(planes[0]->size(), kSlotsPerTask, [&](size_t begin, size_t end) {
    Planes3 radiance{}, encoded;
    for (size_t first = begin; first < end; first += kTilePixels) {
      const size_t count = std::min<size_t>(kTilePixels, end - first);
      for (int c = 0; c < 3; ++c) std::copy_n(&(*planes[c])[first], count, radiance[c].begin());
      resolveTile(resolve, radiance, encoded);
      for (int c = 0; c < 3; ++c) take(c, first, std::span<const float>(encoded[c].data(), count));
    }
  });
}

}  // namespace

FileError::FileError(const Camera& camera, const Capture& capture, Quantity quantity,
                     const CapturedImage& image)
    : terms_{2 * image.rounding.absolute, 2 * image.rounding.relative, 0},
      srgb_(quantity == Quantity::kBaseColor && capture.baseColorSrgb) {
  const auto [absolute, relative] = image.rounding;
  if (quantity == Quantity::kPicture) terms_ = {absolute + allowance::kPictureSteps / 255, relative, 0};
  // The stored value is near 1/2, and is doubled; an octahedron stretches it further.
  if (quantity == Quantity::kNormal && capture.normalEncoding != NormalEncoding::kSigned)
    terms_ = {
        2 * (absolute + relative) * (capture.normalEncoding == NormalEncoding::kOctahedral ? 3.0F : 2.0F), 0,
        0};
  if (quantity != Quantity::kDepth || capture.depthEncoding == DepthEncoding::kLinear) return;
  // A reversed depth is about near / depth, so its relative error stays relative.
  const bool reversed = capture.depthEncoding == DepthEncoding::kWindowReversed && !camera.orthographic;
  const auto [constant, linear, quadratic] =
      allowance::viewDepthError(camera, 2 * (absolute + (reversed ? 0 : relative)));
  terms_ = {constant, linear + (reversed ? 2 * relative * (1 - camera.near / camera.far) : 0), quadratic};
}

void addFileError(const Camera& camera, const Capture& capture, const Observed& observed, ImageRange& range) {
  const CapturedImage& image = *observed.image;
  const FileError error(camera, capture, observed.quantity, image);
  // An integer file cannot hold more than 1.
  const bool clips =
      image.rounding.relative == 0 && image.rounding.absolute > 0 && observed.quantity != Quantity::kDepth;
  parallelRanges(range.low[0].size(), kSlotsPerTask, [&](size_t begin, size_t end) {
    for (size_t c = 0; c < range.low.size(); ++c) {
      for (size_t i = begin; i < end; ++i) {
        float &low = range.low[c][i], &high = range.high[c][i];
        if (std::isinf(high)) continue;
        if (clips) low = std::min(low, 1.0F);
        low -= error.at(low);
        high += error.at(high);
      }
    }
  });
}

std::vector<Buffer<float>> resolvePlanes(const Resolve& resolve, const std::vector<Buffer<float>>& radiance) {
  std::vector<Buffer<float>> picture(radiance.size());
  for (Buffer<float>& plane : picture) plane.resize(radiance[0].size());
  resolveRuns(resolve, {radiance.data(), &radiance[1], &radiance[2]},
              [&](int c, size_t first, std::span<const float> values) {
                std::copy(values.begin(), values.end(), &picture[c][first]);
              });
  return picture;
}

// From the box's corners alone: each tone map rises or falls with each channel.
ImageRange resolveRange(const Resolve& resolve, const ImageRange& radiance) {
  ImageRange picture{resolvePlanes(resolve, radiance.low), resolvePlanes(resolve, radiance.center),
                     resolvePlanes(resolve, radiance.high)};
  if (resolve.toneMap != ToneMap::kNeutral && resolve.toneMap != ToneMap::kAcesHill) return picture;
  for (int corner = 0; corner < 8; ++corner) {
    const auto end = [&](int c) { return &((corner >> c & 1) != 0 ? radiance.high : radiance.low)[c]; };
    resolveRuns(resolve, {end(0), end(1), end(2)}, [&](int c, size_t first, std::span<const float> values) {
      float *low = &picture.low[c][first], *high = &picture.high[c][first];
      for (size_t i = 0; i < values.size(); ++i) {
        low[i] = std::min(low[i], values[i]);
        high[i] = std::max(high[i], values[i]);
      }
    });
  }
  return picture;
}

ImageRange rangeOfCaptured(const CapturedImage& radiance) {
  ImageRange range{radiance.planes, radiance.planes, radiance.planes};
  const bool clips = radiance.rounding.relative == 0 && radiance.rounding.absolute > 0;
  parallelFor(3, [&](size_t c) {
    for (size_t i = 0; i < radiance.planes[c].size(); ++i) {
      const float value = radiance.planes[c][i];
      const float error = 2 * radiance.rounding.absolute +
                          (2 * radiance.rounding.relative + allowance::kArithmetic) * std::abs(value);
      range.low[c][i] = value - error;
      range.high[c][i] = clips && value >= 1 ? std::numeric_limits<float>::max() : value + error;
    }
  });
  return range;
}

}  // namespace goldlight
