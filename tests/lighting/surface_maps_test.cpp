// Textures and blending, as whole frames show them.
#include <fmt/core.h>

#include "core/io/image_file.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// A card that fills a picture of `side` pixels, with u to the right and v down. MAP in `material` stands for
// a file of these texels.
Image cardWith(int side, const Texels& texels, std::string material, const Words& sets = {}) {
  const Sandbox box;
  material.replace(material.find("MAP"), 3, "'" + box.write("map.png", encodePng(texels)).string() + "'");
  return imageOf(
      sceneFrom(fmt::format("image: {{size: [{0}, {0}]}}\ncamera: {{position: [0, 0, 1], ortho_height: 1}}\n"
                            "objects: [{{name: card, shape: plane, rotation: [90, 0, 0], material: "
                            "{{base_color: 1, {1}}}}}]",
                            side, material),
                sets),
      {"all"});
}

Texels bytesOf(int width, int height, int channels, std::initializer_list<uint8_t> values) {
  Buffer<uint8_t> bytes(values.size());
  std::copy(values.begin(), values.end(), bytes.begin());
  return {width, height, channels, bytes};
}

// Texels and mips may be kept in 16 bits.
constexpr double kTexelStep = 1e-4;

void expectRow(const Image& image, const std::string& channel, const std::vector<double>& values) {
  for (size_t x = 0; x < values.size(); ++x)
    EXPECT_NEAR(planeOf(image, channel)[x], values[x], kTexelStep) << channel << " at " << x;
}

TEST(SurfaceMaps, TheFirstTexelIsTopLeft) {
  const Image image = cardWith(2, bytesOf(2, 2, 1, {0, 51, 102, 255}), "occlusion_map: MAP");
  expectRow(image, "material.occlusion", {0, 0.2, 0.4, 1});
}

TEST(SurfaceMaps, SrgbIsDecodedBeforeFiltering) {
  const Texels blackAndWhite = bytesOf(2, 1, 1, {0, 255});
  expectRow(cardWith(4, blackAndWhite, "base_color_map: {file: MAP, wrap: clamp}"), "base_color.R",
            {0, 0.25, 0.75, 1});
  expectRow(cardWith(1, blackAndWhite, "base_color_map: MAP"), "base_color.R", {0.5});
  expectRow(cardWith(1, bytesOf(1, 1, 1, {128}), "emissive: 2, emissive_map: MAP"), "emissive.G",
            {2 * 0.2158605});
}

TEST(SurfaceMaps, EachWrapContinuesTheImageItsOwnWay) {
  const std::vector<std::pair<const char*, std::vector<double>>> rows{
      {"repeat", {0, 1, 0, 1, 0, 1}}, {"clamp", {0, 1, 1, 1, 1, 1}}, {"mirror", {0, 1, 1, 0, 0, 1}}};
  for (const auto& [wrap, row] : rows)
    expectRow(
        cardWith(
            6, bytesOf(2, 1, 1, {0, 255}),
            fmt::format("uv_scale: [3, 1], occlusion_map: {{file: MAP, filter: nearest, wrap: {}}}", wrap)),
        "material.occlusion", row);
}

// Level 0 has stripes, and level 1 is an even 0.5. Only v is minified, so each pixel stays on its stripe's
// middle.
TEST(SurfaceMaps, TheLevelIsTheLogOfTheLongerDerivative) {
  const Texels stripes = bytesOf(2, 2, 1, {0, 255, 0, 255});
  for (const double texelsPerPixel : {0.5, 1.0, 1.25, 1.7, 2.0, 9.0}) {
    const double level = glm::clamp(std::log2(texelsPerPixel), 0.0, 1.0);
    const std::string scale = fmt::format("uv_scale: [1, {}], ", texelsPerPixel);
    expectRow(cardWith(2, stripes, scale + "occlusion_map: MAP"), "material.occlusion",
              {level / 2, 1 - level / 2});
    expectRow(cardWith(2, stripes, scale + "occlusion_map: {file: MAP, filter: bilinear}"),
              "material.occlusion", {0, 1});
  }
}

