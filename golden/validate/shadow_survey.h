// Looks for casters around the points of a tile, in fine maps that are drawn for that purpose.
#pragma once

#include "golden/validate/shadow_range.h"
#include "shadows/sample.h"

namespace goldlight {

// What the renderer under test may do with one light's shadow.
struct ShadowLimits {
  // Texels in metres: one size if the capture declares it; else a sun's by split, or a local light's per
  // metre.
  std::optional<float> fixedTexel;
  std::vector<float> texels;
  float reach = 0;         // of the filter, in texels
  float normalOffset = 0;  // in texels
  float depthOffset = 0;   // in texels
  float bias = 0;          // in metres
  float ownDepth = 0;  // in texels: no engine with this bias is shadowed by what is so near a level surface
  float steepest = 0;  // the scene's own bias keeps surfaces of no greater slope from shadowing themselves
  double windowDepth = 0;  // the error of the depth that it rebuilds positions from
  glm::mat3 toCube{1};     // from the world to the axes of the survey's cube
};

// Sets the low and the high.
void surveyShadow(const ShadowLookup& maps, const ShadowLimits& limits, const GBufferTile& tile,
                  ShadowRange& range);

}  // namespace goldlight
