// Candidate surfaces packed into tiles, so that the renderer's own kernels can shade any set of pixels.
#pragma once

#include <span>

#include "golden/validate/coverage.h"
#include "lighting/light_rig.h"

namespace goldlight {

// A slot is a pixel's place in the results: its index in the image, or in a list of chosen pixels.
struct SampleTile {
  TileIds ids;
  TileOf<int32_t> slots;  // kNoPixel in unused lanes
  std::array<Plane, 2> positions;
  bool shown = false;  // these are the reference's own surfaces, and the first that their slots get
  // Boxes around its surfaces, with room for their allowances: a few for a tile of the image, else one for
  // each.
  std::vector<Slab> extents;

  [[nodiscard]] Patch patch(glm::vec2 offset = {0, 0}) const {
    return {.offset = offset, .ids = &ids, .positions = &positions};
  }
  [[nodiscard]] std::vector<uint32_t> lightsReaching(const LightRig& lights) const;
};

struct Samples {
  size_t slotCount = 0;
  Buffer<SampleTile> tiles;
  std::vector<size_t> groupStarts{0};  // tiles of different groups share no slot

  [[nodiscard]] size_t groupCount() const { return groupStarts.size() - 1; }
};

[[nodiscard]] Samples samplesOfImage(const SurfaceView& view, const Coverage& coverage);
// The pixels are distinct, and their slots follow their order.
[[nodiscard]] Samples samplesOfPixels(const SurfaceView& view, const Coverage& coverage,
                                      std::span<const int32_t> pixels);

// What the reference shows in a slot.
struct ShownSurface {
  int32_t id = kNoTriangle;
  const Draw* draw = nullptr;  // null for the background
  glm::vec3 position{0};       // local
  glm::vec3 faceNormal{0};
  float depth = 0;
  glm::vec3 normal{0};
  float normalLength = 1;  // as in SurfaceDetails
  float tangentSign = 0;
};

[[nodiscard]] std::vector<ShownSurface> shownSurfaces(const SurfaceView& view, const Samples& samples);

}  // namespace goldlight
