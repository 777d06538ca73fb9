#include "shadows/sample.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shadows/sample.cpp"
#include <hwy/foreach_target.h>

#include "shadows/lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// A vector of pixels, as a shadow sees them.
struct Receiver {
  Vec3s position;
  Vec3s faceNormal;  // turned toward the light
  ToLight toLight;
  Floats depth;  // from the camera; a sun's alone
  Mask wanted;
};

HWY_INLINE Receiver receiverAt(const ShadowLookup& lookup, const GBufferTile& tile, int i, bool facingOnly) {
  Receiver r;
  r.position = load(tile.exactPosition, i);
  r.toLight = toLightFrom(lookup, r.position);
  r.faceNormal = turnedToward(load(tile.faceNormal, i), r.toLight.direction);
  r.depth = lookup.sun ? viewDepth(lookup, r.position) : Floats(0);
  r.wanted = isDrawn(tile, i) & ((lookup.sun ? r.depth : r.toLight.distance) <= lookup.far);
  if (facingOnly) r.wanted = r.wanted & (dot(load(tile.normal, i), r.toLight.direction) > -1e-4F);
  return r;
}

// How far the lookup moves for each metre of texel: out of the surface by as much as the filter's reach dips
// into it, and toward the light.
HWY_INLINE Vec3s biasPerTexel(const Receiver& r, float normalBias, float depthBias) {
  const Floats sinAngle = length(cross(r.faceNormal, r.toLight.direction));
  return r.faceNormal * (sinAngle * normalBias) + r.toLight.direction * depthBias;
}

constexpr int kVectors = kTilePixels / kLanes;

// A tile's lookups, a step at a time for all its vectors: each step is a long chain that waits on a root or
// on memory, and short loops let those of several vectors overlap.
template <int kTaps>
class MapSampler {
 public:
  HWY_INLINE MapSampler(const ShadowLookup& lookup, ShadowTile& result) : lookup_(lookup), result_(result) {}

  HWY_INLINE void run(const GBufferTile& tile, bool facingOnly) {
    uint32_t maps = place(tile, facingOnly);
    for (; maps != 0; maps &= maps - 1) {
      const int map = std::countr_zero(maps);
      if (lookup_.maps[map].texels != nullptr) read(map);
    }
  }

 private:
  struct Lookups {
    Vec3s position;
    Vec3s bias;   // a sun's, per metre of texel; a local light's is in the position
    Floats fade;  // into the next split
    int index;
  };

  // Returns a bit for each map that is read.
  HWY_INLINE uint32_t place(const GBufferTile& tile, bool facingOnly) {
    const auto normalBias = static_cast<float>(lookup_.settings.normalBias * filterReach(lookup_.settings));
    const auto depthBias = static_cast<float>(lookup_.settings.depthBias);
    Floats first = kVectors * kLanes, last = 0;
    for (int i = 0; i < kTilePixels; i += kLanes) {
      const Receiver r = receiverAt(lookup_, tile, i, facingOnly);
      store(1, result_.visibility, i);
      store(0, result_.map, i);
      if (!any(r.wanted)) continue;
      Lookups& next = lookups_[count_++];
      next.index = i;
      const Vec3s bias = biasPerTexel(r, normalBias, depthBias);
      const Floats map =
          select(r.wanted, lookup_.sun ? placeInSplits(r, bias, next) : placeInLocalMaps(r, bias, next), 0);
      store(map, result_.map, i);
      first = min(first, select(r.wanted, map, first));
      last = max(last, map + select(next.fade > 0, 1, 0));
    }
    if (count_ == 0) return 0;
    return (1U << static_cast<int>(largestLane(last))) - (1U << static_cast<int>(smallestLane(first) - 1));
  }

