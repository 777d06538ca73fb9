// Takes each tile from triangle ids to radiance: the G-buffer, the lights of one batch of shadows, blending
// and the mean over samples. What it finds on the way goes to an observer, so layers and probes show the
// renderer's own numbers.
#pragma once

#include "core/gbuffer/visibility.h"
#include "lighting/stage.h"
#include "shadows/pool.h"

namespace goldlight {

// One light at one patch.
struct LightVisit {
  size_t light;
  const ShadowLookup* lookup;  // null without a shadow, as `shadow` is
  const ShadowTile* shadow;
  const Plane* inVolume;    // null without a volume
  const LightTerms* terms;  // null where the light adds nothing
};

// Called from many threads, but for each tile from one at a time, and in this order.
class TileObserver {
 public:
  virtual ~TileObserver() = default;

  // The lights, in scene order, to visit in every drawn patch, and to sample the shadow of at every pixel.
  [[nodiscard]] virtual std::vector<uint32_t> watchedLights() const { return {}; }

  // The G-buffer as its formats store it.
  virtual void surface(const Patch& /*patch*/, const GBufferTile& /*tile*/) {}
  virtual void light(const Patch& /*patch*/, const GBufferTile& /*tile*/, const LightVisit& /*visit*/) {}
  virtual void lit(const Patch& /*patch*/, const GBufferTile& /*tile*/, const Sums& /*sums*/,
                   const Planes3& /*radiance*/) {}
  virtual void pixels(ivec2 corner, const Planes3& radiance) = 0;
};

// Seconds, summed over threads.
struct TileTimes {
  double gbuffer = 0;
  double accumulation = 0;
  double resolve = 0;
};

// Its arguments must outlive it.
class LightPass {
 public:
  LightPass(const Stage& stage, const Visibility& visibility, TileObserver& observer, bool cullLights);

  // Batches come in order. The one that holds the scene's last light finishes the pixels.
  TileTimes run(const ShadowBatch& batch);

 private:
  class BinLighter;

  const Stage& stage_;
  const Visibility& visibility_;
  TileObserver& observer_;
  std::vector<bool> watched_;
  std::vector<uint32_t> everywhere_;  // the lights that are never culled
  Buffer<Sums> carried_;              // by patch, when there is more than one batch
};

}  // namespace goldlight
