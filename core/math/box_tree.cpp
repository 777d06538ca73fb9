#include "core/math/box_tree.h"

#include <array>
#include <numeric>

namespace goldlight {
namespace {

constexpr int kMortonBits = 10;  // per axis

// Puts two zeros after each bit.
uint32_t spreadBits(uint32_t v) {
  v = (v | v << 16) & 0x030000FF;
  v = (v | v << 8) & 0x0300F00F;
  v = (v | v << 4) & 0x030C30C3;
  return (v | v << 2) & 0x09249249;
}

}  // namespace

std::vector<uint32_t> spatialOrder(std::span<const glm::vec3> points) {
  constexpr uint32_t kCells = 1 << kMortonBits;
  Box bounds;
  for (const glm::vec3& point : points) bounds.add(point);
  const double scale = (kCells - 1) / glm::max(largest(bounds.high - bounds.low), 1e-30);

  std::vector<uint32_t> codes(points.size());
  for (size_t i = 0; i < points.size(); ++i) {
    const glm::uvec3 cell((dvec3(points[i]) - bounds.low) * scale);
    codes[i] = spreadBits(cell.x) | spreadBits(cell.y) << 1 | spreadBits(cell.z) << 2;
  }

  // A radix sort: stable, and several times as fast as comparing.
  std::vector<uint32_t> order(points.size());
  std::vector<uint32_t> sorted(points.size());
  std::iota(order.begin(), order.end(), 0);
  for (int shift = 0; shift < 3 * kMortonBits; shift += kMortonBits) {
    std::array<uint32_t, kCells> starts{};
    for (const uint32_t code : codes) ++starts[code >> shift & (kCells - 1)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const uint32_t i : order) sorted[starts[codes[i] >> shift & (kCells - 1)]++] = i;
    order.swap(sorted);
  }
  return order;
}

BoxTree::BoxTree(std::span<const Box> boxes) {
  std::vector<uint32_t> kept;
  std::vector<glm::vec3> centers;
  for (size_t i = 0; i < boxes.size(); ++i) {
    if (boxes[i].empty()) continue;
    constexpr double kFar = 1e30;
    kept.push_back(i);
    centers.emplace_back((glm::clamp(boxes[i].low, -kFar, kFar) + glm::clamp(boxes[i].high, -kFar, kFar)) /
                         2.0);
  }
  order_ = spatialOrder(centers);
  levels_.emplace_back().reserve(order_.size());
  for (uint32_t& index : order_) {
    index = kept[index];
    levels_[0].push_back(boxes[index]);
  }
  while (levels_.back().size() > 1) {
    const std::vector<Box>& children = levels_.back();
    std::vector<Box> parents((children.size() + kChildren - 1) / kChildren);
    for (size_t i = 0; i < children.size(); ++i) parents[i / kChildren].add(children[i]);
    levels_.push_back(std::move(parents));
  }
}

}  // namespace goldlight
