// The last pass: from the radiance of a tile's surfaces to its pixels, and from those to the picture.
#pragma once

#include "core/gbuffer/tile.h"
#include "core/image/image.h"

namespace goldlight {

// `behind` becomes the mix of itself and `front` by the alpha, which is 0 where there is nothing.
void blendOver(const Planes3& front, const Plane& alpha, Planes3& behind);

// Makes `mean` that of one more sample, the nth. Equal samples leave it exact.
void addToMean(const Planes3& sample, int nth, Planes3& mean);

// Exposes, tone-maps and encodes: to 0..1, or into the tile's part of an 8-bit picture.
void resolveTile(const Resolve& resolve, const Planes3& radiance, Planes3& encoded);
void resolveTile(const Resolve& resolve, const Planes3& radiance, ivec2 corner, Picture& picture);

}  // namespace goldlight
