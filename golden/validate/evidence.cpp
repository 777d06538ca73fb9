#include "golden/validate/evidence.h"

#include "core/parallel.h"

namespace goldlight {
namespace {

Scene asCaptured(Scene scene, const Capture& capture) {
  scene.conventions = capture.conventions;
  scene.resolve = capture.resolve;
  scene.formats = {};
  return scene;
}

std::vector<const Draw*> shownDraws(const DrawList& list, const Samples& samples) {
  std::vector<const Draw*> draws(samples.slotCount);
  parallelFor(samples.tiles.size(), [&](size_t index) {
    const SampleTile& tile = samples.tiles[index];
    DrawCursor cursor(list);
    for (int i = 0; i < kTilePixels && tile.shown; ++i)
      if (tile.ids[i] != kNoTriangle) draws[tile.slots[i]] = &cursor.at(tile.ids[i]);
  });
  return draws;
}

constexpr size_t kPixelsForGains = 6000;

}  // namespace

Evidence::Evidence(const Scene& original, const Capture& judged, std::span<const std::string> stages)
    : capture(judged),
      scene(asCaptured(original, capture)),
      observed(observe(scene, capture, stages)),
      stage(scene, capture.frame, meshes),
      coverage(allowedCoverage(stage.view, capture)),
      samples(samplesOfImage(stage.view, coverage)),
      shadows(boundShadows(stage, capture, samples)),
      shares(samples.slotCount / kPixelsForGains + 1),
      ranges(boundImages({stage, capture, observed, samples, shadows, {}, shares.recorder()})),
      radianceFloor(goldlight::radianceFloor(radiance(), scene.resolve)),
      shown(shownDraws(stage.list, samples)),
      firm(firmSlots(samples, shadows)) {
  for (size_t k = 0; k < observed.size(); ++k)
    excess.push_back(observed[k].image != nullptr ? excessOf(observed[k], ranges[k], radianceFloor)
                                                  : Buffer<float>{});
}

}  // namespace goldlight
