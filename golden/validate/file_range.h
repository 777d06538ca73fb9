// What a capture's files add to the ranges: their own rounding, and the picture's way from radiance.
#pragma once

#include "golden/validate/bounds.h"

namespace goldlight {

// How far from `value` an image's file may have moved it, in the decoded value's own unit. A whole step is
// allowed, since some writers truncate.
[[nodiscard]] float fileError(const Camera& camera, const Capture& capture, Quantity quantity,
                              const CapturedImage& image, float value);

void addFileError(const Camera& camera, const Capture& capture, const Observed& observed, ImageRange& range);

// The picture in 0..1, for radiance and for a range of it.
[[nodiscard]] std::vector<Buffer<float>> resolvePlanes(const Resolve& resolve,
                                                       const std::vector<Buffer<float>>& radiance);
[[nodiscard]] ImageRange resolveRange(const Resolve& resolve, const ImageRange& radiance);

// A captured radiance as a range of its own.
[[nodiscard]] ImageRange rangeOfCaptured(const CapturedImage& radiance);

}  // namespace goldlight
