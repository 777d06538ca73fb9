// The G-buffer, its formats and the samples, as a frame's layers show them.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <gmock/gmock.h>

#include "core/error.h"
#include "core/parallel.h"
#include "tests/support/memory_limit.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// One pixel is 1 m. The card covers the left half, and faces the camera.
constexpr const char* kCard = R"(
image: {size: [8, 8]}
camera: {position: [0, 0, 5], ortho_height: 8, near: 1, far: 11}
background: [0.1, 0.2, 0.3]
materials: {card: {base_color: [0.3, 0.5, 0.7], roughness: 0.33, metallic: 0.25}}
objects:
  - {name: hidden, shape: box, position: [0, 0, 50]}
  - {name: card, shape: plane, material: card, position: [-4, 0, 0.3], rotation: [90, 0, 0], scale: 8}
)";
constexpr size_t kOnCard = 8 * 2 + 1;
constexpr size_t kOffCard = 8 * 2 + 6;

TEST(Layers, HoldTheSurfaceUnderEachPixelsCentre) {
  const Image image = imageOf(sceneFrom(kCard, {"materials.card.emissive=[1, 2, 3]"}), {"all"});
  EXPECT_TRUE(near(tripleAt(image, kOnCard, "position.", "XYZ"), {-2.5, 1.5, 0.3}, 0, 1e-6));
  EXPECT_TRUE(near(tripleAt(image, kOnCard, "normal.", "XYZ"), {0, 0, 1}, 0, 1e-6));
  EXPECT_TRUE(near(tripleAt(image, kOnCard, "base_color."), {0.3, 0.5, 0.7}, 1e-6));
  EXPECT_TRUE(near(tripleAt(image, kOnCard, "emissive."), {1, 2, 3}, 1e-6));
  EXPECT_FLOAT_EQ(planeOf(image, "depth.Z")[kOnCard], 4.7);
  EXPECT_FLOAT_EQ(planeOf(image, "material.roughness")[kOnCard], 0.33);
  EXPECT_FLOAT_EQ(planeOf(image, "material.metallic")[kOnCard], 0.25);
  EXPECT_FLOAT_EQ(planeOf(image, "material.occlusion")[kOnCard], 1);
  EXPECT_EQ(std::bit_cast<uint32_t>(planeOf(image, "id.object")[kOnCard]), 2);
  EXPECT_THAT(std::bit_cast<uint32_t>(planeOf(image, "id.triangle")[kOnCard]), testing::AnyOf(1, 2));
}

TEST(Layers, AreZeroWhereNothingIsDrawn) {
  const Image image = imageOf(sceneFrom(kCard, {"lights=[{type: sun, direction: [0, 0, -1], shadow: true}]"}),
                              {"all", "lights"});
  EXPECT_TRUE(near(tripleAt(image, kOffCard), {0.1, 0.2, 0.3}, 1e-6));
  for (const Channel& channel : image.channels)
    EXPECT_TRUE(channel.name.size() == 1 || channel.values[kOffCard] == 0) << channel.name;
}

TEST(Layers, TheEarlierOfTwoSurfacesAtEqualDepthWins) {
  const Image image =
      imageOf(sceneFrom(kCard, {"objects.card.repeat={count: [3, 1, 1], step: [0, 0, 0]}"}), {"id"});
  EXPECT_EQ(std::bit_cast<uint32_t>(planeOf(image, "id.object")[kOnCard]), 2);
}

TEST(Layers, BackFacesAreCulledOrFlippedAndMirrorsKeepTheirFront) {
  const std::vector<std::pair<Words, double>> normalZs{
      {{"objects.card.rotation=[-90, 0, 0]"}, 0},
      {{"objects.card.rotation=[-90, 0, 0]", "materials.card.double_sided=true"}, 1},
      {{"objects.card.scale=[-8, 8, 8]"}, 1},
      {{"objects.card.scale=[8, -8, 8]"}, 0},
      {{"objects.card.scale=[8, -8, 8]", "materials.card.double_sided=true"}, 1},
  };
  for (const auto& [sets, z] : normalZs)
    EXPECT_NEAR(planeOf(imageOf(sceneFrom(kCard, sets), {"normal"}), "normal.Z")[kOnCard], z, 1e-6)
        << testing::PrintToString(sets);
}

TEST(Layers, AStretchedSpheresNormalsAreTheEllipsoids) {
  const Image image = imageOf(sceneFrom("image: {size: [32, 32]}\ncamera: {position: [1, 2, 5]}\nobjects: "
                                        "[{shape: sphere, segments: 256, scale: [-4, 1, 2]}]"),
                              {"position", "normal"});
  for (size_t i = 0; i < image.pixelCount(); ++i) {
    const dvec3 p = tripleAt(image, i, "position.", "XYZ");
    if (p == dvec3(0)) continue;
    // Within a facet of 1.4 degrees, interpolation is off by about its square, times the stretch.
    ASSERT_TRUE(near(tripleAt(image, i, "normal.", "XYZ"), glm::normalize(p / dvec3(16, 1, 4)), 0, 0.01));
  }
  EXPECT_GT(planeOf(image, "normal.Z")[centreOf(image)], 0);
}

