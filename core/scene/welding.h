// Finding the vertices that are one point of a surface.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/scene/mesh.h"

namespace goldlight {

// For each index below `count`, the first index that has the same key. Keys are ordered by <.
template <class KeyOf>
[[nodiscard]] std::vector<uint32_t> firstWithSameKey(size_t count, KeyOf keyOf) {
  std::vector<std::pair<decltype(keyOf(0)), uint32_t>> sorted(count);
  for (uint32_t i = 0; i < count; ++i) sorted[i] = {keyOf(i), i};
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<uint32_t> first(count);
  for (size_t i = 0, run = 0; i < count; ++i) {
    if (sorted[i].first != sorted[run].first) run = i;
    first[sorted[i].second] = sorted[run].second;
  }
  return first;
}

// A point on an edge at the rim of a hole, or nothing if the mesh is closed. Vertices that differ by rounding
// alone count as one.
[[nodiscard]] std::optional<dvec3> findOpenEdge(const Mesh& mesh);

}  // namespace goldlight
