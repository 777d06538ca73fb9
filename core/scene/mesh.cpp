#include "core/scene/mesh.h"

namespace goldlight {

Box boundsOf(const Mesh& mesh) {
  Box bounds;
  for (const glm::vec3& position : mesh.positions) bounds.add(position);
  return bounds;
}

}  // namespace goldlight
