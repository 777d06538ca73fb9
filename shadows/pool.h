// Draws the shadows of as many lights at a time as fit a fixed amount of memory.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "shadows/casters.h"
#include "shadows/sample.h"

namespace goldlight {

struct ShadowJob {
  const SurfaceView& view;
  std::function<std::vector<Slab>()> findReceivers;  // called once a map needs them
  Casters& casters;
  size_t poolBytes;  // one light that needs more gets it
  // When set, maps are drawn whole, and this sees each light's.
  std::function<void(const LightShadow&)> onWholeShadow;
  std::optional<Receivers> receivers;
};

// Consecutive lights of the scene, ready to be sampled.
struct ShadowBatch {
  size_t begin = 0;
  size_t end = 0;
  std::vector<std::unique_ptr<const ShadowLookup>> lookups;
  size_t mapsDrawn = 0;

  // Null for a light without a shadow.
  [[nodiscard]] const ShadowLookup* lookupOf(size_t light) const { return lookups[light - begin].get(); }
};

// For the frames of one scene. It keeps static maps between them, in as much memory again as the pool has;
// those that don't fit are drawn anew, with the same bits.
class ShadowPool {
 public:
  // At least once, even for a scene without lights.
  void forEachBatch(ShadowJob& job, const std::function<void(const ShadowBatch&)>& use);

 private:
  struct KeptShadow {
    int frame = 0;
    double outerAngle = 0;
    LightShadow shadow;
    Buffer<float> texels;
  };

  [[nodiscard]] ShadowBatch drawBatch(ShadowJob& job, size_t begin);
  [[nodiscard]] const LightShadow* keptShadow(ShadowJob& job, size_t light, size_t& mapsDrawn);

  Buffer<float> texels_;
  std::map<size_t, KeptShadow> kept_;  // by light
  size_t keptTexels_ = 0;
};

}  // namespace goldlight
