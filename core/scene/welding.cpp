#include "core/scene/welding.h"

#include <cmath>

namespace goldlight {

std::optional<dvec3> findOpenEdge(const Mesh& mesh) {
  const double cell = std::max(largest(boundsOf(mesh).halfSize()), 1e-20) * 1e-6;
  const auto point = firstWithSameKey(mesh.positions.size(), [&](uint32_t vertex) {
    const dvec3 rounded = glm::round(dvec3(mesh.positions[vertex]) / cell);
    return std::array{rounded.x, rounded.y, rounded.z};
  });

  std::vector<std::pair<uint32_t, uint32_t>> edges;
  for (const glm::uvec3& triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const auto [low, high] = std::minmax(point[triangle[corner]], point[triangle[(corner + 1) % 3]]);
      if (low != high) edges.emplace_back(low, high);
    }
  }
  // In a closed mesh the edges come in pairs.
  std::ranges::sort(edges);
  for (size_t i = 0; i < edges.size(); i += 2)
    if (i + 1 == edges.size() || edges[i] != edges[i + 1])
      return (dvec3(mesh.positions[edges[i].first]) + dvec3(mesh.positions[edges[i].second])) / 2.0;
  return std::nullopt;
}

}  // namespace goldlight
