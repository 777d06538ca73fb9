// An OBJ file's vertices and faces as it lists them, and the meshes made from them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/scene/mesh.h"

namespace goldlight::obj {

inline constexpr uint32_t kAbsent = UINT32_MAX;

struct Corner {
  uint32_t position = 0;
  uint32_t uv = kAbsent;
  uint32_t normal = kAbsent;

  bool operator==(const Corner&) const = default;
};

struct Face {
  uint32_t firstCorner = 0;
  uint32_t cornerCount = 0;
  uint32_t smoothingGroup = 0;  // 0: flat
};

struct Geometry {
  std::vector<glm::vec3> positions;
  std::vector<glm::vec3> colors;  // may end before `positions`; the rest are white
  std::vector<glm::vec2> uvs;
  std::vector<glm::vec3> normals;
  std::vector<Corner> corners;  // every index is in range
  std::vector<Face> faces;
};

// Gives each corner that has no normal, in a smoothing group, the mean by angle of that group's faces there.
void smoothNormals(Geometry& geometry);

[[nodiscard]] Mesh meshOf(const Geometry& geometry, const std::vector<uint32_t>& faces);

}  // namespace goldlight::obj