  // Both return the map, from 1.
  HWY_INLINE Floats placeInSplits(const Receiver& r, Vec3s bias, Lookups& next) const {
    Floats map = 1;
    next.position = r.position;
    next.bias = bias;
    next.fade = 0;
    for (size_t split = 0; split + 1 < lookup_.maps.size(); ++split) {
      const ShadowLookup::Map& bounds = lookup_.maps[split];
      map += select(r.depth > bounds.splitEnd, 1, 0);
      if (bounds.blendStart == bounds.splitEnd) continue;
      const Mask fading = r.wanted & (r.depth > bounds.blendStart) & (r.depth <= bounds.splitEnd);
      next.fade =
          select(fading, (r.depth - bounds.blendStart) / (bounds.splitEnd - bounds.blendStart), next.fade);
    }
    return map;
  }

  HWY_INLINE Floats placeInLocalMaps(const Receiver& r, Vec3s bias, Lookups& next) const {
    next.position = r.position + bias * (depthInLocalMap(lookup_, r.position) * lookup_.maps[0].texel);
    next.fade = 0;
    if (lookup_.maps.size() == 1) return 1;
    return toFloats(cubeFace(next.position - Vec3s{lookup_.position}) + 1);
  }

  HWY_INLINE void read(int index) {
    const ShadowLookup::Map& map = lookup_.maps[index];
    std::array<FilterTaps, kVectors> taps;
    std::array<const Lookups*, kVectors> owners;
    int found = 0;
    for (int k = 0; k < count_; ++k) {
      const Lookups& next = lookups_[k];
      const Floats own = load(result_.map, next.index);
      const Mask lanes = (own == index + 1) | ((own == index) & (next.fade > 0));
      if (!any(lanes)) continue;
      const Vec3s position = lookup_.sun ? next.position + next.bias * map.texel : next.position;
      if (findFilterTaps<kTaps>(map, pointInMap(lookup_, map, position), lanes, taps[found]))
        owners[found++] = &next;
    }
    for (int k = 0; k < found; ++k) {
      const int i = owners[k]->index;
      const Floats here = filterMap<kTaps>(map, taps[k]), before = load(result_.visibility, i);
      const Floats blended = select(load(result_.map, i) == index, mix(before, here, owners[k]->fade), here);
      store(select(taps[k].inside, blended, before), result_.visibility, i);
    }
  }

  std::array<Lookups, kVectors> lookups_;
  int count_ = 0;
  const ShadowLookup& lookup_;
  ShadowTile& result_;
};

template <int kTaps>
HWY_NOINLINE void sampleMaps(const ShadowLookup& lookup, const GBufferTile& tile, bool facingOnly,
                             ShadowTile& result) {
  MapSampler<kTaps>(lookup, result).run(tile, facingOnly);
}

// Embree's hits are as exact as the coordinates of the ray and of the triangle allow. `extent` is the
// latter's.
HWY_INLINE void aimRays(const ShadowLookup& lookup, const Receiver& r, float extent, RayPacket& rays,
                        int first) {
  const Floats lift = 0x1p-16F * max(largest(abs(r.position)), 1) + 0x1p-21F * extent;
  const Vec3s origin = r.position + r.faceNormal * lift;
  const ToLight toLight = toLightFrom(lookup, origin);
  const Floats length = select(r.wanted, toLight.distance - (lookup.sun ? 0 : lookup.settings.near), 0);
  for (const auto& [from, to] :
       {std::pair(origin, &rays.origin), std::pair(toLight.direction, &rays.direction)}) {
    store(from.x, &(*to)[0][first]);
    store(from.y, &(*to)[1][first]);
    store(from.z, &(*to)[2][first]);
  }
  store(length, &rays.length[first]);
  rays.active |= bitsOf(length > 0) << first;
}

// The largest local coordinate of any object in a block.
float extentOfBlock(const DrawList& list, const Patch& patch, int first) {
  float extent = 0;
  DrawCursor draws(list);
  for (int i = first; i < first + kBlockPixels; ++i) {
    const int32_t id = (*patch.ids)[i];
    if (id != kNoTriangle) extent = std::max(extent, draws.at(id).extent);
  }
  return extent;
}

