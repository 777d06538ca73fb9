// Nothing about how a frame is computed may change a bit of it.
#include "core/math/simd.h"
#include "core/parallel.h"
#include "tests/support/random_scene.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// No multiple of any vector's or tile's width.
constexpr ivec2 kOddSize{149, 83};

Scene withSmallMaps(Scene scene) {
  scene.size = kOddSize;
  for (Light& light : scene.lights)
    if (light.shadow) light.shadow->size = 200;
  return scene;
}

// Between them: every shading model, map, light, volume, tone map and kind of format; cut-outs; blending;
// samples.
std::vector<Scene> variedScenes() {
  std::vector<Scene> scenes;
  const auto add = [&](const std::string& name, const Words& sets = {}) -> Scene& {
    return scenes.emplace_back(withSmallMaps(shippedScene(name, kOddSize, sets)));
  };
  add("hall");
  add("gallery", {"image.samples=4", "lights.fill.volume={shape: cone, rotation: [-40, 0, 0]}"});
  add("normal-specular",
      {"formats={base_color: srgb8, normal: oct8, material: unorm8, depth: d16, accumulation: r11g11b10}"});
  add("conformance/surfaces",
      {"profile=threejs", "formats={normal: unorm10, depth: d32f_reversed, accumulation: f16}"});
  add("wall-lamp-hemisphere", {"lights.lamp.shadow=true"});
  add("overflow");
  for (Material& material : add("conformance/lamp-shadows").materials) {
    if (material.name != "clay" && material.name != "lattice") continue;
    material.alphaMode = AlphaMode::kBlend;
    material.alpha = 0.6;
  }
  for (unsigned seed = 1; seed <= 4; ++seed) scenes.push_back(withSmallMaps(sceneFrom(randomScene(seed))));
  return scenes;
}

// The scenes are read again, so that their mips are made again too.
std::vector<Frame> renderVaried(const FrameRequest& request) {
  std::vector<Frame> frames;
  for (const Scene& scene : variedScenes()) frames.push_back(Renderer(scene).render(request));
  return frames;
}

// With layers, and without them, which lets the renderer skip more.
void expectUsualFrames(FrameRequest request = {}) {
  static const std::vector<Frame> usual = renderVaried({.layers = {"all"}});
  const std::vector<Frame> plain = renderVaried(request);
  request.layers = {"all"};
  const std::vector<Frame> layered = renderVaried(request);
  for (size_t i = 0; i < usual.size(); ++i) {
    EXPECT_TRUE(sameBits(layered[i].image, usual[i].image)) << "scene " << i;
    EXPECT_TRUE(plain[i].picture.rgb == usual[i].picture.rgb) << "scene " << i;
    for (const char* channel : {"R", "G", "B"})
      EXPECT_TRUE(planeOf(plain[i].image, channel) == planeOf(usual[i].image, channel)) << "scene " << i;
  }
}

TEST(EqualBits, ForAnyThreadCount) {
  for (const int threads : {1, 2, 5}) {
    SCOPED_TRACE(threads);
    setThreadCount(threads);
    expectUsualFrames();
  }
  setThreadCount(0);
}

TEST(EqualBits, ForEverySimdTarget) {
  const std::vector<std::string> targets = simdTargets();
  for (const std::string& target : targets) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    expectUsualFrames();
  }
  setSimdTarget(targets.front());
}

TEST(EqualBits, WithoutLightCulling) { expectUsualFrames({.cullLights = false}); }

TEST(EqualBits, WhenEveryMapIsDrawnWhole) {
  expectUsualFrames({.onShadowMap = [](const Light&, const std::string&, const Image&) {}});
}

// With maps of their real sizes, of which pixels read only a small part.
TEST(EqualBits, WhenLargeMapsAreDrawnWhole) {
  std::vector<Scene> scenes;
  for (const char* name : {"avenue", "pssm"}) scenes.push_back(shippedScene(name, {320, 180}));
  for (unsigned seed = 5; seed <= 16; ++seed) scenes.push_back(sceneFrom(randomScene(seed)));
  for (const Scene& scene : scenes) {
    const Frame whole = Renderer(scene).render(
        {.layers = {"shadow"}, .onShadowMap = [](const Light&, const std::string&, const Image&) {}});
    EXPECT_TRUE(sameBits(imageOf(scene, {"shadow"}), whole.image)) << "scene " << &scene - scenes.data();
  }
}

TEST(EqualBits, ForAnyBatchSize) {
  const Scene gallery = withSmallMaps(shippedScene("gallery", kOddSize));
  EXPECT_EQ(Renderer(gallery).render().stats.shadowBatches, 1);
  EXPECT_GT(Renderer(gallery).render({.shadowPoolBytes = 1}).stats.shadowBatches, 1);
  expectUsualFrames({.shadowPoolBytes = 1});
}

TEST(EqualBits, ForAFrameAloneOrInASequence) {
  const Scene scene = shippedScene("static-dynamic", kOddSize,
                                   {"camera.keys={0: {position: [-3, 6, 9]}, 2: {position: [3, 2, 6]}}"});
  Renderer sequence(scene);
  for (int frame = 0; frame < scene.frames; ++frame)
    EXPECT_TRUE(
        sameBits(sequence.render({.frame = frame, .layers = {"all"}}).image, imageOf(scene, {"all"}, frame)))
        << frame;
}

}  // namespace
}  // namespace goldlight::test
