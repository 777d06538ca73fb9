#include "core/raster/rasterizer.h"

#include <gmock/gmock.h>

#include <map>
#include <random>

#include "core/rays/ray_scene.h"
#include "core/scene/shapes.h"

namespace goldlight {
namespace {

constexpr ivec2 kRasterSize{150, 70};  // several bins, the last ones partly outside

double uniform(std::mt19937& random, double low, double high) {
  return low + (high - low) * static_cast<double>(random()) / 0x1p32;
}

dvec3 uniformVector(std::mt19937& random, double reach) {
  return {uniform(random, -reach, reach), uniform(random, -reach, reach), uniform(random, -reach, reach)};
}

Scene sceneOf(Mesh mesh, const Camera& camera) {
  return {.size = kRasterSize,
          .camera = camera,
          .materials = {{.doubleSided = true}},
          .objects = {{.parts = {{std::make_shared<const Mesh>(std::move(mesh))}}}}};
}

// Calls visit(pixel, fragments) for each pixel, with its fragments from near to far.
template <class Visit>
void forEachPixel(const DrawList& list, Visit visit) {
  const Camera& camera = list.scene->camera;
  const Bins bins(list, {camera, kRasterSize});
  BinPlane<float> farthest;
  farthest.fill(closenessOf(static_cast<float>(camera.far), camera.orthographic));
  for (size_t bin = 0; bin < bins.size(); ++bin) {
    std::vector<std::vector<Fragment>> pixels(kBinPixels);
    for (const Fragment& fragment : collectFragments(bins, bin, farthest))
      pixels[fragment.index].push_back(fragment);
    for (int index = 0; index < kBinPixels; ++index) {
      const ivec2 pixel = bins.corner(bin) + pixelInBin(index);
      std::ranges::sort(pixels[index], std::greater(), &Fragment::closeness);
      if (pixel.x < kRasterSize.x && pixel.y < kRasterSize.y) visit(pixel, pixels[index]);
    }
  }
}

// `expected(pixel)` is how many triangles cover it, or negative where that is open.
template <class Expected>
int miscountedPixels(const Scene& scene, Expected expected) {
  MeshCache meshes;
  int wrong = 0;
  forEachPixel(DrawList(scene, meshes), [&](ivec2 pixel, const std::vector<Fragment>& fragments) {
    if (const int count = expected(pixel); count >= 0 && count != std::ssize(fragments)) ++wrong;
  });
  return wrong;
}

// Moves the vertices, and those that were at one place stay together.
template <class Move>
Mesh withMovedPoints(Mesh mesh, Move move) {
  std::map<std::array<float, 3>, glm::vec3> moved;
  for (glm::vec3& p : mesh.positions) p = moved.try_emplace({p.x, p.y, p.z}, move(dvec3(p))).first->second;
  return mesh;
}

// In which x and y are pixels from the top left.
Camera pixelCamera() {
  return {.view = viewMatrix({kRasterSize.x / 2, kRasterSize.y / 2, -1}, lookRotation({0, 0, 1}, {0, -1, 0})),
          .orthographic = true,
          .halfHeight = kRasterSize.y / 2.0};
}

// Every ray from inside a star-shaped surface leaves it once. Wide views clip triangles at the near plane,
// and narrow ones, which look at a vertex, at the guard band.
TEST(Rasterizer, AClosedMeshAroundTheEyeCoversEachPixelOnce) {
  std::mt19937 random(1);
  for (int round = 0; round < 90; ++round) {
    const int segments = 1 << (round % 5);
    const Mesh mesh = withMovedPoints(makeShape(Shape::kBox, segments), [&](dvec3 p) {
      return (p + uniformVector(random, 0.1 / segments)) * uniform(random, 2, 20);
    });
    const dvec3 vertex = mesh.positions[random() % mesh.positions.size()];
    const Camera camera{.view = viewMatrix(dvec3(0), lookRotation(vertex, uniformVector(random, 1))),
                        .halfHeight = std::array{5.0, 0.5, 0.001}.at(round % 3),
                        .near = 0.01};
    EXPECT_EQ(miscountedPixels(sceneOf(mesh, camera), [](ivec2) { return 1; }), 0) << "round " << round;
  }
}

TEST(Rasterizer, EdgesAndVerticesOnPixelCentresBelongToOneTriangle) {
  std::mt19937 random(2);
  for (int round = 0; round < 10; ++round) {
    const Mesh mesh = withMovedPoints(makeShape(Shape::kPlane, 32), [&](dvec3 p) {
      const dvec2 corner = glm::round(dvec2(p.x, p.z) * 256.0 + dvec2(uniformVector(random, 1.4)));
      return dvec3(corner + 64.5, 0);
    });
    EXPECT_EQ(miscountedPixels(sceneOf(mesh, pixelCamera()), [](ivec2) { return 1; }), 0)
        << "round " << round;
  }
}

TEST(Rasterizer, ARectangleOwnsItsTopAndLeftEdges) {
  const Mesh mesh{.positions = {{2.5, 3.5, 0}, {70.5, 3.5, 0}, {70.5, 66.5, 0}, {2.5, 66.5, 0}},
                  .triangles = {{0, 1, 2}, {0, 3, 2}}};
  EXPECT_EQ(miscountedPixels(sceneOf(mesh, pixelCamera()),
                             [](ivec2 p) { return p.x >= 2 && p.x < 70 && p.y >= 3 && p.y < 66 ? 1 : 0; }),
            0);
}

TEST(Rasterizer, VerticesSnapToTheNearest256thOfAPixel) {
  for (const double past : {0.4 / 256, 0.6 / 256}) {
    const Mesh mesh{.positions = {{2.5 + past, -99, 0}, {400, 30, 0}, {2.5 + past, 199, 0}},
                    .triangles = {{0, 1, 2}}};
    const int first = past < 0.5 / 256 ? 2 : 3;
    EXPECT_EQ(miscountedPixels(sceneOf(mesh, pixelCamera()), [&](ivec2 p) { return p.x >= first ? 1 : 0; }),
              0);
  }
}

TEST(Rasterizer, AFloorIsDrawnOnceBetweenTheNearAndFarPlanes) {
  std::mt19937 random(3);
  for (int round = 0; round < 20; ++round) {
    const Mesh mesh = withMovedPoints(makeShape(Shape::kPlane, 8), [&](dvec3 p) {
      return (p + uniformVector(random, 0.02)) * dvec3(60, 0, 60);
    });
    const Camera camera{
        .view = viewMatrix({0, 1, 0}, lookRotation({1, -0.4, uniform(random, -1, 1)},
                                                   dvec3(0, 1, 0) + uniformVector(random, 0.5))),
        .near = 2,
        .far = 9};
    const dmat4 toWorld = glm::inverse(pixelMatrix(camera, kRasterSize));
    const auto expected = [&](ivec2 pixel) {
      const double depth = 1 / (1 - transformPoint(toWorld, {dvec2(pixel) + 0.5, 1}).y);
      // Snapping moves the floor by up to 1/512 pixel.
      if (std::abs(depth / camera.near - 1) < 1e-3 || std::abs(depth / camera.far - 1) < 1e-3) return -1;
      return depth > camera.near && depth < camera.far ? 1 : 0;
    };
    EXPECT_EQ(miscountedPixels(sceneOf(mesh, camera), expected), 0) << "round " << round;
  }
}

Mesh triangleSoup(std::mt19937& random) {
  Mesh mesh;
  for (uint32_t i = 0; i < 300; i += 3) {
    const dvec3 centre = uniformVector(random, 6);
    for (int corner = 0; corner < 3; ++corner) mesh.positions.emplace_back(centre + uniformVector(random, 3));
    mesh.triangles.emplace_back(i, i + 1, i + 2);
  }
  return mesh;
}

TEST(Rasterizer, TheNearestFragmentIsEmbreesHitAwayFromEdges) {
  std::mt19937 random(4);
  for (int round = 0; round < 4; ++round) {
    const Camera camera{
        .view = viewMatrix(uniformVector(random, 2), lookRotation(uniformVector(random, 1), {0, 1, 0})),
        .orthographic = round == 3,
        .halfHeight = round == 3 ? 3 : 0.6,
        .near = 0.5};
    const Scene scene = sceneOf(triangleSoup(random), camera);
    MeshCache meshes;
    const DrawList list(scene, meshes);
    const RayScene rays(list);
    const dmat4 toWorld = glm::inverse(pixelMatrix(camera, kRasterSize));
    const auto hitAt = [&](dvec2 at) {
      const auto point = [&](double depth) {
        return transformPoint(toWorld, {camera.orthographic ? at : at * depth, depth}) - list.origin;
      };
      return rays.firstHit(point(camera.near), point(camera.near + 1) - point(camera.near), 100)
          .value_or(RayHit())
          .id;
    };
    int covered = 0;
    int wrong = 0;
    forEachPixel(list, [&](ivec2 pixel, const std::vector<Fragment>& fragments) {
      const dvec2 centre = dvec2(pixel) + 0.5;
      const int32_t hit = hitAt(centre);
      covered += hit == kNoTriangle ? 0 : 1;
      if ((fragments.empty() ? kNoTriangle : fragments.front().id) == hit) return;
      // Five times what snapping moves a vertex by.
      constexpr std::array kAround{dvec2(0.01, 0.01), dvec2(0.01, -0.01), dvec2(-0.01, 0.01),
                                   dvec2(-0.01, -0.01)};
      wrong += std::ranges::all_of(kAround, [&](dvec2 step) { return hitAt(centre + step) == hit; }) ? 1 : 0;
    });
    EXPECT_GT(covered, 2000) << "round " << round;
    EXPECT_EQ(wrong, 0) << "round " << round;
  }
}

}  // namespace
}  // namespace goldlight
