// From the encodings in which renderers store a G-buffer to the reference's own terms, in place.
#pragma once

#include "golden/validate/capture.h"

namespace goldlight {

// To metres along the camera's axis, and 0 where nothing is drawn.
void decodeCapturedDepth(DepthEncoding encoding, const Camera& camera, CapturedImage& image);

// To three planes in the world. An octahedral image comes with two.
void decodeCapturedNormals(NormalEncoding encoding, const std::optional<dmat3>& viewToWorld,
                           CapturedImage& image);

void decodeCapturedSrgb(CapturedImage& image);

}  // namespace goldlight
