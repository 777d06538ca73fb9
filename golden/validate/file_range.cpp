#include "golden/validate/file_range.h"

#include <algorithm>

#include "core/parallel.h"
#include "golden/validate/allowance.h"
#include "lighting/resolve.h"

namespace goldlight {
namespace {

constexpr size_t kSlotsPerTask = size_t{64} * kTilePixels;

// The slope of the sRGB decoding curve at a linear value, or a little more.
float srgbSlope(float linear) { return std::max(2.3F * std::sqrt(std::max(linear, 0.0F)), 1 / 12.92F); }

float depthFileError(const Camera& camera, DepthEncoding encoding, Rounding rounding, float depth) {
  if (encoding == DepthEncoding::kLinear)
    return 2 * (rounding.absolute + rounding.relative * std::abs(depth));
  const bool reversed = encoding == DepthEncoding::kWindowReversed && !camera.orthographic;
  const double stored = reversed ? camera.near / std::max<double>(depth, camera.near) : 1;
  const auto [constant, linear, quadratic] =
      allowance::viewDepthError(camera, 2 * (rounding.absolute + rounding.relative * stored));
  return static_cast<float>(constant + depth * (linear + depth * quadratic));
}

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

float fileError(const Camera& camera, const Capture& capture, Quantity quantity, const CapturedImage& image,
                float value) {
  const Rounding rounding = image.rounding;
  if (quantity == Quantity::kDepth) return depthFileError(camera, capture.depthEncoding, rounding, value);
  const float plain = 2 * (rounding.absolute + rounding.relative * std::abs(value));
  if (quantity == Quantity::kBaseColor && capture.baseColorSrgb) return plain * srgbSlope(value);
  if (quantity == Quantity::kPicture) return plain / 2 + allowance::kPictureSteps / 255;
  if (quantity != Quantity::kNormal || capture.normalEncoding == NormalEncoding::kSigned) return plain;
  // The stored value is near 1/2, and is doubled; an octahedron stretches it further.
  return 2 * (rounding.absolute + rounding.relative) *
         (capture.normalEncoding == NormalEncoding::kOctahedral ? 3 : 2);
}

void addFileError(const Camera& camera, const Capture& capture, const Observed& observed, ImageRange& range) {
  const CapturedImage& image = *observed.image;
  // An integer file cannot hold more than 1.
  const bool clips =
      image.rounding.relative == 0 && image.rounding.absolute > 0 && observed.quantity != Quantity::kDepth;
  parallelRanges(range.low[0].size(), kSlotsPerTask, [&](size_t begin, size_t end) {
    for (size_t c = 0; c < range.low.size(); ++c) {
      for (size_t i = begin; i < end; ++i) {
        float &low = range.low[c][i], &high = range.high[c][i];
        if (std::isinf(high)) continue;
        if (clips) low = std::min(low, 1.0F);
        low -= fileError(camera, capture, observed.quantity, image, low);
        high += fileError(camera, capture, observed.quantity, image, high);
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
