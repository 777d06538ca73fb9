// The verdict on two images.
#pragma once

#include "core/io/image_file.h"
#include "golden/compare/result.h"
#include "golden/compare/tolerance.h"

namespace goldlight {

enum class ViewsWanted { kNever, kOnFailure, kAlways };

struct CompareOptions {
  Tolerance tolerance;
  bool reportFlip = false;  // even without a limit on it
  ViewsWanted views = ViewsWanted::kNever;
};

// Leaves the result's name and hint to the caller. Its views are the colours, and each layer that differs.
// Throws Error for a mask or a layer that doesn't suit the images.
[[nodiscard]] CaseResult compareImages(const StoredImage& reference, const StoredImage& test,
                                       const CompareOptions& options = {});

// An image's colours, or its first channel, as the test side of a failed view with nothing to compare.
[[nodiscard]] View viewOfOneImage(const StoredImage& stored);

}  // namespace goldlight
