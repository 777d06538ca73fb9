// Sorts a view's packets of triangles into square bins of pixels. Memory grows with packets, not triangles.
#pragma once

#include <limits>
#include <span>
#include <vector>

#include "core/raster/draw_list.h"

namespace goldlight {

inline constexpr int kBlockSize = 4;  // a block's 16 pixels lie together, row by row
inline constexpr int kBlockPixels = kBlockSize * kBlockSize;
inline constexpr int kBinSize = 64;  // a bin's blocks lie row by row
inline constexpr int kBinBlocks = kBinSize / kBlockSize;
inline constexpr int kBinPixels = kBinSize * kBinSize;

// Between a pixel and its place in a square that is `across` blocks wide.
[[nodiscard]] constexpr int indexInBlocks(int x, int y, int across) {
  return (y / kBlockSize * across + x / kBlockSize) * kBlockPixels + y % kBlockSize * kBlockSize +
         x % kBlockSize;
}
[[nodiscard]] inline ivec2 pixelInBlocks(int index, int across) {
  const int block = index / kBlockPixels;
  return ivec2(block % across, block / across) * kBlockSize +
         ivec2(index % kBlockSize, index % kBlockPixels / kBlockSize);
}

[[nodiscard]] inline ivec2 binCount(ivec2 size) { return (size + kBinSize - 1) / kBinSize; }

// What the rasterizer interpolates in place of a view depth: it is linear across the screen, and greater
// toward the eye.
template <class T>
[[nodiscard]] T closenessOf(T depth, bool orthographic) {
  return orthographic ? -depth : 1 / depth;
}

inline constexpr int kCellSize = 16;  // a bin's cells lie row by row
inline constexpr int kBinCells = kBinSize / kCellSize;
inline constexpr float kUnwanted = -std::numeric_limits<float>::infinity();

// The greatest view depth that matters in each cell of a bin, and in any of them.
struct BinDepths {
  explicit BinDepths(float everywhere = kUnwanted) : deepest(everywhere) { cells.fill(everywhere); }

  [[nodiscard]] bool wanted() const { return deepest != kUnwanted; }

  std::array<float, kBinCells * kBinCells> cells;
  float deepest;
};

enum class Subject {
  kOpaque,   // back faces are culled, unless double-sided
  kBlended,  // likewise
  kCasters,  // both faces, and cut-outs at their first level
};

struct RasterView {
  Camera camera;
  ivec2 size{0};
  Subject subject = Subject::kOpaque;
  double nearDistance = 0;  // leaves out what is this near a perspective camera, whose projection is centred
  float lodBias = 0;        // for cut-outs
  float cutoffShift = 0;    // added to each alpha cutoff
  std::span<const BinDepths> binDepths;  // empty, or one for each bin
};

struct ViewDraw {
  const Draw* draw = nullptr;
  glm::mat4x3 toPixels;
  int keptArea = 0;  // the sign of the screen area of the triangles that are not culled; 0 keeps both
};

struct BinEntry {
  float closeness;  // no part of the packet has more
  uint32_t draw;    // in Bins::draws
  uint32_t packet;
  uint8_t left, top, right, bottom;  // blocks of the bin, inclusive
};

// The list must outlive it.
struct Bins {
  Bins(const DrawList& list, const RasterView& rasterView);

  [[nodiscard]] size_t size() const { return starts.size() - 1; }
  [[nodiscard]] bool empty(size_t bin) const { return starts[bin] == starts[bin + 1]; }
  [[nodiscard]] ivec2 corner(size_t bin) const { return ivec2(bin % count.x, bin / count.x) * kBinSize; }

  RasterView view;
  dmat4 worldToPixels;
  ivec2 count;
  std::vector<ViewDraw> draws;
  std::vector<size_t> starts;  // of each bin's entries, and the end of the last
  Buffer<BinEntry> entries;
};

}  // namespace goldlight
