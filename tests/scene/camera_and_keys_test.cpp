#include <fmt/ranges.h>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include "core/scene/pose.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

using EngineCamera = ReaderTest;
using Keys = ReaderTest;

std::string listOf(const dmat4& m) { return fmt::format("[{}]", fmt::join(&m[0][0], &m[0][0] + 16, ", ")); }

// glm stands in for the engines: a point must land on the pixel where their own matrices put it.
TEST_F(EngineCamera, EveryConventionGivesTheEnginesOwnPixelsAndPlanes) {
  struct Case {
    dmat4 projection;
    bool leftHanded;
    const char* clipDepth;
    double far;
    double yDown = -1;
  };
  const dmat4 vulkan = glm::scale(dmat4(1), {1, -1, 1});
  const dmat4 reversedInfinite{1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, -1, 0, 0, 0.5, 0};
  for (const Case& c : std::vector<Case>{
           {glm::perspectiveRH_NO(1.0, 2.0, 0.5, 50.0), false, "minus_one_to_one", 50},
           {glm::perspectiveRH_ZO(1.0, 2.0, 0.5, 50.0) * 3.0, false, "zero_to_one", 50},
           {glm::perspectiveLH_ZO(1.0, 2.0, 0.5, 50.0), true, "zero_to_one", 50},
           {glm::perspectiveRH_ZO(1.0, 2.0, 50.0, 0.5), false, "zero_to_one", 50},
           {glm::perspectiveLH_ZO(1.0, 2.0, 50.0, 0.5), true, "zero_to_one", 50},
           {glm::infinitePerspectiveRH(1.0, 2.0, 0.5), false, "minus_one_to_one", kInfinity},
           {reversedInfinite, false, "zero_to_one", kInfinity},
           {glm::frustumRH_NO(-0.3, 0.5, -0.1, 0.3, 0.5, 50.0), false, "minus_one_to_one", 50},
           {vulkan * glm::frustumRH_ZO(-0.3, 0.5, -0.1, 0.3, 0.5, 50.0), false, "zero_to_one", 50, 1},
           {glm::frustumLH_ZO(-0.3, 0.5, -0.1, 0.3, 0.5, 50.0), true, "zero_to_one", 50},
           {glm::orthoRH_NO(-3.0, 5.0, -1.0, 3.0, 0.5, 50.0), false, "minus_one_to_one", 50},
           {glm::orthoRH_ZO(-3.0, 5.0, -1.0, 3.0, 50.0, 0.5), false, "zero_to_one", 50},
           {vulkan * glm::orthoLH_ZO(-3.0, 5.0, -1.0, 3.0, 0.5, 50.0), true, "zero_to_one", 50, 1}}) {
    const dvec3 eye{1, 2, 6};
    const dmat4 view =
        c.leftHanded ? glm::lookAtLH(eye, dvec3(0), {0, 1, 0}) : glm::lookAtRH(eye, dvec3(0), {0, 1, 0});
    SCOPED_TRACE(listOf(c.projection));
    const Scene scene =
        read(fmt::format("image: {{size: [200, 100]}}\ncamera: {{view: {}, projection: {}, clip_depth: {}}}",
                         listOf(view), listOf(c.projection), c.clipDepth));
    EXPECT_THAT(scene.camera.position(), IsAt(1, 2, 6));
    EXPECT_NEAR(scene.camera.near, 0.5, 1e-9);
    EXPECT_NEAR(1 / scene.camera.far, 1 / c.far, 1e-9);
    EXPECT_THAT(scene.warnings, ElementsAre());

    const dvec4 point{0.7, 0.4, -0.2, 1};
    const dvec4 clip = c.projection * view * point;
    const dvec4 ours = pixelMatrix(scene.camera, scene.size) * point;
    const dvec2 pixel = dvec2(ours) / (scene.camera.orthographic ? 1 : ours.z);
    EXPECT_GT(ours.z, 0);
    EXPECT_NEAR(pixel.x, 100 * (1 + clip.x / clip.w), 1e-9);
    EXPECT_NEAR(pixel.y, 50 * (1 + c.yDown * clip.y / clip.w), 1e-9);
  }
}

