// What a capture's files add to the ranges: their own rounding, and the picture's way from radiance.
#pragma once

#include "golden/validate/bounds.h"

namespace goldlight {

// How far an image's file may have moved a value, in the decoded value's own unit. A whole step is
// allowed, since some writers truncate.
class FileError {
 public:
  FileError(const Camera& camera, const Capture& capture, Quantity quantity, const CapturedImage& image);

  [[nodiscard]] float at(float value) const {
    const float size = std::abs(value), error = terms_[0] + size * (terms_[1] + size * terms_[2]);
    // The slope of the sRGB decoding curve, or a little more.
    return srgb_ ? error * std::max(2.3F * std::sqrt(std::max(value, 0.0F)), 1 / 12.92F) : error;
  }

 private:
  glm::vec3 terms_;  // of a polynomial in the value's size
  bool srgb_;
};

void addFileError(const Camera& camera, const Capture& capture, const Observed& observed, ImageRange& range);

// The picture in 0..1, for radiance and for a range of it.
[[nodiscard]] std::vector<Buffer<float>> resolvePlanes(const Resolve& resolve,
                                                       const std::vector<Buffer<float>>& radiance);
[[nodiscard]] ImageRange resolveRange(const Resolve& resolve, const ImageRange& radiance);

// A captured radiance as a range of its own.
[[nodiscard]] ImageRange rangeOfCaptured(const CapturedImage& radiance);

}  // namespace goldlight
