#include "lighting/light_rig.h"

#include <algorithm>
#include <cmath>

namespace goldlight {

PlacedLight::PlacedLight(const Light& light, dvec3 origin)
    : source(&light),
      type(light.type),
      position(light.position - origin),
      backward(-light.direction()),
      cosInner(std::cos(glm::radians(light.innerAngle))),
      cosOuter(std::cos(glm::radians(light.outerAngle))),
      reach(type == LightType::kSun ? kInfinity : light.range * (1 + 1e-5)),
      bounds{dvec3(position) - reach, dvec3(position) + reach} {
  if (!light.volume) return;
  volume = std::make_shared<PlacedVolume>(light, origin);
  bounds = {glm::max(bounds.low, volume->bounds.low), glm::min(bounds.high, volume->bounds.high)};
}

bool PlacedLight::mayReach(const Box& box) const {
  if (box.empty() || !bounds.overlaps(box) || box.distanceTo(position) > reach) return false;
  if (type != LightType::kSpot) return true;
  // The distance from the box's centre to the cone's side, against the radius of the sphere around the box.
  const dvec3 offset = box.center() - dvec3(position);
  const double along = -glm::dot(offset, dvec3(backward)),
               across = glm::length(glm::cross(offset, dvec3(backward)));
  const double sinOuter = std::sqrt(1 - cosOuter * cosOuter);
  return across * cosOuter - along * sinOuter <=
         glm::length(box.halfSize()) * 1.002 + 2e-3 * glm::length(offset);
}

LightRig::LightRig(const Scene& scene, dvec3 origin) {
  std::vector<Box> boxes;
  lights_.reserve(scene.lights.size());
  for (const Light& light : scene.lights) boxes.push_back(lights_.emplace_back(light, origin).bounds);
  tree_ = BoxTree(boxes);
}

std::vector<uint32_t> LightRig::reaching(const Box& box, size_t begin, size_t end) const {
  std::vector<uint32_t> found;
  if (box.empty()) return found;
  tree_.query([&](const Box& bounds) { return bounds.overlaps(box); },
              [&](uint32_t index) {
                if (index >= begin && index < end && lights_[index].mayReach(box)) found.push_back(index);
              });
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace goldlight
