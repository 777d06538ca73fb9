#include <fmt/core.h>

#include <functional>

#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// The lamp's own -Z points along the world's -X.
constexpr const char* kLampOverFloor = R"(
image: {size: [96, 96]}
camera: {position: [0, 9, 0], up: [0, 0, -1], ortho_height: 9}
objects: [{shape: plane, scale: 20}]
lights: [{name: lamp, type: point, position: [0.3, 0.5, 0.2], rotation: [0, 90, 0], range: 4}]
)";

// `inside` takes a point of the lamp's frame, in metres. Inside, the volume must change nothing at all.
void expectLitOnlyInside(const std::string& volume, const std::function<bool(dvec3)>& inside) {
  const Image open = imageOf(sceneFrom(kLampOverFloor), {"position"});
  const Image limited = imageOf(sceneFrom(kLampOverFloor, {"lights.lamp.volume=" + volume}));
  std::array<int, 2> compared{};
  for (size_t i = 0; i < open.pixelCount(); ++i) {
    const dvec3 offset = tripleAt(open, i, "position.", "XYZ") - dvec3(0.3, 0.5, 0.2);
    const bool lit = inside({-offset.z, offset.y, offset.x});
    ASSERT_EQ(planeOf(limited, "R")[i], lit ? planeOf(open, "R")[i] : 0) << volume << ", pixel " << i;
    compared.at(lit ? 1 : 0) += planeOf(open, "R")[i] > 0 ? 1 : 0;
  }
  EXPECT_GT(std::min(compared[0], compared[1]), 100) << volume;
}

TEST(Volumes, BuiltInShapesTurnWithTheLight) {
  expectLitOnlyInside("{shape: sphere, scale: 0.5}", [](dvec3 p) { return glm::length(p) < 2; });
  expectLitOnlyInside("{shape: sphere, scale: [0.25, 1, 0.5], position: [1, 0, 0]}",
                      [](dvec3 p) { return glm::length((p - dvec3(1, 0, 0)) / dvec3(1, 4, 2)) < 1; });
  expectLitOnlyInside("{shape: hemisphere}", [](dvec3 p) { return p.z < 0; });
  expectLitOnlyInside("{shape: hemisphere, rotation: [0, 90, 0]}", [](dvec3 p) { return p.x < 0; });
  expectLitOnlyInside("{shape: box, scale: [0.25, 1, 0.5]}",
                      [](dvec3 p) { return std::abs(p.x) < 1 && std::abs(p.z) < 2; });
  expectLitOnlyInside("{shape: cone, scale: 0.75}",
                      [](dvec3 p) { return std::hypot(p.x, p.y) < -p.z && p.z > -3; });
}

TEST(Volumes, AMeshMayBeConcave) {
  // An L-shaped prism: a square of 4 m less its corner at +X, +Z.
  std::string obj;
  for (const int y : {-1, 1})
    for (const auto& [x, z] : {std::pair{-2, -2}, {2, -2}, {2, 0}, {0, 0}, {0, 2}, {-2, 2}})
      obj += fmt::format("v {} {} {}\n", x, y, z);
  obj += "f 1 2 3 4 5 6\nf 12 11 10 9 8 7\n";
  for (int i = 0; i < 6; ++i)
    obj += fmt::format("f {} {} {} {}\n", i + 1, i + 7, (i + 1) % 6 + 7, (i + 1) % 6 + 1);
  const Sandbox box;
  expectLitOnlyInside(fmt::format("{{mesh: '{}'}}", box.write("l.obj", obj).string()),
                      [](dvec3 p) { return std::abs(p.x) < 2 && std::abs(p.z) < 2 && (p.x < 0 || p.z < 0); });
}

TEST(Volumes, ASurfaceOnTheBoundaryIsInside) {
  const Image open = imageOf(sceneFrom(kLampOverFloor));
  const auto boxReaching = [](double metres) {
    return imageOf(sceneFrom(
        kLampOverFloor, {fmt::format("lights.lamp.volume={{shape: box, scale: [1, {}, 1]}}", metres / 4)}));
  };
  EXPECT_TRUE(sameBits(boxReaching(0.5 - 0.00005), open));
  EXPECT_EQ(planeOf(boxReaching(0.5 - 0.0002), "R")[centreOf(open)], 0);
}

}  // namespace
}  // namespace goldlight::test
