#include <numbers>

#include "core/scene/shapes.h"
#include "core/scene/tangents.h"
#include "core/scene/welding.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

constexpr double kPi = std::numbers::pi;

// By the divergence theorem, which also needs the winding to be right.
double enclosedVolume(const Mesh& mesh) {
  double volume = 0;
  for (const glm::uvec3& t : mesh.triangles)
    volume += glm::dot(mesh.positions[t.x], glm::cross(mesh.positions[t.y], mesh.positions[t.z])) / 6;
  return volume;
}

TEST(Shapes, EachIsClosedFillsTheUnitBoxAndHasItsVolume) {
  // The torus's is Pappus's: its elliptical tube's area times the path of its centre.
  for (const auto& [shape, volume] :
       std::vector<std::pair<Shape, double>>{{Shape::kBox, 1},
                                             {Shape::kSphere, kPi / 6},
                                             {Shape::kCylinder, kPi / 4},
                                             {Shape::kCone, kPi / 12},
                                             {Shape::kTorus, kPi * 0.125 * 0.5 * 2 * kPi * 0.375}}) {
    SCOPED_TRACE(nameOf(shape));
    const Mesh mesh = makeShape(shape, 96);
    EXPECT_THAT(boundsOf(mesh).low, IsAt(-0.5, -0.5, -0.5));
    EXPECT_THAT(boundsOf(mesh).high, IsAt(0.5, 0.5, 0.5));
    EXPECT_FALSE(findOpenEdge(mesh));
    // A polygon of n sides lacks (2 pi / n)^2 / 6 of its circle: 0.07% around, and 0.29% for the tube.
    EXPECT_NEAR(enclosedVolume(mesh) / volume, 1, 0.004);
  }
  EXPECT_TRUE(findOpenEdge(makeShape(Shape::kPlane, 1)));
}

TEST(Shapes, TheCountIsKnownBeforehand) {
  for (const Shape shape : valuesOf<Shape>())
    for (int segments = 3; segments < 14; ++segments)
      EXPECT_EQ(makeShape(shape, segments).triangles.size(), triangleCount(shape, segments))
          << nameOf(shape) << segments;
}

TEST(Shapes, NormalsFaceOutAndNoTextureIsMirrored) {
  for (const Shape shape : valuesOf<Shape>()) {
    const Mesh mesh = withTangents(makeShape(shape, 96));
    for (const glm::uvec3& t : mesh.triangles) {
      const glm::vec3 face =
          glm::cross(mesh.positions[t.y] - mesh.positions[t.x], mesh.positions[t.z] - mesh.positions[t.x]);
      ASSERT_GT(glm::dot(glm::normalize(face), mesh.normals[t.x]), 0.95) << nameOf(shape);
      ASSERT_EQ(mesh.tangents[t.x].w, 1) << nameOf(shape);
    }
  }
}

TEST(Tangents, OnASphereTheyPointEast) {
  const Mesh mesh = withTangents(makeShape(Shape::kSphere, 48));
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    if (std::abs(mesh.normals[i].y) == 1) continue;
    // At the seam a vertex has faces on one side only, which turns it by half a segment: 3.75 degrees.
    ASSERT_GT(glm::dot(glm::vec3(mesh.tangents[i]), glm::normalize(glm::cross({0, 1, 0}, mesh.normals[i]))),
              0.997);
  }
}

TEST(Tangents, AVertexIsSplitWhereTheTextureIsMirrored) {
  Mesh mesh{.positions = {{0, 0, 0}, {0, 1, 0}, {1, 0, 0}, {-1, 0, 0}},
            .normals = std::vector<glm::vec3>(4, {0, 0, 1}),
            .triangles = {{0, 2, 1}, {0, 1, 3}}};
  mesh.uvs[0] = {{0, 1}, {0, 0}, {1, 1}, {1, 1}};
  const Mesh split = withTangents(mesh);
  EXPECT_EQ(split.positions.size(), 6);
  EXPECT_EQ(split.tangents[split.triangles[0].x], glm::vec4(1, 0, 0, 1));
  EXPECT_EQ(split.tangents[split.triangles[1].x], glm::vec4(-1, 0, 0, -1));
  EXPECT_EQ(withTangents(mesh, 0, {-1, 0, 0, 1}).tangents[0], glm::vec4(-1, 0, 0, -1));
}

TEST(Tangents, WithoutUvsOrNormalsTheyAreStillUnitAndInTheSurface) {
  const Mesh mesh =
      withTangents({.positions = {{0, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .triangles = {{0, 1, 2}, {0, 0, 0}}});
  EXPECT_EQ(mesh.tangents[0].x, 0);
  for (const glm::vec4& tangent : mesh.tangents) EXPECT_FLOAT_EQ(glm::length(glm::vec3(tangent)), 1);
}

}  // namespace
}  // namespace goldlight::test
