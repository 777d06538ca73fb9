#include "core/io/obj/geometry.h"

#include <algorithm>
#include <bit>
#include <span>

#include "core/io/obj/polygon.h"
#include "core/math/directions.h"

namespace goldlight::obj {
namespace {

std::span<const Corner> cornersOf(const Geometry& geometry, const Face& face) {
  return std::span(geometry.corners).subspan(face.firstCorner, face.cornerCount);
}

void outline(const Geometry& geometry, const Face& face, std::vector<dvec3>& points) {
  points.clear();
  for (const Corner& corner : cornersOf(geometry, face))
    points.emplace_back(geometry.positions[corner.position]);
}

// Numbers distinct corners in the order in which they come. std::unordered_map took most of the loading time.
class CornerNumbers {
 public:
  std::vector<Corner> distinct;

  uint32_t of(const Corner& corner) {
    if (2 * distinct.size() >= slots_.size()) {
      slots_.assign(std::max<size_t>(16, 4 * slots_.size()), kAbsent);
      for (uint32_t i = 0; i < distinct.size(); ++i) slotFor(distinct[i]) = i;
    }
    uint32_t& slot = slotFor(corner);
    if (slot == kAbsent) {
      slot = distinct.size();
      distinct.push_back(corner);
    }
    return slot;
  }

 private:
  uint32_t& slotFor(const Corner& corner) {
    constexpr uint64_t kGolden = 0x9E3779B97F4A7C15;
    const uint64_t hash = (((corner.position * kGolden) ^ corner.uv) * kGolden ^ corner.normal) * kGolden;
    size_t slot = hash >> (64 - std::countr_zero(slots_.size()));
    while (slots_[slot] != kAbsent && distinct[slots_[slot]] != corner)
      slot = (slot + 1) & (slots_.size() - 1);
    return slots_[slot];
  }

  std::vector<uint32_t> slots_;
};

void addVertices(const Geometry& geometry, const std::vector<Corner>& vertices, Mesh& mesh) {
  const bool hasUvs = std::ranges::any_of(vertices, [](const Corner& c) { return c.uv != kAbsent; });
  const bool hasNormals = std::ranges::any_of(vertices, [](const Corner& c) { return c.normal != kAbsent; });
  for (const Corner& vertex : vertices) {
    mesh.positions.push_back(geometry.positions[vertex.position]);
    if (hasUvs) mesh.uvs[0].push_back(vertex.uv == kAbsent ? glm::vec2(0, 1) : geometry.uvs[vertex.uv]);
    if (hasNormals)
      mesh.normals.emplace_back(vertex.normal == kAbsent ? dvec3(0)
                                                         : unitOrZero(geometry.normals[vertex.normal]));
    if (!geometry.colors.empty())
      mesh.colors.emplace_back(
          vertex.position < geometry.colors.size() ? geometry.colors[vertex.position] : glm::vec3(1), 1);
  }
}

}  // namespace

void smoothNormals(Geometry& geometry) {
  const auto first = static_cast<uint32_t>(geometry.normals.size());
  CornerNumbers shared;
  std::vector<dvec3> points;
  for (const Face& face : geometry.faces) {
    if (face.smoothingGroup == 0) continue;
    outline(geometry, face, points);
    const dvec3 normal = unitOrZero(areaVector(points));
    for (size_t i = 0; i < points.size(); ++i) {
      Corner& corner = geometry.corners[face.firstCorner + i];
      if (corner.normal != kAbsent) continue;
      corner.normal = first + shared.of({corner.position, face.smoothingGroup});
      if (corner.normal == geometry.normals.size()) geometry.normals.emplace_back(0);
      const dvec3 next = points[(i + 1) % points.size()];
      const dvec3 previous = points[(i + points.size() - 1) % points.size()];
      geometry.normals[corner.normal] += normal * cornerAngle(next - points[i], previous - points[i]);
    }
  }
}

Mesh meshOf(const Geometry& geometry, const std::vector<uint32_t>& faces) {
  Mesh mesh;
  CornerNumbers vertices;
  std::vector<dvec3> points;
  for (const uint32_t index : faces) {
    const Face& face = geometry.faces[index];
    const size_t first = mesh.triangles.size();
    outline(geometry, face, points);
    triangulate(points, mesh.triangles);
    for (glm::uvec3& triangle : std::span(mesh.triangles).subspan(first))
      for (int i = 0; i < 3; ++i) triangle[i] = vertices.of(cornersOf(geometry, face)[triangle[i]]);
  }
  addVertices(geometry, vertices.distinct, mesh);
  return mesh;
}

}  // namespace goldlight::obj