TEST(SurfaceMaps, GreenIsRoughnessAndBlueIsMetallic) {
  const Image image =
      cardWith(1, bytesOf(1, 1, 3, {0, 51, 102}), "roughness: 0.5, metallic: 1, metallic_roughness_map: MAP");
  expectRow(image, "material.roughness", {0.1});
  expectRow(image, "material.metallic", {0.4});
}

TEST(SurfaceMaps, ANormalMapsRedIsRightAndItsGreenUp) {
  const Texels leaning = bytesOf(1, 1, 3, {153, 204, 255});  // 0.2, 0.6, 1
  const std::string material = "objects.card.material.";
  const std::vector<std::pair<Words, dvec3>> normals{
      {{}, {0.2, 0.6, 1}},
      {{material + "normal_scale=2"}, {0.4, 1.2, 1}},
      {{material + "normal_y=down"}, {0.2, -0.6, 1}},
      {{"objects.card.scale=[-1, 1, 1]"}, {-0.2, 0.6, 1}},
      {{"objects.card.scale=[3, 1, 1]"}, {0.2, 0.6, 1}},
      {{"conventions.missing_tangents=derived"}, {0.2, 0.6, 1}},
      // From behind, a bump is a dent.
      {{material + "double_sided=true", "camera.position=[0, 0, -1]"}, {-0.2, -0.6, -1}},
  };
  for (const auto& [sets, normal] : normals)
    EXPECT_TRUE(near(tripleAt(cardWith(2, leaning, "normal_map: MAP", sets), 0, "normal.", "XYZ"),
                     glm::normalize(normal), 0, kTexelStep))
        << testing::PrintToString(sets);
}

TEST(SurfaceMaps, ASpecularMapMultipliesTheHighlightAlone) {
  const Image image =
      cardWith(1, bytesOf(1, 1, 3, {255, 128, 0}), "model: phong, specular: 0.5, specular_map: MAP",
               {"lights=[{type: sun, direction: [0, 0, -1]}]"});
  EXPECT_TRUE(near(tripleAt(image, 0), 1.0 + 0.5 * dvec3(1, 0.2158605, 0), 0, kTexelStep));
}

TEST(SurfaceMaps, ACutOutTestsAlphaAfterFiltering) {
  // Alpha is 0, 0.25, 0.75 and 1 across the picture.
  const Texels fading = bytesOf(2, 1, 2, {255, 0, 255, 255});
  expectRow(cardWith(4, fading, "alpha_cutoff: 0.2, base_color_map: {file: MAP, wrap: clamp}"), "depth.Z",
            {0, 1, 1, 1});
  expectRow(cardWith(4, fading, "alpha_cutoff: 0.8, base_color_map: {file: MAP, wrap: clamp}"), "depth.Z",
            {0, 0, 0, 1});
}

TEST(Blending, SurfacesAreLitAndCompositedFromBackToFrontInAnyOrder) {
  const Image image = imageOf(sceneFrom(R"(
image: {size: [4, 4]}
camera: {position: [0, 5, 0], ortho_height: 0.5}
objects:
  - {shape: plane, position: [0, 2, 0], material: {model: lambert, base_color: [1, 0, 0], alpha: 0.5, alpha_mode: blend}}
  - {shape: plane, position: [0, 1, 0], material: {model: lambert, base_color: [0, 1, 0], alpha: 0.25, alpha_mode: blend}}
  - {shape: plane, position: [0, -1, 0], material: {model: lambert, base_color: 1, alpha: 0.9, alpha_mode: blend}}
  - {shape: plane, material: {model: lambert, base_color: [0, 0, 1]}}
lights: [{type: sun, angles: [90, 0], intensity: 2, shadow: true}])"),
                              {"depth"});
  // They write no depth and cast no shadow, and the one under the floor is hidden.
  for (size_t i = 0; i < image.pixelCount(); ++i) {
    EXPECT_TRUE(near(tripleAt(image, i), 2.0 * dvec3(0.5, 0.5 * 0.25, 0.5 * 0.75), 1e-6));
    EXPECT_FLOAT_EQ(planeOf(image, "depth.Z")[i], 5);
  }
}

}  // namespace
}  // namespace goldlight::test
