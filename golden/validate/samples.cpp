#include "golden/validate/samples.h"

#include <algorithm>
#include <unordered_map>

#include "core/parallel.h"

namespace goldlight {
namespace {

size_t tilesFor(size_t candidates) { return (candidates + kTilePixels - 1) / kTilePixels; }

void measureExtents(const SurfaceView& view, bool together, SampleTile& tile) {
  if (together) {
    Patch patch = tile.patch();
    measurePatch(view, patch);
    tile.extents = slabsOf({&patch, 1});
  } else {
    GBufferTile surfaces;
    fillGBuffer(view, tile.patch(), surfaces);
    for (int i = 0; i < kTilePixels; ++i) {
      const dvec3 position = valueAt(surfaces.position, i);
      if (tile.ids[i] != kNoTriangle)
        tile.extents.push_back({{position, position}, surfaces.depth[i], surfaces.depth[i]});
    }
  }
  for (Slab& extent : tile.extents) extent.bounds = extent.bounds.grown(1e-3 * std::abs(extent.farDepth));
}

template <class SlotOf>
void packTile(std::span<const Candidate> candidates, int width, const SlotOf& slotOf, SampleTile& tile) {
  for (size_t i = 0; i < kTilePixels; ++i) {
    const Candidate candidate = i < candidates.size() ? candidates[i] : Candidate{kNoPixel, kNoTriangle};
    const ivec2 pixel(candidate.pixel % width, candidate.pixel / width);
    tile.ids[i] = candidate.id;
    tile.slots[i] = candidate.pixel == kNoPixel ? kNoPixel : slotOf(candidate.pixel);
    for (const int axis : {0, 1}) tile.positions[axis][i] = static_cast<float>(pixel[axis]) + 0.5F;
  }
}

template <class SlotOf>
Samples packGroups(const SurfaceView& view, const Coverage& groups, bool wholeTiles, const SlotOf& slotOf) {
  Samples samples;
  for (const BinCoverage& group : groups)
    samples.groupStarts.push_back(samples.groupStarts.back() + tilesFor(group.shown.size()) +
                                  tilesFor(group.others.size()));
  samples.tiles.resize(samples.groupStarts.back());
  parallelFor(groups.size(), [&](size_t group) {
    SampleTile* tile = samples.tiles.data() + samples.groupStarts[group];
    for (const std::vector<Candidate>* candidates : {&groups[group].shown, &groups[group].others}) {
      for (size_t first = 0; first < candidates->size(); first += kTilePixels, ++tile) {
        packTile(std::span(*candidates).subspan(first), view.list->scene->size.x, slotOf, *tile);
        tile->shown = candidates == &groups[group].shown;
        measureExtents(view, wholeTiles && tile->shown, *tile);
      }
    }
  });
  return samples;
}

}  // namespace

std::vector<uint32_t> SampleTile::lightsReaching(const LightRig& lights) const {
  // Trying a few lights costs less than looking for them from each of many scattered points.
  constexpr size_t kFewLights = 16;
  std::vector<uint32_t> found;
  for (uint32_t light = 0; light < lights.size() && lights.size() <= kFewLights; ++light) {
    if (std::any_of(extents.begin(), extents.end(),
                    [&](const Slab& extent) { return lights[light].mayReach(extent.bounds); }))
      found.push_back(light);
  }
  if (lights.size() <= kFewLights) return found;
  for (const Slab& extent : extents) {
    const std::vector<uint32_t> more = lights.reaching(extent.bounds, 0, lights.size());
    found.insert(found.end(), more.begin(), more.end());
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

Samples samplesOfImage(const SurfaceView& view, const Coverage& coverage) {
  Samples samples = packGroups(view, coverage, true, [](int32_t pixel) { return pixel; });
  samples.slotCount = static_cast<size_t>(view.list->scene->size.x) * view.list->scene->size.y;
  return samples;
}

Samples samplesOfPixels(const SurfaceView& view, const Coverage& coverage, std::span<const int32_t> pixels) {
  const ivec2 size = view.list->scene->size;
  std::vector<bool> chosen(static_cast<size_t>(size.x) * size.y);
  std::unordered_map<int32_t, int32_t> slots;
  for (size_t slot = 0; slot < pixels.size(); ++slot) {
    chosen[pixels[slot]] = true;
    slots[pixels[slot]] = static_cast<int32_t>(slot);
  }
  Coverage kept(1);
  const auto isChosen = [&](const Candidate& candidate) {
    return candidate.pixel != kNoPixel && chosen[candidate.pixel];
  };
  for (const BinCoverage& bin : coverage) {
    std::copy_if(bin.shown.begin(), bin.shown.end(), std::back_inserter(kept[0].shown), isChosen);
    std::copy_if(bin.others.begin(), bin.others.end(), std::back_inserter(kept[0].others), isChosen);
  }
  Samples samples = packGroups(view, kept, false, [&](int32_t pixel) { return slots.at(pixel); });
  samples.slotCount = pixels.size();
  return samples;
}

std::vector<ShownSurface> shownSurfaces(const SurfaceView& view, const Samples& samples) {
  std::vector<ShownSurface> surfaces(samples.slotCount);
  parallelFor(samples.tiles.size(), [&](size_t index) {
    const SampleTile& tile = samples.tiles[index];
    if (!tile.shown) return;
    GBufferTile filled;
    SurfaceDetails details;
    fillGBuffer(view, tile.patch(), filled);
    measureDetails(view, tile.patch(), details);
    for (int i = 0; i < kTilePixels; ++i) {
      if (tile.ids[i] == kNoTriangle) continue;
      surfaces[tile.slots[i]] = {tile.ids[i],
                                 &view.list->drawOf(tile.ids[i]),
                                 valueAt(filled.position, i),
                                 valueAt(filled.faceNormal, i),
                                 filled.depth[i],
                                 valueAt(filled.normal, i),
                                 details.normalLength[i],
                                 details.tangentSign[i]};
    }
  });
  return surfaces;
}

}  // namespace goldlight