RayPacket aimBlockKernel(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, int first,
                         bool facingOnly) {
  RayPacket rays;
  const float extent = extentOfBlock(*lookup.list, patch, first);
  for (int i = 0; i < kBlockPixels; i += kLanes)
    aimRays(lookup, receiverAt(lookup, tile, first + i, facingOnly), extent, rays, i);
  return rays;
}

float texelKernel(const ShadowLookup& lookup, size_t map, glm::vec3 position) {
  return lookup.maps[map].texel * (lookup.sun ? 1 : firstLane(depthInLocalMap(lookup, Vec3s(position))));
}

int cubeFaceKernel(glm::vec3 direction) {
  return static_cast<int>(firstLane(toFloats(cubeFace(Vec3s(direction)))));
}

void sampleKernel(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, bool facingOnly,
                  ShadowTile& result) {
  if (lookup.settings.method == ShadowMethod::kMap) {
    if (lookup.settings.filter == 1) return sampleMaps<1>(lookup, tile, facingOnly, result);
    if (lookup.settings.filter == 3) return sampleMaps<3>(lookup, tile, facingOnly, result);
    return sampleMaps<5>(lookup, tile, facingOnly, result);
  }
  for (int first = 0; first < kTilePixels; first += kBlockPixels) {
    const uint32_t occluded = lookup.rays->occluded(aimBlockKernel(lookup, patch, tile, first, facingOnly));
    for (int i = 0; i < kBlockPixels; i += kLanes) {
      store(select(maskOf(occluded >> i), 0, 1), result.visibility, first + i);
      store(0, result.map, first + i);
    }
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(sampleKernel);
HWY_EXPORT(texelKernel);
HWY_EXPORT(cubeFaceKernel);
HWY_EXPORT(aimBlockKernel);

ShadowLookup::ShadowLookup(const LightShadow& shadow, const Light& light, const SurfaceView& view,
                           const RayScene* rayScene)
    : settings(*light.shadow),
      rays(rayScene),
      list(view.list),
      sun(light.type == LightType::kSun),
      position(light.position - list->origin),
      toSun(-light.direction()),
      eye(view.eye),
      forward(view.forward) {
  // Rays have no texels to run out of, so a sun's reach every pixel.
  const double sunFar = shadow.maps.empty() ? kInfinity : shadow.maps.back().view.splitEnd;
  far = static_cast<float>(sun ? sunFar : std::min(settings.far, light.range));
  const ivec2 size(settings.size);
  for (const ShadowMap& map : shadow.maps) {
    maps.push_back({map.texels, fromLocal(pixelMatrix(map.view.camera, size), list->origin), map.corner,
                    glm::min(map.corner + map.extent, size), map.rowLength(),
                    static_cast<float>(map.view.texel), static_cast<float>(map.view.splitEnd),
                    static_cast<float>(map.view.blendStart)});
  }
}

void sampleShadow(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, bool facingOnly,
                  ShadowTile& result) {
  HWY_DYNAMIC_DISPATCH(sampleKernel)(lookup, patch, tile, facingOnly, result);
}

float texelAt(const ShadowLookup& lookup, size_t map, glm::vec3 position) {
  return HWY_DYNAMIC_DISPATCH(texelKernel)(lookup, map, position);
}

int cubeFaceOf(glm::vec3 direction) { return HWY_DYNAMIC_DISPATCH(cubeFaceKernel)(direction); }

ShadowRay shadowRay(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, int index) {
  const int i = index % kBlockPixels;
  const RayPacket rays = HWY_DYNAMIC_DISPATCH(aimBlockKernel)(lookup, patch, tile, index - i, false);
  return {{rays.origin[0][i], rays.origin[1][i], rays.origin[2][i]},
          {rays.direction[0][i], rays.direction[1][i], rays.direction[2][i]},
          rays.length[i]};
}

}  // namespace goldlight
#endif
