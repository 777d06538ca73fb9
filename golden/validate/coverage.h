// Which surfaces a correct renderer may show at each pixel. Near an edge, a depth tie or a cut-out's
// threshold there are several.
#pragma once

#include <vector>

#include "core/gbuffer/surfaces.h"
#include "golden/validate/capture.h"

namespace goldlight {

struct Candidate {
  int32_t pixel;  // y * width + x, or kNoPixel
  int32_t id;     // kNoTriangle for the background
};

inline constexpr int32_t kNoPixel = -1;

// One bin's. `shown` is what the reference draws, in whole tiles. `others` holds the alternatives, and after
// them the blended surfaces from back to front.
struct BinCoverage {
  std::vector<Candidate> shown;
  std::vector<Candidate> others;
};

using Coverage = std::vector<BinCoverage>;

// Only what the reference draws.
[[nodiscard]] Coverage plainCoverage(const SurfaceView& view);
[[nodiscard]] Coverage allowedCoverage(const SurfaceView& view, const Capture& capture);

}  // namespace goldlight
