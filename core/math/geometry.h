// The vector and matrix types of set-up code, which works in double and rounds once.
#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x2.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/trigonometric.hpp>
#include <limits>

namespace goldlight {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

[[nodiscard]] inline dvec3 transformPoint(const dmat4& m, dvec3 point) { return m * dvec4(point, 1); }
[[nodiscard]] inline double largest(dvec3 v) { return glm::max(v.x, glm::max(v.y, v.z)); }

// Axis-aligned, and empty at first.
struct Box {
  dvec3 low{kInfinity};
  dvec3 high{-kInfinity};

  [[nodiscard]] bool empty() const { return low.x > high.x; }
  [[nodiscard]] dvec3 center() const { return (low + high) / 2.0; }
  [[nodiscard]] dvec3 halfSize() const { return (high - low) / 2.0; }
  [[nodiscard]] Box grown(double margin) const { return {low - margin, high + margin}; }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
           low.z <= other.high.z && other.low.z <= high.z;
  }
  [[nodiscard]] double distanceTo(dvec3 point) const {
    return glm::length(glm::clamp(point, low, high) - point);
  }
  [[nodiscard]] double farthestFrom(dvec3 point) const {
    return glm::length(glm::max(glm::abs(low - point), glm::abs(high - point)));
  }
  // The least box around this one after an affine transform.
  [[nodiscard]] Box transformed(const dmat4& m) const {
    if (empty()) return {};
    const dvec3 middle = transformPoint(m, center());
    const dvec3 half =
        dmat3(glm::abs(dvec3(m[0])), glm::abs(dvec3(m[1])), glm::abs(dvec3(m[2]))) * halfSize();
    return {middle - half, middle + half};
  }
  void add(dvec3 point) { add(Box{point, point}); }
  void add(const Box& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
  }
};

}  // namespace goldlight
