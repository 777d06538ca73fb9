// Conservative tests of what a view can see.
#pragma once

#include <algorithm>
#include <array>
#include <glm/glm.hpp>

namespace example {

struct Box {
  glm::vec3 center{};
  glm::vec3 halfSize{};

  [[nodiscard]] float distanceTo(glm::vec3 point) const {
    return glm::length(glm::max(glm::abs(point - center) - halfSize, 0.0F));
  }
};

class Frustum {
 public:
  // Depth in clip space runs from 0 to w, in either direction.
  explicit Frustum(const glm::dmat4& worldToClip) {
    const glm::dmat4 rows = glm::transpose(worldToClip);
    planes_ = {rows[3] + rows[0], rows[3] - rows[0], rows[3] + rows[1],
               rows[3] - rows[1], rows[2],           rows[3] - rows[2]};
  }

  [[nodiscard]] bool touches(const Box& box) const {
    return std::none_of(planes_.begin(), planes_.end(), [&](glm::vec4 plane) {
      return glm::dot(plane, glm::vec4(box.center, 1)) + glm::dot(glm::abs(glm::vec3(plane)), box.halfSize) <
             0;
    });
  }

  // Whether another view's frustum may overlap this one.
  [[nodiscard]] bool touches(const glm::dmat4& otherToClip) const {
    const glm::dmat4 toWorld = glm::inverse(otherToClip);
    return std::all_of(planes_.begin(), planes_.end(), [&](glm::dvec4 plane) {
      // The same plane in the other's clip space, against the corner that lies farthest inside it.
      const glm::dvec4 p = plane * toWorld;
      return glm::abs(p.x) + glm::abs(p.y) + glm::max(p.z, 0.0) + p.w >= 0;
    });
  }

 private:
  std::array<glm::vec4, 6> planes_{};
};

}  // namespace example
