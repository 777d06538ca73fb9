#pragma once

#include <glm/mat2x2.hpp>

#include "core/scene/mesh.h"

namespace goldlight {

// The mesh with tangents along +dP/du, whose bitangents lie along -dP/dv, for the UVs of one set after
// `uvTransform`. As in MikkTSpace, they are averaged by corner angle over equal vertices, and a vertex is
// split where the texture is mirrored. Triangles keep their order.
[[nodiscard]] Mesh withTangents(const Mesh& mesh, int uvSet = 0,
                                const glm::dmat2& uvTransform = glm::dmat2(1));

}  // namespace goldlight
