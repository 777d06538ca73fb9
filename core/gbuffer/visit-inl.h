// Walks a patch's vectors of pixels, a draw at a time.
#if defined(GOLDLIGHT_VISIT_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_VISIT_INL_H
#undef GOLDLIGHT_VISIT_INL_H
#else
#define GOLDLIGHT_VISIT_INL_H
#endif

#include "core/gbuffer/surfaces.h"
#include "core/gbuffer/tile-inl.h"
#include "core/raster/fill-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// The lanes of one vector of a tile that show one draw.
struct Visit {
  const Draw* draw;
  int index;
  Mask lanes;
  Ints ids;           // the other lanes borrow one of the draw's
  Floats x, y;        // pixel positions
  bool firstOfIndex;  // no other draw has been visited in this vector
  bool newTriangles;  // false while neighbouring vectors show the same ones, as on large triangles
};

HWY_INLINE std::array<Floats, 2> samplePositions(const Patch& patch, int i) {
  if (patch.positions != nullptr)
    return {load((*patch.positions)[0], i) + patch.offset.x, load((*patch.positions)[1], i) + patch.offset.y};
  const int vector = i % kBlockPixels / kLanes;
  const ivec2 block = patch.corner + pixelInTile(i - i % kBlockPixels);
  return {toFloats(columnsInBlock(vector) + block.x) + (0.5F + patch.offset.x),
          toFloats(rowsInBlock(vector) + block.y) + (0.5F + patch.offset.y)};
}

// Calls visitor.draw(Visit) for each draw in each vector, and visitor.nothing(index) for vectors with none.
template <class Visitor>
HWY_INLINE void visitDraws(const SurfaceView& view, const Patch& patch, Visitor& visitor) {
  DrawCursor draws(*view.list);
  Ints lastIds(kNoTriangle);
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Ints ids = load(patch.ids->data() + i);
    Mask remaining = ids < kNoTriangle;
    if (!any(remaining)) {
      visitor.nothing(i);
      continue;
    }
    const auto [x, y] = samplePositions(patch, i);
    for (bool first = true; any(remaining); first = false) {
      const int32_t id = (*patch.ids)[i + std::countr_zero(bitsOf(remaining))];
      const Draw* draw = &draws.at(id);
      const Mask lanes = (ids > draw->firstId - 1) & (ids < draw->endId);
      const bool newTriangles = any(lanes & !(ids == lastIds));
      if (newTriangles) lastIds = select(lanes, ids, Ints(id));
      visitor.draw({draw, i, lanes, lastIds, x, y, first, newTriangles});
      remaining = remaining & !lanes;
    }
  }
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
