// Walks the blocks of a triangle that is set up, and hands their pixels to a target.
#if defined(GOLDLIGHT_FILL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_FILL_INL_H
#undef GOLDLIGHT_FILL_INL_H
#else
#define GOLDLIGHT_FILL_INL_H
#endif

#include <bit>

#include "core/raster/setup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

using BinTriangle = TriangleSetup<int32_t, float>;

inline constexpr int kVectorsPerBlock = kBlockPixels / kLanes;

// Where in its block each lane of the block's nth vector lies.
HWY_INLINE Ints columnsInBlock(int vector) { return (laneIndices() + vector * kLanes) & (kBlockSize - 1); }
HWY_INLINE Ints rowsInBlock(int vector) { return shiftRight<2>(laneIndices() + vector * kLanes); }

// How far from a centred perspective camera the fragment at pixel position (x, y) is.
HWY_INLINE Floats distanceAt(const Camera& camera, ivec2 size, Floats x, Floats y, Floats closeness) {
  const double perPixel = 2 * camera.halfHeight / size.y;
  return sqrt(1 + square((x - size.x / 2.0) * perPixel) + square((y - size.y / 2.0) * perPixel)) / closeness;
}

struct BlockRun {
  int first, last;  // counted from the triangle's first block
};

// The blocks of a row that no edge rules out. A triangle is convex, so they are one run.
HWY_INLINE BlockRun blocksInRow(const BinTriangle& t, int row, int columns) {
  uint32_t bits = 0;
  for (int first = 0; first < kBinBlocks; first += kLanes) {
    Ints signs(0);
    for (const Linear<int32_t>& edge : t.edges) {
      const int32_t bestCorner = (kBlockSize - 1) * (std::max(edge.across, 0) + std::max(edge.down, 0));
      signs = signs | ((laneIndices() + first) * (edge.across * kBlockSize) +
                       (edge.value + edge.down * row * kBlockSize + bestCorner));
    }
    bits |= bitsOf(signs > -1) << first;
  }
  bits &= (1U << columns) - 1;
  return {std::countr_zero(bits), static_cast<int>(std::bit_width(bits)) - 1};
}

// Calls target.put(index in the bin, covered, closeness) for each vector of each block that may be covered.
// Closeness is computed from a pixel's place alone, so that the width of a vector changes no bit.
template <class Target>
HWY_INLINE void fillTriangle(const BinTriangle& t, Target& target) {
  constexpr int kNarrow = 3;  // up to this many blocks, trying each costs less than finding the run
  std::array<std::array<Ints, 3>, kVectorsPerBlock> edges;
  std::array<Floats, kVectorsPerBlock> closeness;
  for (int v = 0; v < kVectorsPerBlock; ++v) {
    const Ints x = columnsInBlock(v), y = rowsInBlock(v);
    for (int k = 0; k < 3; ++k) edges[v][k] = x * t.edges[k].across + y * t.edges[k].down + t.edges[k].value;
    closeness[v] = toFloats(x) * t.closeness.across + toFloats(y) * t.closeness.down + t.closeness.value;
  }
  const int columns = t.blocks.right - t.blocks.left + 1;
  for (int row = 0; row <= t.blocks.bottom - t.blocks.top; ++row) {
    const BlockRun run = columns <= kNarrow ? BlockRun{0, columns - 1} : blocksInRow(t, row, columns);
    if (run.first > run.last) continue;
    std::array<Ints, 3> shift;
    for (int k = 0; k < 3; ++k)
      shift[k] = Ints((t.edges[k].across * run.first + t.edges[k].down * row) * kBlockSize);
    const Floats rowCloseness = t.closeness.down * static_cast<float>(row * kBlockSize);
    Floats x = run.first * kBlockSize;
    int index = ((t.blocks.top + row) * kBinBlocks + t.blocks.left + run.first) * kBlockPixels;
    for (int column = run.first; column <= run.last; ++column, index += kBlockPixels) {
      const Floats blockCloseness = x * t.closeness.across + rowCloseness;
      for (int v = 0; v < kVectorsPerBlock; ++v) {
        const Ints signs = (edges[v][0] + shift[0]) | (edges[v][1] + shift[1]) | (edges[v][2] + shift[2]);
        target.put(index + v * kLanes, signs > -1, closeness[v] + blockCloseness);
      }
      for (int k = 0; k < 3; ++k) shift[k] = shift[k] + t.edges[k].across * kBlockSize;
      x += kBlockSize;
    }
  }
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
