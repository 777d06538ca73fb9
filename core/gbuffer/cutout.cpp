#include "core/gbuffer/cutout.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/gbuffer/cutout.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/interpolation-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

uint32_t solidHitsKernel(const Draw& draw, const SurfaceHits& hits) {
  uint32_t solid = 0;
  for (int first = 0; first < hits.count; first += kLanes) {
    CornerIndices corners;
    findCorners(*draw.mesh, load(&hits.triangle[first]), corners);
    AlphaSource source;
    source.read(draw,
                [&](VertexOffset offset) HWY_ATTR { return gatherCorners(*draw.mesh, corners, offset); });
    const Floats alpha =
        source.at(draw, {load(&hits.second[first]), load(&hits.third[first])}, 0).read(draw.material->alpha);
    solid |= bitsOf(alpha >= draw.material->source->alphaCutoff) << first;
  }
  return solid;
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(solidHitsKernel);

uint32_t solidHits(const Draw& draw, const SurfaceHits& hits) {
  return HWY_DYNAMIC_DISPATCH(solidHitsKernel)(draw, hits);
}

}  // namespace goldlight
#endif
