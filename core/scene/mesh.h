// Triangles in their own space, shared by every object that shows them.
#pragma once

#include <array>
#include <vector>

#include "core/math/geometry.h"

namespace goldlight {

// Each attribute is empty or as long as `positions`. All values are finite and all indices in range.
struct Mesh {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> normals;   // unit length, or zero for the triangle's own; empty: flat
  std::vector<glm::vec4> tangents;  // w is 1 or -1; present wherever a material has a normal map
  std::array<std::vector<glm::vec2>, 2> uvs;
  std::vector<glm::vec4> colors;  // linear; they multiply the base colour and its alpha
  std::vector<glm::uvec3> triangles;
  bool tangentsGenerated = false;  // the model had none of its own

  // A mesh without a second set has its first for both.
  [[nodiscard]] const std::vector<glm::vec2>& uvsOf(int set) const {
    return uvs[set == 1 && !uvs[1].empty() ? 1 : 0];
  }
};

[[nodiscard]] Box boundsOf(const Mesh& mesh);

}  // namespace goldlight
