// Rays against what casts shadows: both faces, with cut-outs. The only user of Embree, whose hits vary with
// the processor where faces are coplanar.
#pragma once

#include <memory>
#include <optional>

#include "core/raster/draw_list.h"

namespace goldlight {

// Rays that start near each other and run alike, as those of a block of pixels do. Positions are local, and
// distances are in units of each direction's length.
struct RayPacket {
  static constexpr int kRays = 16;

  uint32_t active = 0;  // a bit for each ray
  std::array<std::array<float, kRays>, 3> origin{};
  std::array<std::array<float, kRays>, 3> direction{};
  std::array<float, kRays> length{};

  void set(int ray, glm::vec3 from, glm::vec3 along, float reach) {
    active |= 1U << ray;
    for (int axis = 0; axis < 3; ++axis) {
      origin[axis][ray] = from[axis];
      direction[axis][ray] = along[axis];
    }
    length[ray] = reach;
  }
};

struct RayHit {
  int32_t id = kNoTriangle;
  float distance = 0;
};

// Safe to use from many threads. The list must outlive it.
class RayScene {
 public:
  explicit RayScene(const DrawList& list);
  ~RayScene();
  RayScene(const RayScene&) = delete;
  RayScene& operator=(const RayScene&) = delete;

  // A bit for each active ray that hits something.
  [[nodiscard]] uint32_t occluded(const RayPacket& rays) const;
  [[nodiscard]] std::optional<RayHit> firstHit(glm::vec3 origin, glm::vec3 direction, float length) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace goldlight
