// A frame's lights in local floats, and which of them can reach a box of pixels.
#pragma once

#include <memory>
#include <vector>

#include "core/math/box_tree.h"
#include "core/scene/scene.h"
#include "lighting/volume.h"

namespace goldlight {

struct PlacedLight {
  PlacedLight(const Light& light, dvec3 origin);

  // Errs toward true, so culling by it changes no bit.
  [[nodiscard]] bool mayReach(const Box& box) const;

  const Light* source;
  LightType type;
  glm::vec3 position;
  glm::vec3 backward;  // against the way the light travels
  double cosInner;
  double cosOuter;
  double reach;  // the range, and what rounding may add to it
  Box bounds;
  std::shared_ptr<const PlacedVolume> volume;
};

// The scene must outlive it.
class LightRig {
 public:
  LightRig(const Scene& scene, dvec3 origin);

  [[nodiscard]] const PlacedLight& operator[](size_t index) const { return lights_[index]; }
  [[nodiscard]] size_t size() const { return lights_.size(); }
  // Those of the lights from `begin` to `end` that may reach the box, in scene order.
  [[nodiscard]] std::vector<uint32_t> reaching(const Box& box, size_t begin, size_t end) const;

 private:
  std::vector<PlacedLight> lights_;
  BoxTree tree_;
};

}  // namespace goldlight