// The card's edge crosses column 4. The standard positions lie at each odd eighth, or each sixteenth, of a
// pixel.
TEST(Samples, RadianceIsTheMeanOverTheStandardPositions) {
  for (const int samples : {1, 4, 16}) {
    for (int sixteenths = 0; sixteenths < 16; ++sixteenths) {
      const Image image = imageOf(sceneFrom(
          kCard, {fmt::format("image.samples={}", samples), "background=0", "materials.card.emissive=1",
                  fmt::format("objects.card.position=[{}, 0, 0]", -4 + (sixteenths + 0.5) / 16)}));
      const int covered = samples == 16 ? sixteenths + 1 : (sixteenths * samples + 8) / 16;
      EXPECT_FLOAT_EQ(planeOf(image, "R")[8 * 2 + 4] * samples, covered)
          << samples << " samples, at " << sixteenths;
    }
  }
}

TEST(Formats, TheGBufferIsRoundedBeforeItIsLit) {
  const Image image =
      imageOf(sceneFrom(kCard, {"ambient=1", "formats={base_color: unorm8, material: unorm8, depth: d16}",
                                "materials.card.base_color=[0.11, 0.21, 0.31]"}),
              {"all"});
  EXPECT_TRUE(near(tripleAt(image, kOnCard), dvec3(28, 54, 79) / 255.0, 1e-6));
  EXPECT_FLOAT_EQ(planeOf(image, "material.roughness")[kOnCard], 84.0 / 255);
  // 4.7 m is 0.37 of the way from near to far, which is 24247.95 steps.
  EXPECT_NEAR(planeOf(image, "position.Z")[kOnCard], 5 - (1 + 10 * 24248.0 / 65535), 2e-6);
}

TEST(Formats, ANarrowAccumulatorRoundsAndClipsAfterEachLight) {
  const auto lit = [](double intensity) {
    return imageOf(
        sceneFrom(
            fmt::format("{}\nlights: [&sun {{type: sun, direction: [0, 0, -1], intensity: {}}}, *sun, *sun]",
                        kCard, intensity),
            {"formats.accumulation=unorm8", "materials.card.base_color=[1, 0.25, 0]",
             "materials.card.metallic=0", "materials.card.model=lambert"}),
        {"overflow"});
  };
  // Each light adds 1.6 steps of red and 0.4 of green, which become 2 and 0.
  const Image dim = lit(1.6 / 255), bright = lit(0.8);
  EXPECT_TRUE(near(tripleAt(dim, kOnCard) * 255.0, {6, 0, 0}, 1e-6));
  EXPECT_EQ(planeOf(dim, "overflow.Y")[kOnCard], 0);
  EXPECT_TRUE(near(tripleAt(bright, kOnCard), {1, 0.6, 0}, 1e-6));
  EXPECT_EQ(planeOf(bright, "overflow.Y")[kOnCard], 1);
}

TEST(Blending, LayersPastTheMemoryLimitAreRefused) {
  const auto panes = [](const std::string& size, int count) {
    return sceneFrom(
        "image: {size: " + size +
        "}\ncamera: {position: [0, 9, 0]}\nobjects: [{shape: plane, scale: 99, material: {alpha: 0.01}, "
        "repeat: {count: [1, " +
        std::to_string(count) + ", 1], step: [0, -0.001, 0]}}]");
  };
  const MemoryLimit limit(size_t{1 << 20} * threadCount());
  const auto refusedFor = [](const char* what) {
    return testing::ThrowsMessage<Error>(testing::HasSubstr(what));
  };
  EXPECT_NO_THROW(imageOf(panes("[64, 64]", 4)));
  EXPECT_THAT([&] { return imageOf(panes("[64, 64]", 1000)); }, refusedFor("layers of overlapping surfaces"));
  EXPECT_THAT([&] { return imageOf(panes("[512, " + std::to_string(256 * threadCount()) + "]", 4)); },
              refusedFor("layers of blended surfaces"));
}

TEST(EngineCamera, ItsOwnMatricesGiveTheSamePicture) {
  // A field of view of 90 degrees from (0, 1, 4), with near 1 and far 9, in either depth range.
  const std::string rest =
      "image: {size: [64, 32]}\nobjects: [{shape: torus, scale: [9, 1, 9]}]\nlights: [{type: sun, angles: "
      "[30, 40], shadow: true}]\n";
  const Image expected = imageOf(
      sceneFrom(rest + "camera: {position: [0, 1, 4], target: [0, 1, 0], fov_y: 90, near: 1, far: 9}"));
  for (const char* depth : {"-1.25, -1, 0, 0, -2.25, 0], clip_depth: minus_one_to_one",
                            "-1.125, -1, 0, 0, -1.125, 0], clip_depth: zero_to_one"}) {
    const Image actual = imageOf(sceneFrom(rest +
                                           "camera: {view: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -4, "
                                           "1], projection: [0.5, 0, 0, 0, 0, 1, 0, 0, 0, 0, " +
                                           depth + "}"));
    EXPECT_EQ(shareOver(actual, expected, 1e-4, 1e-6), 0) << depth;
  }
}

}  // namespace
}  // namespace goldlight::test
