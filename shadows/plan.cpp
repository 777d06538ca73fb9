#include <algorithm>
#include <cmath>

#include "core/parallel.h"
#include "shadows/shadow_map.h"

namespace goldlight {
namespace {

size_t binsIn(int size) { return static_cast<size_t>(binCount(ivec2(size)).x) * binCount(ivec2(size)).y; }

void cropToWantedBins(ShadowMap& map, int size) {
  const int across = binCount(ivec2(size)).x;
  ivec2 low(across), high(-1);
  for (int bin = 0; bin < across * across; ++bin) {
    if (!map.binDepths[bin].wanted()) continue;
    low = glm::min(low, {bin % across, bin / across});
    high = glm::max(high, {bin % across, bin / across});
  }
  if (high.x < 0) return;
  map.corner = low * kBinSize;
  map.extent = (high - low + 1) * kBinSize;
}

// Wants the cells that lookups inside the boxes may read, down to the depth of those lookups: a caster behind
// every receiver shadows none.
void wantBins(ShadowMap& map, const BoxArray& lookups, dvec3 origin, int size, double radius) {
  const Camera& camera = map.view.camera;
  constexpr float kEndless = std::numeric_limits<float>::max();
  std::vector<ScreenBox> boxes;
  projectBoxes(lookups, 0, lookups.size(),
               {fromLocal(pixelMatrix(camera, ivec2(size)), origin), camera.orthographic,
                camera.orthographic ? -kEndless : 0, kEndless, ivec2(size), static_cast<float>(radius + 1)},
               boxes);
  const int across = binCount(ivec2(size)).x;
  const int cellsAcross = across * kBinCells;
  std::vector<float> cells(static_cast<size_t>(cellsAcross) * cellsAcross, kUnwanted);
  for (const ScreenBox& box : boxes) {
    // In a perspective map, equal depths are unequal distances at neighbouring taps.
    const double depth = camera.orthographic ? box.farDepth + map.view.texel
                                             : std::max<double>(box.farDepth, camera.near) *
                                                   (1 + 2 * (radius + 1) * map.view.texel);
    for (int y = box.top / kCellSize; y <= box.bottom / kCellSize; ++y) {
      float* row = &cells[y * cellsAcross];
      for (int x = box.left / kCellSize; x <= box.right / kCellSize; ++x)
        row[x] = std::max(row[x], static_cast<float>(depth));
    }
  }
  map.binDepths.assign(binsIn(size), BinDepths());
  for (int y = 0; y < cellsAcross; ++y) {
    for (int x = 0; x < cellsAcross; ++x) {
      BinDepths& bin = map.binDepths[y / kBinCells * across + x / kBinCells];
      bin.cells[y % kBinCells * kBinCells + x % kBinCells] = cells[y * cellsAcross + x];
      bin.deepest = std::max(bin.deepest, cells[y * cellsAcross + x]);
    }
  }
  cropToWantedBins(map, size);
}

// `margin(slab)` is how far its lookups may lie from its surfaces.
template <class Margin>
BoxArray lookupBoxes(const std::vector<const Slab*>& slabs, const Margin& margin) {
  BoxArray boxes;
  boxes.resize(slabs.size());
  for (size_t i = 0; i < slabs.size(); ++i) boxes.set(i, slabs[i]->bounds.grown(margin(*slabs[i])));
  return boxes;
}

void planSplits(LightShadow& shadow, const Receivers& receivers) {
  const Shadow& settings = *shadow.light->shadow;
  parallelFor(shadow.maps.size(), [&](size_t split) {
    ShadowMap& map = shadow.maps[split];
    const double from = split == 0 ? -kInfinity : shadow.maps[split - 1].view.blendStart;
    std::vector<const Slab*> served;
    for (const Slab& slab : receivers.slabs) {
      // The lookup finds a pixel's depth anew, from its position.
      const double slack = 1e-4 * (1 + std::abs(slab.farDepth));
      if (slab.nearDepth - slack <= map.view.splitEnd && slab.farDepth + slack >= from)
        served.push_back(&slab);
    }
    const double offset = lookupOffset(settings) * map.view.texel;
    wantBins(map, lookupBoxes(served, [&](const Slab&) { return offset; }), receivers.origin, settings.size,
             filterRadius(settings));
  });
}

void planLocalMaps(LightShadow& shadow, const Receivers& receivers) {
  const Light& light = *shadow.light;
  const dvec3 position = light.position - receivers.origin;
  const double reach = 1.001 * std::min(light.range, light.shadow->far) + 1e-6 * glm::length(position);
  std::vector<const Slab*> served;
  receivers.tree.query([&](const Box& box) { return box.distanceTo(position) <= reach; },
                       [&](uint32_t index) { served.push_back(&receivers.slabs[index]); });
  if (served.empty()) return;
  const double perMetre = lookupOffset(*light.shadow) * shadow.maps[0].view.texel;
  const BoxArray lookups = lookupBoxes(served, [&](const Slab& slab) {
    return perMetre * std::min(slab.bounds.farthestFrom(position), reach);
  });
  for (ShadowMap& map : shadow.maps)
    wantBins(map, lookups, receivers.origin, light.shadow->size, filterRadius(*light.shadow));
}

}  // namespace

size_t LightShadow::texelCount() const {
  size_t count = 0;
  for (const ShadowMap& map : maps) count += map.texelCount();
  return count;
}

void LightShadow::place(float* memory) {
  for (ShadowMap& map : maps) {
    if (map.texelCount() > 0) map.texels = memory;
    memory += map.texelCount();
  }
}

Receivers::Receivers(std::vector<Slab> surfaces, const DrawList& list)
    : slabs(std::move(surfaces)), origin(list.origin) {
  const auto needsTree = [](const Light& light) { return light.shadow && light.type != LightType::kSun; };
  if (std::none_of(list.scene->lights.begin(), list.scene->lights.end(), needsTree)) return;
  std::vector<Box> boxes;
  boxes.reserve(slabs.size());
  for (const Slab& slab : slabs) boxes.push_back(slab.bounds);
  tree = BoxTree(boxes);
}

LightShadow fitShadow(const DrawList& list, const Light& light) {
  LightShadow shadow{&light};
  for (const ShadowView& view : fitShadowViews(*list.scene, light, list.tree.bounds()))
    shadow.maps.push_back({view});
  return shadow;
}

void wantLookups(LightShadow& shadow, const Receivers& receivers) {
  if (shadow.light->type == LightType::kSun) return planSplits(shadow, receivers);
  planLocalMaps(shadow, receivers);
}

void wantWholeMaps(LightShadow& shadow) {
  const int size = shadow.light->shadow->size;
  for (ShadowMap& map : shadow.maps) {
    map.binDepths.assign(binsIn(size), BinDepths(std::numeric_limits<float>::infinity()));
    cropToWantedBins(map, size);
  }
}

}  // namespace goldlight
