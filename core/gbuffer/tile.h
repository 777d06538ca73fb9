// The G-buffer, 16 x 16 pixels at a time. A whole one is never stored: a tile is lit while it is in the
// cache.
#pragma once

#include <array>
#include <cstdint>

#include "core/raster/bins.h"

namespace goldlight {

inline constexpr int kTileSize = 16;
inline constexpr int kTileBlocks = kTileSize / kBlockSize;
inline constexpr int kTilePixels = kTileSize * kTileSize;

[[nodiscard]] inline ivec2 tileCount(ivec2 size) { return (size + kTileSize - 1) / kTileSize; }

// One value for each pixel of a tile, in blocks.
template <class T>
struct alignas(64) TileOf : std::array<T, kTilePixels> {
  // Planes that lay a power of two apart would crowd into a few sets of the cache.
  std::array<char, 64> spacer;
};

using Plane = TileOf<float>;
using Planes3 = std::array<Plane, 3>;
using TileIds = TileOf<int32_t>;

[[nodiscard]] constexpr int indexInTile(int x, int y) { return indexInBlocks(x, y, kTileBlocks); }

[[nodiscard]] inline ivec2 pixelInTile(int index) { return pixelInBlocks(index, kTileBlocks); }

[[nodiscard]] inline dvec3 valueAt(const Planes3& planes, int index) {
  return {planes[0][index], planes[1][index], planes[2][index]};
}

// Between a tile and the part of an image of `size` that it covers. Outside the image the tile gets 0.
void copyToImage(const Plane& plane, ivec2 corner, ivec2 size, float* image);
void copyFromImage(const float* image, ivec2 corner, ivec2 size, Plane& plane);

// What GBufferTile::model holds for a shading model.
[[nodiscard]] constexpr int modelCode(ShadingModel model) { return static_cast<int>(model) + 1; }

class ModelSet {
 public:
  void add(ShadingModel model) { bits_ |= bitOf(model); }
  [[nodiscard]] bool has(ShadingModel model) const { return (bits_ & bitOf(model)) != 0; }
  [[nodiscard]] bool empty() const { return bits_ == 0; }
  [[nodiscard]] bool hasOnly(ShadingModel model) const { return bits_ == bitOf(model); }

 private:
  static uint32_t bitOf(ShadingModel model) { return 1U << static_cast<int>(model); }

  uint32_t bits_ = 0;
};

// Every plane is 0 where nothing is drawn. Positions are local (see DrawList::origin).
struct GBufferTile {
  Plane model;
  Planes3 position;       // as lighting sees it: rebuilt from depth, under a narrow depth format
  Planes3 exactPosition;  // for shadow lookups
  Plane depth;
  Planes3 toEye;
  Planes3 normal;
  Planes3 faceNormal;  // of the triangle's front
  Planes3 baseColor;
  Plane alpha;
  Plane roughness;
  Plane geometricRoughness;  // 0 unless that convention is on
  Plane metallic;
  Plane occlusion;
  Planes3 emissive;

  // Filled only when the scene has a material that reads them.
  Planes3 specular;
  Plane shininess;
  Plane f0;
  Plane thickness;

  ModelSet models;
};

}  // namespace goldlight
