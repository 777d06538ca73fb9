#include "core/scene/tangents.h"

#include <cmath>

#include "core/math/directions.h"
#include "core/scene/welding.h"

namespace goldlight {
namespace {

struct FaceFrame {
  dvec3 normal{0};
  dvec3 tangent{0};  // zero where the triangle or its UVs have no area
  bool mirrored = false;
};

dvec3 across(dvec3 v, dvec3 normal) { return v - normal * glm::dot(v, normal); }

dvec3 unitTangent(dvec3 sum, dvec3 normal) {
  const dvec3 tangent = across(unitOrZero(sum), normal);
  return glm::length(tangent) > 1e-6 ? glm::normalize(tangent) : anyAcross(normal);
}

class TangentGenerator {
 public:
  TangentGenerator(const Mesh& mesh, int uvSet, const glm::dmat2& uvTransform)
      : mesh_(mesh),
        uvs_(mesh.uvsOf(uvSet)),
        uvTransform_(uvTransform),
        sums_(mesh.positions.size()),
        copies_(mesh.positions.size(), {kNoCopy, kNoCopy}) {
    point_ = firstWithSameKey(mesh.positions.size(), [&](uint32_t vertex) {
      const glm::vec3 p = mesh.positions[vertex];
      const glm::vec3 n = normalAt(vertex);
      const glm::vec2 uv = uvAt(vertex);
      return std::array{p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y};
    });
  }

  Mesh generate() && {
    for (const glm::uvec3& triangle : mesh_.triangles) accumulate(triangle);
    result_.triangles.reserve(mesh_.triangles.size());
    for (const glm::uvec3& triangle : mesh_.triangles) {
      const FaceFrame face = frameOf(triangle);
      glm::uvec3& corners = result_.triangles.emplace_back();
      for (int i = 0; i < 3; ++i) corners[i] = vertexFor(triangle[i], face);
    }
    result_.tangentsGenerated = true;
    return std::move(result_);
  }

 private:
  static constexpr uint32_t kNoCopy = UINT32_MAX;

  [[nodiscard]] dvec3 positionAt(uint32_t vertex) const { return mesh_.positions[vertex]; }
  [[nodiscard]] dvec3 normalAt(uint32_t vertex) const {
    return mesh_.normals.empty() ? dvec3(0) : dvec3(mesh_.normals[vertex]);
  }
  [[nodiscard]] dvec2 uvAt(uint32_t vertex) const { return uvs_.empty() ? dvec2(0) : dvec2(uvs_[vertex]); }

  [[nodiscard]] FaceFrame frameOf(glm::uvec3 triangle) const {
    const dvec3 edge1 = positionAt(triangle[1]) - positionAt(triangle[0]);
    const dvec3 edge2 = positionAt(triangle[2]) - positionAt(triangle[0]);
    const dvec2 uv1 = uvTransform_ * (uvAt(triangle[1]) - uvAt(triangle[0]));
    const dvec2 uv2 = uvTransform_ * (uvAt(triangle[2]) - uvAt(triangle[0]));
    const double uvArea = uv1.x * uv2.y - uv1.y * uv2.x;
    FaceFrame face{unitOrZero(glm::cross(edge1, edge2))};
    if (uvArea == 0 || face.normal == dvec3(0)) return face;
    face.tangent = unitOrZero(edge1 * uv2.y - edge2 * uv1.y) * glm::sign(uvArea);
    // v runs down, so a texture that reads the right way round has a negative area.
    const bool insideOut =
        glm::dot(face.normal, normalAt(triangle[0]) + normalAt(triangle[1]) + normalAt(triangle[2])) < 0;
    face.mirrored = (uvArea > 0) != insideOut;
    return face;
  }

  void accumulate(glm::uvec3 triangle) {
    const FaceFrame face = frameOf(triangle);
    for (int corner = 0; corner < 3; ++corner) {
      const uint32_t vertex = triangle[corner];
      const dvec3 normal = normalAt(vertex);
      const auto edge = [&](int step) {
        return across(positionAt(triangle[(corner + step) % 3]) - positionAt(vertex), normal);
      };
      sums_[point_[vertex]][face.mirrored ? 1 : 0] +=
          unitOrZero(across(face.tangent, normal)) * cornerAngle(edge(1), edge(2));
    }
  }

  uint32_t vertexFor(uint32_t vertex, const FaceFrame& face) {
    const dvec3 normal = normalAt(vertex);
    if (normal == dvec3(0)) return append(vertex, unitTangent(face.tangent, face.normal), face.mirrored);
    const std::array<glm::vec3, 2>& sums = sums_[point_[vertex]];
    // A face with no tangent of its own borrows its neighbours'.
    const bool mirrored =
        face.tangent == dvec3(0) ? sums[0] == glm::vec3(0) && sums[1] != glm::vec3(0) : face.mirrored;
    const size_t side = mirrored ? 1 : 0;
    uint32_t& copy = copies_[vertex][side];
    if (copy == kNoCopy) copy = append(vertex, unitTangent(sums[side], normal), mirrored);
    return copy;
  }

  uint32_t append(uint32_t vertex, dvec3 tangent, bool mirrored) {
    const auto copy = [&](auto& to, const auto& from) {
      if (!from.empty()) to.push_back(from[vertex]);
    };
    copy(result_.positions, mesh_.positions);
    copy(result_.normals, mesh_.normals);
    copy(result_.uvs[0], mesh_.uvs[0]);
    copy(result_.uvs[1], mesh_.uvs[1]);
    copy(result_.colors, mesh_.colors);
    result_.tangents.emplace_back(tangent, mirrored ? -1 : 1);
    return static_cast<uint32_t>(result_.positions.size() - 1);
  }

  const Mesh& mesh_;
  const std::vector<glm::vec2>& uvs_;
  glm::dmat2 uvTransform_;
  std::vector<uint32_t> point_;                  // by vertex: the first one equal to it
  std::vector<std::array<glm::vec3, 2>> sums_;   // by point, plain and mirrored
  std::vector<std::array<uint32_t, 2>> copies_;  // by vertex, likewise: its place in the result
  Mesh result_;
};

}  // namespace

Mesh withTangents(const Mesh& mesh, int uvSet, const glm::dmat2& uvTransform) {
  return TangentGenerator(mesh, uvSet, uvTransform).generate();
}

}  // namespace goldlight
