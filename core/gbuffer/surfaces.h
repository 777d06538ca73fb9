// From triangle ids to the G-buffer: interpolation, textures, normal mapping and the buffer formats.
// Does not decide what is visible: see visibility.h.
#pragma once

#include "core/gbuffer/tile.h"

namespace goldlight {

// The scene's camera, as these kernels want it. The list must outlive it.
struct SurfaceView {
  explicit SurfaceView(const DrawList& drawList);

  const DrawList* list;
  glm::mat4x3 toPixels;  // from local positions
  glm::vec3 eye;         // local
  glm::vec3 forward;
  bool orthographic;
  ModelSet models;  // of the scene

  float lodBias = 0;
};

// Around some of a patch's surfaces: their exact positions, and their view depths.
struct Slab {
  Box bounds;
  float nearDepth = 0;
  float farDepth = 0;
};

// One triangle, or none, for each pixel of a tile.
struct Patch {
  ivec2 corner{0};
  glm::vec2 offset{0};  // of the samples, from their pixels' centres
  const TileIds* ids = nullptr;
  int sample = 0;
  bool blended = false;
  // When set, each sample's pixel position before the offset, so that a patch can hold pixels from anywhere.
  const std::array<Plane, 2>* positions = nullptr;

  // Set by measurePatch(): around exactly the positions and depths that the G-buffer will hold.
  Box bounds;
  float nearDepth = 0;
  float farDepth = 0;
  // One box around a silhouette and what lies far behind it would be mostly air, so such a patch is also
  // measured in thin slabs. Empty for others.
  std::vector<Slab> slabs;
};

void measurePatch(const SurfaceView& view, Patch& patch);
// Those of measured patches, with one for each drawn patch that has none.
[[nodiscard]] std::vector<Slab> slabsOf(std::span<const Patch> patches);

// Leaves colours and normals as their formats store them, so call normalizeNormals() before lighting.
void fillGBuffer(const SurfaceView& view, const Patch& patch, GBufferTile& tile);
void normalizeNormals(const Formats& formats, GBufferTile& tile);

// What interpolation and filtering meet on their way to the G-buffer.
struct SurfaceDetails {
  Plane normalLength;  // of the interpolated vertex normals, before they are normalised again
  Plane tangentSign;   // w, as the mesh has it
  Plane mipLevel;      // the highest that any of the material's maps reads
};

void measureDetails(const SurfaceView& view, const Patch& patch, SurfaceDetails& details);

}  // namespace goldlight
