#include "lighting/light_pass.h"

#include <algorithm>
#include <numeric>

#include "core/parallel.h"
#include "core/stopwatch.h"
#include "lighting/resolve.h"

namespace goldlight {

class LightPass::BinLighter {
 public:
  BinLighter(LightPass& pass, const ShadowBatch& batch)
      : pass_(pass),
        stage_(pass.stage_),
        accumulator_(*stage_.accumulator),
        batch_(batch),
        first_(batch.begin == 0),
        last_(batch.end == stage_.lights.size()),
        // Under a narrow depth format, lighting and shadows see different positions.
        facingOnly_(accumulator_.lightsFacingOnly() && stage_.scene.formats.depth == DepthFormat::kF32) {}

  TileTimes run(std::span<const Patch> patches) {
    Box bounds;
    for (const Patch& patch : patches) bounds.add(patch.bounds);
    candidates_ = stage_.lights.reaching(bounds, batch_.begin, batch_.end);
    for (size_t i = 0; i < patches.size(); ++i) {
      const Patch& patch = patches[i];
      findLights(patch);
      if (!first_ && !last_ && lights_.empty()) continue;
      for (int k = 0; k < kTilePixels && i + 1 < patches.size(); k += kBlockPixels)
        __builtin_prefetch(&(*patches[i + 1].ids)[k]);
      lightPatch(patch);
      if (!last_) continue;
      const Patch* next =
          i + 1 < patches.size() && patches[i + 1].corner == patch.corner ? &patches[i + 1] : nullptr;
      compose(patch, next);
      lap(times_.resolve);
    }
    return times_;
  }

 private:
  void lap(double& total) {
    const double now = clock_.seconds();
    total += now - std::exchange(lastLap_, now);
  }

  void findLights(const Patch& patch) {
    lights_.clear();
    if (patch.bounds.empty()) return;
    for (const uint32_t light : candidates_)
      if (stage_.lights[light].mayReach(patch.bounds)) lights_.push_back(light);
    const std::vector<uint32_t>& everywhere = pass_.everywhere_;
    if (everywhere.empty()) return;
    std::vector<uint32_t> both;
    std::set_union(
        lights_.begin(), lights_.end(), std::lower_bound(everywhere.begin(), everywhere.end(), batch_.begin),
        std::lower_bound(everywhere.begin(), everywhere.end(), batch_.end), std::back_inserter(both));
    lights_ = std::move(both);
  }

  void lightPatch(const Patch& patch) {
    if (!patch.bounds.empty() || !tileIsEmpty_) fillGBuffer(stage_.view, patch, tile_);
    tileIsEmpty_ = patch.bounds.empty();
    if (first_) pass_.observer_.surface(patch, tile_);
    normalizeNormals(stage_.scene.formats, tile_);
    lap(times_.gbuffer);

    Sums& sums = first_ && last_ ? sums_ : pass_.carried_[&patch - pass_.visibility_.patches().data()];
    if (first_) accumulator_.start(tile_, sums);
    for (const uint32_t light : lights_) addLight(patch, light, sums);
    if (last_) {
      Planes3& radiance = patch.blended ? blended_ : sample_;
      accumulator_.finish(tile_, sums, radiance);
      pass_.observer_.lit(patch, tile_, sums, radiance);
    }
    lap(times_.accumulation);
  }

  void addLight(const Patch& patch, uint32_t index, Sums& sums) {
    const PlacedLight& light = stage_.lights[index];
    LightVisit visit{.light = index, .lookup = batch_.lookupOf(index)};
    if (visit.lookup != nullptr) {
      sampleShadow(*visit.lookup, patch, tile_, facingOnly_ && !pass_.watched_[index], shadow_);
      visit.shadow = &shadow_;
    }
    if (light.volume) {
      markInside(*light.volume, tile_.position, patch.bounds, inVolume_);
      visit.inVolume = &inVolume_;
    }
    if (accumulator_.shade(tile_, light,
                           {visit.shadow != nullptr ? &shadow_.visibility : nullptr, visit.inVolume},
                           terms_)) {
      accumulator_.add(terms_, sums);
      visit.terms = &terms_;
    }
    pass_.observer_.light(patch, tile_, visit);
  }

  // `next` is the tile's next patch, if it has one.
  void compose(const Patch& patch, const Patch* next) {
    if (patch.blended) blendOver(blended_, tile_.alpha, sample_);
    if (next != nullptr && next->blended) return;
    if (stage_.scene.samples == 1) return pass_.observer_.pixels(patch.corner, sample_);
    if (patch.sample == 0) {
      mean_ = sample_;
    } else {
      addToMean(sample_, patch.sample + 1, mean_);
    }
    if (next == nullptr) pass_.observer_.pixels(patch.corner, mean_);
  }

  GBufferTile tile_;
  ShadowTile shadow_;
  Plane inVolume_;
  LightTerms terms_;
  Sums sums_;
  Planes3 sample_, blended_, mean_;

  LightPass& pass_;
  const Stage& stage_;
  const Accumulator& accumulator_;
  const ShadowBatch& batch_;
  bool first_, last_, facingOnly_;
  bool tileIsEmpty_ = false;
  std::vector<uint32_t> candidates_, lights_;  // of the bin, and of the patch
  Stopwatch clock_;
  double lastLap_ = 0;
  TileTimes times_;
};

LightPass::LightPass(const Stage& stage, const Visibility& visibility, TileObserver& observer,
                     bool cullLights)
    : stage_(stage),
      visibility_(visibility),
      observer_(observer),
      watched_(stage.lights.size()),
      everywhere_(observer.watchedLights()) {
  for (const uint32_t light : everywhere_) watched_[light] = true;
  if (cullLights) return;
  everywhere_.resize(stage.lights.size());
  std::iota(everywhere_.begin(), everywhere_.end(), 0);
}

TileTimes LightPass::run(const ShadowBatch& batch) {
  if (batch.end < stage_.lights.size()) carried_.resize(visibility_.patches().size());
  std::vector<TileTimes> times(visibility_.binCount());
  parallelFor(times.size(),
              [&](size_t bin) { times[bin] = BinLighter(*this, batch).run(visibility_.patchesOf(bin)); });
  return std::accumulate(times.begin(), times.end(), TileTimes{}, [](TileTimes a, TileTimes b) {
    return TileTimes{a.gbuffer + b.gbuffer, a.accumulation + b.accumulation, a.resolve + b.resolve};
  });
}

}  // namespace goldlight
