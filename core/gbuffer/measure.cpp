// What is measured of a patch without filling its G-buffer.
#include "core/gbuffer/surfaces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/gbuffer/measure.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/geometry-inl.h"
#include "core/gbuffer/visit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

constexpr float kNoDepth = std::numeric_limits<float>::infinity();

class Extents {
 public:
  // Written out, since g++ compiles an implicit one for no target.
  HWY_INLINE Extents() : low_(Floats(kNoDepth)), high_(Floats(-kNoDepth)), near_(kNoDepth), far_(-kNoDepth) {}

  HWY_INLINE void include(Mask lanes, Vec3s position, Floats depth) {
    low_ = select(lanes, min(position, low_), low_);
    high_ = select(lanes, max(position, high_), high_);
    near_ = select(lanes, min(depth, near_), near_);
    far_ = select(lanes, max(depth, far_), far_);
  }

  [[nodiscard]] HWY_INLINE Slab slab() const {
    return {{{smallestLane(low_.x), smallestLane(low_.y), smallestLane(low_.z)},
             {largestLane(high_.x), largestLane(high_.y), largestLane(high_.z)}},
            smallestLane(near_),
            largestLane(far_)};
  }

 private:
  Vec3s low_, high_;
  Floats near_, far_;
};

class PatchMeasurer {
 public:
  HWY_INLINE explicit PatchMeasurer(const SurfaceView& view) : view_(view) {}

  HWY_INLINE void nothing(int index) {
    store(Vec3s(0), positions_, index);
    store(kNoDepth, depths_, index);
  }

  HWY_INLINE void draw(const Visit& visit) {
    if (visit.newTriangles) geometry_.read(view_, *visit.draw, visit.ids);
    const SurfacePoint point = geometry_.pointAt(view_, visit.x, visit.y);
    const int i = visit.index;
    store(visit.firstOfIndex ? point.position : select(visit.lanes, point.position, load(positions_, i)),
          positions_, i);
    store(select(visit.lanes, point.depth, visit.firstOfIndex ? Floats(kNoDepth) : load(depths_, i)), depths_,
          i);
    extents_.include(visit.lanes, point.position, point.depth);
    if (view_.list->scene->formats.depth == DepthFormat::kF32) return;
    const StoredPoint rebuilt = rebuiltFromDepth(view_, point);
    extents_.include(visit.lanes, rebuilt.position, rebuilt.depth);
  }

  HWY_INLINE void finish(Patch& patch) const {
    const Slab whole = extents_.slab();
    patch.bounds = whole.bounds;
    patch.nearDepth = whole.nearDepth;
    patch.farDepth = whole.farDepth;
    patch.slabs.clear();
    if (whole.farDepth > endOfSlab(whole.nearDepth)) cutIntoSlabs(whole.nearDepth, patch.slabs);
  }

 private:
  [[nodiscard]] HWY_INLINE float endOfSlab(float start) const {
    const Camera& camera = view_.list->scene->camera;
    return start + static_cast<float>(camera.orthographic ? camera.halfHeight / 8 : std::abs(start) / 16);
  }

  // Each slab starts at the nearest surface that is left.
  HWY_NOINLINE void cutIntoSlabs(float start, std::vector<Slab>& slabs) const {
    constexpr size_t kMostSlabs = 16;
    while (start < kNoDepth) {
      const float end = slabs.size() + 1 < kMostSlabs ? endOfSlab(start) : std::numeric_limits<float>::max();
      Extents extents;
      Floats next = kNoDepth;
      for (int i = 0; i < kTilePixels; i += kLanes) {
        const Floats depth = load(depths_, i);
        extents.include((depth >= start) & (depth <= end), load(positions_, i), depth);
        next = min(select(depth > end, depth, kNoDepth), next);
      }
      slabs.push_back(extents.slab());
      start = smallestLane(next);
    }
  }

  Planes3 positions_;
  Plane depths_;
  const SurfaceView& view_;
  TriangleGeometry geometry_;
  Extents extents_;
};

class DetailMeasurer {
 public:
  HWY_INLINE DetailMeasurer(const SurfaceView& view, SurfaceDetails& details)
      : view_(view), details_(details) {}

  HWY_INLINE void nothing(int /*index*/) {}

  HWY_INLINE void draw(const Visit& visit) {
    const BoundMaterial& material = *visit.draw->material;
    if (visit.newTriangles) {
      geometry_.read(view_, *visit.draw, visit.ids);
      frames_.read(view_.list->scene->conventions, *visit.draw, geometry_);
      uvs_ = uvSets(*visit.draw, geometry_, frames_);
      sign_ = gatherCorners(*visit.draw->mesh, geometry_.corners, kTangent).corner[0][3];
    }
    const PixelWeights weights = geometry_.pointAt(view_, visit.x, visit.y).weights;
    Floats level = 0;
    for (const auto slot : kBoundMaps) {
      const BoundMap& map = material.*slot;
      if (!map || map.sampler.mips == MipFilter::kNone) continue;
      const auto last = static_cast<float>(map.chain->levels.size() - 1);
      level = max(level, min(levelOfDetail(map, uvs_[map.uvSet].footprint(weights), 0), last));
    }
    const auto put = [&](Floats value, Plane& plane) HWY_ATTR {
      store(select(visit.lanes, value, load(plane, visit.index)), plane, visit.index);
    };
    put(length(frames_.interpolatedNormal(weights.center)), details_.normalLength);
    put(sign_, details_.tangentSign);
    put(level, details_.mipLevel);
  }

 private:
  const SurfaceView& view_;
  SurfaceDetails& details_;
  TriangleGeometry geometry_;
  TriangleFrames frames_;
  std::array<VaryingUv, 2> uvs_;
  Floats sign_;
};

void measureKernel(const SurfaceView& view, Patch& patch) {
  PatchMeasurer measurer(view);
  visitDraws(view, patch, measurer);
  measurer.finish(patch);
}

void detailKernel(const SurfaceView& view, const Patch& patch, SurfaceDetails& details) {
  details = {};
  DetailMeasurer measurer(view, details);
  visitDraws(view, patch, measurer);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(measureKernel);
HWY_EXPORT(detailKernel);

void measurePatch(const SurfaceView& view, Patch& patch) { HWY_DYNAMIC_DISPATCH(measureKernel)(view, patch); }

std::vector<Slab> slabsOf(std::span<const Patch> patches) {
  std::vector<Slab> slabs;
  slabs.reserve(2 * patches.size());
  for (const Patch& patch : patches) {
    slabs.insert(slabs.end(), patch.slabs.begin(), patch.slabs.end());
    if (patch.slabs.empty() && !patch.bounds.empty())
      slabs.push_back({patch.bounds, patch.nearDepth, patch.farDepth});
  }
  return slabs;
}

void measureDetails(const SurfaceView& view, const Patch& patch, SurfaceDetails& details) {
  HWY_DYNAMIC_DISPATCH(detailKernel)(view, patch, details);
}

}  // namespace goldlight
#endif