TEST_F(EngineCamera, WhatACameraCannotHoldIsRefusedByName) {
  const dmat4 view = glm::lookAtRH(dvec3(1, 2, 6), dvec3(0), {0, 1, 0});
  const dmat4 projection = glm::perspectiveRH_ZO(1.0, 2.0, 0.5, 50.0);
  const auto camera = [](const dmat4& v, const dmat4& p, const std::string& more = "") {
    return fmt::format("camera: {{view: {}, projection: {}, {}}}", listOf(v), listOf(p), more);
  };
  dmat4 oblique = projection;
  oblique[0][2] = 0.2;
  expectRefused({{camera(glm::transpose(view), projection), "transposed"},
                 {camera(view, glm::transpose(projection)), "transposed"},
                 {camera(glm::scale(view, dvec3(2)), projection), "scales or shears"},
                 {camera(view, projection * view), "without the view"},
                 {camera(view, oblique), "oblique"},
                 {camera(view, glm::rotate(projection, 0.3, {0, 0, 1})), "rotated"},
                 {camera(view, dmat4(0)), "neither"},
                 {camera(view, projection, "fov_y: 40"), "either fov_y or projection"},
                 {camera(view, projection, "near: 1"), "either projection or near"},
                 {camera(view, projection, "target: [0, 0, 0]"), "already places"},
                 {"camera: {position: [0, 0, 0]}", "its target"},
                 {"camera: {position: [0, 0, 1], near: 0}", "near above 0"},
                 {"camera: {from: a/b}", "no model has the camera"}});
  EXPECT_THAT(read(camera(view, projection)).warnings, ElementsAre(HasSubstr("stretched")));
}

TEST_F(Keys, PositionsAreLinearRotationsTurnEvenlyAndBothHoldOutside) {
  const Scene scene = read(
      "objects:\n- {shape: box, scale: 2, repeat: {count: [1, 2, 1], step: [0, 7, 0]},\n"
      "   keys: {6: {position: [4, 0, 0], rotation: [0, 120, 0]}, 2: {position: [0, 0, 0], rotation: [0, 0, "
      "0]}}}");
  const auto tipAt = [&](int frame) {
    return transformPoint(poseAt(scene, frame).objects[1].transform, {0, 0, 1});
  };
  EXPECT_THAT(tipAt(0), IsAt(0, 7, 2));
  EXPECT_THAT(tipAt(3), IsAt(2, 7, std::sqrt(3)));  // a quarter of the way: 1 m and 30 degrees
  EXPECT_THAT(tipAt(99), IsAt(4 + std::sqrt(3), 7, -1));
  EXPECT_EQ(poseAt(scene, 3).animation, nullptr);
}

TEST_F(Keys, RotationsTakeTheShorterArc) {
  const Scene scene =
      read("lights: [{type: spot, keys: {0: {rotation: [0, 170, 0]}, 2: {rotation: [0, -170, 0]}}}]");
  EXPECT_THAT(poseAt(scene, 1).lights[0].direction(), IsAt(0, 0, 1));
}

TEST_F(Keys, LightsAndTheCameraMoveToo) {
  const Scene scene = read(
      "camera: {keys: {0: {position: [0, 0, 2], fov_y: 80}, 2: {position: [4, 0, -2], fov_y: 100}}}\n"
      "lights: [{type: sun, keys: {0: {angles: [0, 0], intensity: 1}, 2: {angles: [180, 0], intensity: "
      "3}}}]");
  const Scene posed = poseAt(scene, 1);
  EXPECT_THAT(scene.camera.position(), IsAt(0, 0, 2));
  EXPECT_THAT(posed.camera.forward(), IsAt(-1, 0, 0));
  EXPECT_NEAR(posed.camera.halfHeight, 1, 1e-12);
  EXPECT_THAT(posed.lights[0].direction(), IsAt(0, -1, 0));
  EXPECT_EQ(posed.lights[0].intensity, 2);
}

TEST_F(Keys, TheLastMoveIsTheLastFrameWithAnotherPlaceOrTurn) {
  const Scene scene = read(
      "lights:\n- {type: point}\n- type: spot\n  keys:\n    2: {position: [0.1, 0, 0]}\n    4: {position: "
      "[0.7, 0, 0]}\n"
      "    7: {position: [0.7, 0, 0], direction: [0, -1, 0]}\n    8: {direction: [1, 0, 0], color: 1}\n    "
      "10: {color: 0}");
  std::vector<int> moves(12);
  for (int frame = 0; frame < 12; ++frame) moves[frame] = lastMoveFrame(scene, 1, frame);
  EXPECT_THAT(moves, ElementsAre(0, 0, 0, 3, 4, 4, 4, 4, 8, 8, 8, 8));
  EXPECT_EQ(lastMoveFrame(scene, 0, 9), 0);
}

TEST_F(Keys, Mistakes) {
  expectRefused(
      {{"objects: [{shape: box, keys: {1: {}, 01: {}}}]", "frame 1 is repeated"},
       {"objects: [{shape: box, keys: {1.5: {}}}]", "whole number"},
       {"objects: [{shape: box, keys: {1: {postion: [0, 0, 0]}}}]", "did you mean \"position\"?"},
       {"lights: [{type: spot, keys: {0: {direction: [1, 0, 0]}, 4: {direction: [-2, 0, 0]}}}]",
        "add a key between"},
       {"camera: {keys: {0: {position: [0, 0, 1]}, 2: {position: [0, 0, -1]}}}", "its target at frame 1"}});
}

}  // namespace
}  // namespace goldlight::test
