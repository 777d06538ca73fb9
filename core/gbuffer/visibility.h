// Which triangles each sample of each pixel shows. Does not interpolate or shade: see surfaces.h.
#pragma once

#include <atomic>

#include <span>
#include <vector>

#include "core/gbuffer/surfaces.h"
#include "core/raster/rasterizer.h"

namespace goldlight {

inline constexpr int kBinTiles = kBinSize / kTileSize;

// Direct3D's standard positions for 1, 4 or 16 samples, in pixels from the centre.
[[nodiscard]] std::vector<glm::vec2> sampleOffsets(int samples);

// The scene's camera, for samples at this offset from the pixels' centres.
[[nodiscard]] RasterView cameraView(const Scene& scene, glm::vec2 offset, Subject subject);

// The ids of the tile at `corner`, from its bin's. Pixels outside an image of `size` get none.
void extractTile(const BinPlane<int32_t>& bin, ivec2 corner, ivec2 size, TileIds& ids);

// Keeps its memory from frame to frame.
class Visibility {
 public:
  // With a `pixel`, only the tile that holds it is drawn. Throws Error once the layers of blended surfaces,
  // which no estimate can foresee, pass the memory limit.
  void draw(const SurfaceView& view, std::optional<ivec2> pixel = {});

  // All are measured. They run by bin, then by tile, then by sample; a sample's opaque patch is followed by
  // its blended ones from back to front.
  [[nodiscard]] std::span<const Patch> patches() const { return patches_; }
  [[nodiscard]] size_t binCount() const { return bins_.size(); }
  [[nodiscard]] std::span<const Patch> patchesOf(size_t bin) const {
    return patches().subspan(starts_[bin], starts_[bin + 1] - starts_[bin]);
  }

 private:
  struct Bin {
    std::vector<Patch> patches;
    std::vector<Buffer<TileIds>> blendedIds;
  };

  void drawSample(const SurfaceView& view, int sample, std::optional<ivec2> pixel);

  Buffer<TileIds> opaqueIds_;
  std::vector<Bin> bins_;
  std::atomic<size_t> blendedBytes_ = 0;
  std::vector<Patch> patches_;
  std::vector<size_t> starts_;
};

}  // namespace goldlight
