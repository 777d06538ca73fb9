// Finds the boxes that a region touches, without looking at all of them.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/math/geometry.h"

namespace goldlight {

// The points' indices along a Morton curve, so that neighbours in the result are near in space.
[[nodiscard]] std::vector<uint32_t> spatialOrder(std::span<const glm::vec3> points);

class BoxTree {
 public:
  BoxTree() = default;
  // Boxes may be empty or unbounded.
  explicit BoxTree(std::span<const Box> boxes);

  // Calls visit(index), in no useful order, for each box that is not empty and that `touches`. Whatever
  // touches a box must touch every box around it.
  template <class Touches, class Visit>
  void query(const Touches& touches, const Visit& visit) const {
    if (!order_.empty()) descend(levels_.size() - 1, 0, touches, visit);
  }

  [[nodiscard]] Box bounds() const { return order_.empty() ? Box{} : levels_.back().front(); }

 private:
  static constexpr size_t kChildren = 8;

  template <class Touches, class Visit>
  void descend(size_t level, size_t first, const Touches& touches, const Visit& visit) const {
    const std::vector<Box>& boxes = levels_[level];
    for (size_t i = first; i < std::min(first + kChildren, boxes.size()); ++i) {
      if (!touches(boxes[i])) continue;
      if (level == 0) {
        visit(order_[i]);
      } else {
        descend(level - 1, i * kChildren, touches, visit);
      }
    }
  }

  std::vector<uint32_t> order_;
  std::vector<std::vector<Box>> levels_;  // from the leaves, in order_, to the root
};

}  // namespace goldlight
