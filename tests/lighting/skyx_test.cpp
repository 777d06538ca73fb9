// The parts of docs/skyx.md that its worked examples leave out.
#include <fmt/core.h>

#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// One pixel, which sees the origin of a floor. The roof shades it from straight above, where it casts at all.
Image skyxPixel(const std::string& lights, const Words& sets = {}) {
  return imageOf(sceneFrom(fmt::format(R"(
profile: skyx
image: {{size: [1, 1]}}
camera: {{position: [0, 3, -4], ortho_height: 0.01}}
formats: {{accumulation: f32}}
objects:
  - {{name: floor, shape: plane, scale: 0.1, material: {{base_color: 0.6, f0: 0}}}}
  - {{name: roof, shape: plane, position: [0, 1, 0]}}
lights: [{}])",
                                       lights),
                           sets),
                 {"tint", "weight", "gloss", "overflow"});
}

double weightOf(const Image& image) { return planeOf(image, "weight.Y")[0]; }

constexpr const char* kSkyxLamp =
    "{name: lamp, type: point, position: [0, 2, 0], color: [1, 0.5, 0.25], range: 10}";

TEST(Skyx, TheTintIgnoresShadows) {
  for (const char* shadow : {"lights.lamp.shadow=false", "lights.lamp.shadow=true"})
    EXPECT_TRUE(near(tripleAt(skyxPixel(kSkyxLamp, {shadow}), 0, "tint."), 0.64 * dvec3(1, 0.5, 0.25), 1e-5));
}

TEST(Skyx, PowerFollowsThePowerDistanceAndSunDimming) {
  EXPECT_NEAR(weightOf(skyxPixel(kSkyxLamp, {"conventions.power_distance=200"})), 0.064, 1e-6);
  // A sun under the floor adds no weight, but still dims: k = 1 - 0.5, and never less than 0.25.
  for (const auto& [sun, k] : {std::pair{0.5, 0.5}, {2.0, 0.25}}) {
    const std::string lights = fmt::format("{}, {{type: sun, angles: [-90, 0], color: {}}}", kSkyxLamp, sun);
    EXPECT_NEAR(weightOf(skyxPixel(lights)), 0.128, 1e-6);
    EXPECT_NEAR(weightOf(skyxPixel(lights, {"conventions.sun_dimming=true"})),
                2 * (k * 10 / 100) * std::pow(1 - 2 / (k * 10), 2), 1e-6);
  }
}

TEST(Skyx, AThinSurfaceKeepsAFifthOfItsLightInShadow) {
  EXPECT_NEAR(
      weightOf(skyxPixel(kSkyxLamp, {"lights.lamp.shadow=true", "objects.floor.material.thickness=0.5"})),
      0.128 * 0.2, 1e-6);
}

TEST(Skyx, ASpotHasAHardEdgeAt36Degrees) {
  for (const double degrees : {35.5, 36.5}) {
    const double angle = glm::radians(degrees);
    const std::string spot = fmt::format("{{type: spot, position: [0, 2, 0], direction: [{}, {}, 0]}}",
                                         std::sin(angle), -std::cos(angle));
    EXPECT_NEAR(weightOf(skyxPixel(spot)), degrees < 36 ? 0.128 : 0, 1e-6);
  }
}

TEST(Skyx, AnEightBitAccumulatorClipsEachSum) {
  const Image calm = skyxPixel(kSkyxLamp, {"formats.accumulation=unorm8"});
  const Image clipped = skyxPixel(kSkyxLamp, {"formats.accumulation=unorm8", "lights.lamp.color=[10, 1, 0]"});
  EXPECT_NEAR(weightOf(calm) * 255, 33, 1e-4);
  EXPECT_EQ(planeOf(calm, "overflow.Y")[0], 0);
  EXPECT_TRUE(near(tripleAt(clipped, 0), 0.6 * dvec3(255, 163, 0) / 255.0, 1e-6));
  EXPECT_EQ(planeOf(clipped, "overflow.Y")[0], 1);
}

}  // namespace
}  // namespace goldlight::test
