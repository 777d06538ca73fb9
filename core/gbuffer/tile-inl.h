// Lanes of a tile's planes.
#if defined(GOLDLIGHT_TILE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_TILE_INL_H
#undef GOLDLIGHT_TILE_INL_H
#else
#define GOLDLIGHT_TILE_INL_H
#endif

#include "core/gbuffer/tile.h"
#include "core/math/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

HWY_INLINE Floats load(const Plane& plane, int i) { return load(plane.data() + i); }
HWY_INLINE Vec3s load(const Planes3& planes, int i) {
  return {load(planes[0], i), load(planes[1], i), load(planes[2], i)};
}
HWY_INLINE void store(Floats value, Plane& plane, int i) { store(value, plane.data() + i); }
HWY_INLINE void store(Vec3s value, Planes3& planes, int i) {
  store(value.x, planes[0], i);
  store(value.y, planes[1], i);
  store(value.z, planes[2], i);
}

HWY_INLINE Mask isDrawn(const GBufferTile& tile, int i) { return load(tile.model, i) > 0; }
HWY_INLINE Mask hasModel(const GBufferTile& tile, int i, ShadingModel model) {
  return load(tile.model, i) == modelCode(model);
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
