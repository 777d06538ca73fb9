// Draws one bin by Direct3D 11's rules: vertices snapped to 1/256 pixel, the top-left rule, clipping and
// cut-outs. Of two fragments at one depth the earlier triangle's wins, so the order of drawing never shows.
// Does not interpolate attributes: see core/gbuffer/surfaces.h.
#pragma once

#include <array>
#include <vector>

#include "core/raster/bins.h"

namespace goldlight {

// A bin's pixels, in blocks. Those past the view's edge hold nothing useful.
template <class T>
struct alignas(64) BinPlane : std::array<T, kBinPixels> {};

[[nodiscard]] constexpr int indexInBin(int x, int y) { return indexInBlocks(x, y, kBinBlocks); }

[[nodiscard]] inline ivec2 pixelInBin(int index) { return pixelInBlocks(index, kBinBlocks); }

// Where nothing is drawn, `closeness` is that of the far plane or the cell's depth, and `ids` has
// kNoTriangle. Each bin may be drawn by another thread.
void drawBin(const Bins& bins, size_t bin, BinPlane<float>& closeness);
void drawBin(const Bins& bins, size_t bin, BinPlane<float>& closeness, BinPlane<int32_t>& ids);

struct Fragment {
  int32_t index;  // in the bin
  float closeness;
  int32_t id;
};

// Doubles their room. Throws Error if every thread could not do so within the memory limit.
void growFragments(std::vector<Fragment>& fragments);

// Every fragment that is at least as close as `farthest`, in no useful order. Throws Error for too many.
[[nodiscard]] std::vector<Fragment> collectFragments(const Bins& bins, size_t bin,
                                                     const BinPlane<float>& farthest);

}  // namespace goldlight
