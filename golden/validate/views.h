// The bounds as images: for the report, and for --bounds.
#pragma once

#include "golden/compare/result.h"
#include "golden/validate/evidence.h"

namespace goldlight {

[[nodiscard]] Image imageOf(const Evidence& evidence, size_t observed, std::vector<Buffer<float>> planes);

// Without a prediction. It takes the image's range out of the evidence.
[[nodiscard]] View takeView(Evidence& evidence, size_t observed, bool passed);

[[nodiscard]] Image boundsImage(const Evidence& evidence);

}  // namespace goldlight
