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
  Receiver r{.position = load(tile.exactPosition, i)};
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

struct Sampled {
  Floats visibility, map;
};

template <int kTaps>
HWY_INLINE Floats readMap(const ShadowLookup& lookup, size_t index, Vec3s position) {
  const ShadowLookup::Map& map = lookup.maps[index];
  return map.texels == nullptr ? Floats(1) : filterMap<kTaps>(map, pointInMap(lookup, map, position));
}

template <int kTaps>
HWY_INLINE Sampled sampleSplits(const ShadowLookup& lookup, const Receiver& r, Vec3s bias) {
  Sampled result{1, 0};
  Mask remaining = r.wanted;
  Mask fading = everyLane(false);
  Floats fade = 0;
  for (size_t split = 0; split < lookup.maps.size() && any(remaining | fading); ++split) {
    const ShadowLookup::Map& map = lookup.maps[split];
    const Mask here = remaining & (r.depth <= map.splitEnd);
    if (!any(here | fading)) continue;
    const Floats visibility = readMap<kTaps>(lookup, split, r.position + bias * map.texel);
    result.visibility =
        select(here, visibility, select(fading, mix(result.visibility, visibility, fade), result.visibility));
    result.map = select(here, static_cast<float>(split + 1), result.map);
    remaining = remaining & !here;
    fading = here & (r.depth > map.blendStart);
    if (any(fading)) fade = (r.depth - map.blendStart) / (map.splitEnd - map.blendStart);
  }
  return result;
}

template <int kTaps>
HWY_INLINE Sampled sampleLocalMaps(const ShadowLookup& lookup, const Receiver& r, Vec3s bias) {
  const Vec3s position = r.position + bias * (depthInLocalMap(lookup, r.position) * lookup.maps[0].texel);
  const Ints faces = lookup.maps.size() == 1 ? Ints(0) : cubeFace(position - Vec3s(lookup.position));
  Sampled result{1, select(r.wanted, toFloats(faces + 1), 0)};
  for (Mask remaining = r.wanted; any(remaining);) {
    const int face = lanesOf(faces)[std::countr_zero(bitsOf(remaining))];
    const Mask here = remaining & (faces == face);
    result.visibility = select(here, readMap<kTaps>(lookup, face, position), result.visibility);
    remaining = remaining & !here;
  }
  return result;
}

template <int kTaps>
void sampleMaps(const ShadowLookup& lookup, const GBufferTile& tile, bool facingOnly, ShadowTile& result) {
  const auto normalBias = static_cast<float>(lookup.settings.normalBias * filterReach(lookup.settings));
  const auto depthBias = static_cast<float>(lookup.settings.depthBias);
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Receiver r = receiverAt(lookup, tile, i, facingOnly);
    Sampled sampled{1, 0};
    if (any(r.wanted)) {
      const Vec3s bias = biasPerTexel(r, normalBias, depthBias);
      sampled = lookup.sun ? sampleSplits<kTaps>(lookup, r, bias) : sampleLocalMaps<kTaps>(lookup, r, bias);
    }
    store(sampled.visibility, result.visibility, i);
    store(sampled.map, result.map, i);
  }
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
  const Draw* draw = nullptr;
  for (int i = first; i < first + kBlockPixels; ++i) {
    const int32_t id = (*patch.ids)[i];
    if (id == kNoTriangle || (draw != nullptr && draw->holds(id))) continue;
    draw = &list.drawOf(id);
    extent = std::max(extent, draw->extent);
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

ShadowRay shadowRay(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, int index) {
  const int i = index % kBlockPixels;
  const RayPacket rays = HWY_DYNAMIC_DISPATCH(aimBlockKernel)(lookup, patch, tile, index - i, false);
  return {{rays.origin[0][i], rays.origin[1][i], rays.origin[2][i]},
          {rays.direction[0][i], rays.direction[1][i], rays.direction[2][i]},
          rays.length[i]};
}

}  // namespace goldlight
#endif
