#include "core/gbuffer/anchor.h"

namespace goldlight {

Anchor anchorOf(const DrawList& list, const Draw& draw, int32_t id) {
  const Mesh& mesh = *draw.mesh->source;
  const auto corner = [&](int k) {
    return transformPoint(draw.object->transform, mesh.positions[mesh.triangles[id - draw.firstId][k]]);
  };
  const dvec3 first = corner(0), e = corner(1) - first, f = corner(2) - first;
  const dvec3 toEye = list.scene->camera.position() - first;
  const auto offset = [&](dvec2 weights) { return e * weights.x + f * weights.y; };

  const dvec3 n = glm::cross(e, f);
  dvec2 best = dvec2(glm::dot(glm::cross(toEye, f), n), glm::dot(glm::cross(e, toEye), n)) / glm::dot(n, n);
  const bool inside = best.x >= 0 && best.y >= 0 && best.x + best.y <= 1;
  if (!inside) {
    best = {0, 0};
    const std::array<dvec2, 3> corners{{{0, 0}, {1, 0}, {0, 1}}};
    for (int k = 0; k < 3; ++k) {
      const dvec2 along = corners[(k + 1) % 3] - corners[k];
      const dvec3 edge = offset(along);
      const double t =
          glm::clamp(glm::dot(toEye - offset(corners[k]), edge) / glm::dot(edge, edge), 0.0, 1.0);
      const dvec2 nearest = corners[k] + along * t;
      if (glm::distance(offset(nearest), toEye) < glm::distance(offset(best), toEye)) best = nearest;
    }
  }
  return {first + offset(best) - list.origin, best};
}

}  // namespace goldlight
