#include "core/scene/shapes.h"

#include <cmath>
#include <numbers>

namespace goldlight {
namespace {

constexpr double kTubeHalfWidth = 0.125;

struct ShapeVertex {
  dvec3 position;
  dvec3 normal;
  dvec2 uv;
};

// A point of the curve that is swept around Y, as (distance from the axis, height).
struct ProfilePoint {
  dvec2 position;
  dvec2 normal;
};
using Profile = std::vector<ProfilePoint>;

// (sin, cos), exact at each quarter turn so that seams and poles close.
dvec2 onCircle(double turns) {
  const double angle = 2 * std::numbers::pi * (turns - std::floor(turns));
  const dvec2 point{std::sin(angle), std::cos(angle)};
  return 4 * turns == std::floor(4 * turns) ? glm::round(point) + 0.0 : point;
}

// Seen from the front, columns run right and rows down. Triangles without area are left out.
template <class VertexAt>
void addGrid(Mesh& mesh, int columns, int rows, VertexAt vertexAt) {
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const ShapeVertex vertex = vertexAt(dvec2(column, row) / dvec2(columns, rows), row);
      mesh.positions.emplace_back(vertex.position);
      mesh.normals.emplace_back(glm::normalize(vertex.normal));
      mesh.uvs[0].emplace_back(vertex.uv);
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const uint32_t top = first + row * (columns + 1) + column;
      const uint32_t bottom = top + columns + 1;
      if (mesh.positions[bottom] != mesh.positions[bottom + 1])
        mesh.triangles.emplace_back(top, bottom, bottom + 1);
      if (mesh.positions[top] != mesh.positions[top + 1])
        mesh.triangles.emplace_back(top, bottom + 1, top + 1);
    }
  }
}

void addSquare(Mesh& mesh, int segments, dvec3 normal, dvec3 right, double offset) {
  const dvec3 down = glm::cross(right, normal);
  addGrid(mesh, segments, segments, [&](dvec2 uv, int /*row*/) {
    return ShapeVertex{normal * offset + right * (uv.x - 0.5) + down * (uv.y - 0.5), normal, uv};
  });
}

// The middle of a texture faces +Z. A cap is mapped as the box's top or bottom is.
void addSweep(Mesh& mesh, int segments, const Profile& profile, bool isCap = false) {
  addGrid(mesh, segments, static_cast<int>(profile.size()) - 1, [&](dvec2 uv, int row) {
    const dvec2 outward = -onCircle(uv.x);
    const auto swept = [&](dvec2 v) { return dvec3(v.x * outward.x, v.y, v.x * outward.y); };
    const dvec3 position = swept(profile[row].position);
    const dvec3 normal = swept(profile[row].normal);
    return ShapeVertex{position, normal, isCap ? dvec2(position.x, position.z * normal.y) + 0.5 : uv};
  });
}

int sphereRings(int segments) { return 2 * ((segments + 3) / 4); }  // even, to have an equator
int tubeRings(int segments) { return 4 * ((segments + 7) / 8); }    // to touch the box on each side

Profile sphereProfile(int rings) {
  Profile profile;
  for (int ring = 0; ring <= rings; ++ring) {
    const dvec2 normal = onCircle(0.5 * ring / rings);
    profile.push_back({normal / 2.0, normal});
  }
  return profile;
}

Profile tubeProfile(int rings) {
  const dvec2 radii{kTubeHalfWidth, 0.5};
  Profile profile;
  for (int ring = 0; ring <= rings; ++ring) {
    const dvec2 around = onCircle(static_cast<double>(ring % rings) / rings - 0.25);
    profile.push_back({dvec2(0.5 - kTubeHalfWidth, 0) + around * radii, around / radii});
  }
  return profile;
}

}  // namespace

Mesh makeShape(Shape shape, int segments) {
  const Profile base{{{0.5, -0.5}, {0, -1}}, {{0, -0.5}, {0, -1}}};
  Mesh mesh;
  mesh.triangles.reserve(triangleCount(shape, segments));
  switch (shape) {
    case Shape::kPlane:
      addSquare(mesh, segments, {0, 1, 0}, {1, 0, 0}, 0);
      break;
    case Shape::kBox:
      for (const double side : {1, -1}) {
        addSquare(mesh, segments, {side, 0, 0}, {0, 0, -side}, 0.5);
        addSquare(mesh, segments, {0, side, 0}, {1, 0, 0}, 0.5);
        addSquare(mesh, segments, {0, 0, side}, {side, 0, 0}, 0.5);
      }
      break;
    case Shape::kSphere:
      addSweep(mesh, segments, sphereProfile(sphereRings(segments)));
      break;
    case Shape::kCylinder:
      addSweep(mesh, segments, {{{0.5, 0.5}, {1, 0}}, {{0.5, -0.5}, {1, 0}}});
      addSweep(mesh, segments, {{{0, 0.5}, {0, 1}}, {{0.5, 0.5}, {0, 1}}}, true);
      addSweep(mesh, segments, base, true);
      break;
    case Shape::kCone:
      addSweep(mesh, segments, {{{0, 0.5}, {2, 1}}, {{0.5, -0.5}, {2, 1}}});
      addSweep(mesh, segments, base, true);
      break;
    case Shape::kTorus:
      addSweep(mesh, segments, tubeProfile(tubeRings(segments)));
      break;
  }
  return mesh;
}

size_t triangleCount(Shape shape, int segments) {
  const auto n = static_cast<size_t>(segments);
  switch (shape) {
    case Shape::kPlane:
      return 2 * n * n;
    case Shape::kBox:
      return 12 * n * n;
    case Shape::kSphere:
      return 2 * n * (sphereRings(segments) - 1);
    case Shape::kCylinder:
      return 4 * n;
    case Shape::kCone:
      return 2 * n;
    case Shape::kTorus:
      return 2 * n * tubeRings(segments);
  }
  return 0;
}

}  // namespace goldlight
