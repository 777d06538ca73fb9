#include "core/io/obj/polygon.h"

#include <algorithm>

namespace goldlight::obj {
namespace {

// Positive where a, b, c turn left.
double turn(dvec2 a, dvec2 b, dvec2 c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

// Onto the nearest plane of two axes, which is exact, and counter-clockwise there.
std::vector<dvec2> flattened(std::span<const dvec3> corners) {
  const dvec3 normal = areaVector(corners);
  int axis = 0;
  for (int other = 1; other < 3; ++other)
    if (std::abs(normal[other]) > std::abs(normal[axis])) axis = other;
  std::vector<dvec2> points;
  points.reserve(corners.size());
  for (const dvec3& corner : corners)
    points.emplace_back(corner[(axis + 1) % 3] * glm::sign(normal[axis]), corner[(axis + 2) % 3]);
  return points;
}

class EarClipper {
 public:
  explicit EarClipper(std::vector<dvec2> points) : points_(std::move(points)), links_(points_.size()) {
    const auto count = static_cast<uint32_t>(points_.size());
    for (uint32_t i = 0; i < count; ++i) links_[i] = {(i + count - 1) % count, (i + 1) % count};
    for (uint32_t i = 0; i < count; ++i)
      if (turnAt(i) <= 0) dents_.push_back(i);
    std::ranges::sort(dents_, {}, [&](uint32_t i) { return points_[i].x; });
  }

  void clipAll(std::vector<glm::uvec3>& triangles) {
    uint32_t corner = 1;
    size_t tried = 0;
    bool stuck = false;
    for (size_t left = points_.size(); left > 2;) {
      const auto [previous, next, clipped] = links_[corner];
      // After a round without an ear, corners with no area go; after two, the outline crosses itself.
      stuck = stuck || tried > 2 * left;
      if (stuck || left == 3 || isEar(corner) || (tried > left && turnAt(corner) == 0)) {
        triangles.emplace_back(previous, corner, next);
        links_[previous].next = next;
        links_[next].previous = previous;
        links_[corner].clipped = true;
        --left;
        tried = 0;
        // Passing over a corner keeps the triangles of a concave outline short, and so quick to test.
        corner = dents_.empty() ? next : links_[next].next;
      } else {
        ++tried;
        corner = next;
      }
    }
  }

 private:
  struct Link {
    uint32_t previous = 0;
    uint32_t next = 0;
    bool clipped = false;
  };

  [[nodiscard]] double turnAt(uint32_t i) const {
    return turn(points_[links_[i].previous], points_[i], points_[links_[i].next]);
  }

  [[nodiscard]] bool isEar(uint32_t corner) const {
    if (turnAt(corner) <= 0) return false;
    const dvec2 a = points_[links_[corner].previous];
    const dvec2 b = points_[corner];
    const dvec2 c = points_[links_[corner].next];
    const auto xOf = [&](uint32_t i) { return points_[i].x; };
    const auto first = std::ranges::lower_bound(dents_, std::min({a.x, b.x, c.x}), {}, xOf);
    const auto last = std::ranges::upper_bound(dents_, std::max({a.x, b.x, c.x}), {}, xOf);
    return std::none_of(first, last, [&](uint32_t dent) {
      const dvec2 p = points_[dent];
      return !links_[dent].clipped && p != a && p != b && p != c && turn(a, b, p) >= 0 &&
             turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    });
  }

  std::vector<dvec2> points_;
  std::vector<Link> links_;
  std::vector<uint32_t> dents_;  // the corners that do not turn left, by x: only they can spoil an ear
};

}  // namespace

dvec3 areaVector(std::span<const dvec3> corners) {
  dvec3 sum{0};
  for (size_t i = 2; i < corners.size(); ++i)
    sum += glm::cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  return sum;
}

void triangulate(std::span<const dvec3> corners, std::vector<glm::uvec3>& triangles) {
  if (corners.size() == 3) {
    triangles.emplace_back(0, 1, 2);
  } else {
    EarClipper(flattened(corners)).clipAll(triangles);
  }
}

}  // namespace goldlight::obj
