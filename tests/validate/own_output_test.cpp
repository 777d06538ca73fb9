// The reference is a correct renderer, so whatever it draws lies within its own bounds.
#include <fmt/core.h>

#include <random>

#include "core/io/image_file.h"
#include "golden/validate/validate.h"
#include "tests/support/random_scene.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

constexpr ivec2 kOwnSize{96, 54};

template <class T>
T pick(std::mt19937& dice, std::initializer_list<T> choices) {
  return std::data(choices)[dice() % choices.size()];
}

void rollFormats(std::mt19937& dice, Formats& formats) {
  using enum Format;
  using Depth = DepthFormat;
  formats = {pick(dice, {kF32, kF16, kSrgb8, kUnorm8}),
             pick(dice, {kF32, kF16, kUnorm8, kUnorm10, kOct8, kOct16}), pick(dice, {kF32, kF16, kUnorm8}),
             pick(dice, {Depth::kF32, Depth::kD16, Depth::kD24, Depth::kD32f, Depth::kD32fReversed}),
             pick(dice, {kF32, kF16, kR11G11B10, kUnorm8})};
}

void rollShadow(std::mt19937& dice, LightType type, Shadow& shadow) {
  shadow.method = pick(dice, {ShadowMethod::kMap, ShadowMethod::kMap, ShadowMethod::kTraced});
  shadow.size = pick(dice, {64, 200, 512});
  shadow.filter = pick(dice, {1, 3, 5});
  shadow.normalBias = pick(dice, {1.0, 1.0, 3.0, 0.5, 0.0});
  shadow.depthBias = pick(dice, {1.0, 1.0, 6.0, 0.0});
  shadow.intensity = pick(dice, {1.0, 0.6});
  shadow.floor = pick(dice, {0.0, 0.15});
  if (type == LightType::kSun) {
    shadow.blend = pick(dice, {0.0, 0.3});
    if (shadow.splitDistances.empty()) shadow.distance = pick(dice, {7.0, 40.0});
  } else {
    shadow.near = pick(dice, {0.001, 1.2});
    shadow.far = pick(dice, {kInfinity, 4.0});
  }
}

void expectWithinOwnBounds(Scene scene, unsigned seed) {
  std::mt19937 dice(seed);
  scene.size = kOwnSize;
  rollFormats(dice, scene.formats);
  for (Light& light : scene.lights)
    if (light.shadow) rollShadow(dice, light.type, *light.shadow);

  const Sandbox box;
  const int last = scene.frames - 1;
  const Frame frame = Renderer(scene).render({.frame = last, .layers = {"all"}});
  Capture capture = readCapture(box.write("a.exr", encodeExr(frame.image)), scene, last);
  capture.picture = readCapture(box.write("a.png", encodePng(frame.picture)), scene, last).picture;
  capture.formats = scene.formats;

  // So small a picture with such coarse maps may well be inconclusive, but it is never wrong.
  const CaseResult result = validateCapture(scene, capture).result;
  const Validation validation = result.validation.value_or(Validation());
  const std::string said = fmt::format("{}, seed {}: {}; {}", scene.name, seed, result.reason,
                                       result.details.empty() ? "" : result.details.front());
  EXPECT_GE(validation.stagesChecked.size(), 5) << said;
  EXPECT_EQ(validation.stage.value_or("none"), "none") << said;
  EXPECT_EQ(validation.pixelsOutside, 0) << said;
}

TEST(OwnOutput, StaysWithinTheBoundsOnRandomScenes) {
  for (unsigned seed = 101; seed <= 130; ++seed) expectWithinOwnBounds(sceneFrom(randomScene(seed)), seed);
}

TEST(OwnOutput, StaysWithinTheBoundsUnderEveryProfile) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    for (const char* name : {"conformance/surfaces", "conformance/lamp-shadows"})
      expectWithinOwnBounds(shippedScene(name, kOwnSize, {"profile=threejs"}), seed);
    for (const char* name :
         {"sun-weak", "floor-leak-filled", "shadow-intensity", "wall-lamp-hemisphere", "overflow"})
      expectWithinOwnBounds(shippedScene(name, kOwnSize), seed);
  }
}

TEST(OwnOutput, StaysWithinTheBoundsWithBlendingAndStaticMaps) {
  for (unsigned seed = 1; seed <= 3; ++seed) {
    expectWithinOwnBounds(shippedScene("conformance/lamp-shadows", kOwnSize,
                                       {"materials.clay={alpha: 0.6, alpha_mode: blend}"}),
                          seed);
    expectWithinOwnBounds(shippedScene("static-dynamic", kOwnSize), seed);
  }
}

}  // namespace
}  // namespace goldlight::test
