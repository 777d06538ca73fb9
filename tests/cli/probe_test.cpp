#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/io/image_file.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

using testing::HasSubstr;

dvec3 tripleOf(const nlohmann::json& numbers) {
  return std::bit_cast<dvec3>(numbers.get<std::array<double, 3>>());
}

nlohmann::json probeJson(const Sandbox& box, const std::string& scene, ivec2 pixel) {
  const Outcome outcome =
      box.goldlight({"probe", scene, std::to_string(pixel.x), std::to_string(pixel.y), "--json", "-"});
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return nlohmann::json::parse(outcome.out);
}

TEST(Probe, ItsTermsSumToTheRenderedPixel) {
  const Sandbox box;
  const std::string scene = sourceDir() / "scenes/gallery.yaml";
  ASSERT_EQ(
      box.goldlight({"render", scene, "-o", "a.exr", "-o", "a.png", "--layers", "normal,emissive"}).status,
      0);
  const Image image = readImage(box / "a.exr").image, picture = readImage(box / "a.png").image;
  for (const ivec2 pixel : {ivec2(200, 200), ivec2(0, 0), ivec2(479, 269), ivec2(300, 140)}) {
    const size_t i = static_cast<size_t>(pixel.y) * image.width + pixel.x;
    const nlohmann::json probe = probeJson(box, scene, pixel);
    const nlohmann::json& surface = probe.at("surfaces").at(0);
    EXPECT_TRUE(near(tripleOf(probe["radiance"]), tripleAt(image, i), 0));
    EXPECT_TRUE(near(tripleOf(probe["picture"]), 255.0 * tripleAt(picture, i), 0, 0.01));
    EXPECT_TRUE(near(tripleOf(surface["normal"]), tripleAt(image, i, "normal.", "XYZ"), 0));

    dvec3 sum = tripleAt(image, i, "emissive.") + dvec3(0.04, 0.04, 0.055) * tripleOf(surface["base_color"]) *
                                                      surface["occlusion"].get<double>();
    for (const nlohmann::json& light : surface["lights"])
      sum += tripleOf(light["diffuse"]) + tripleOf(light["specular"]);
    EXPECT_TRUE(near(sum, tripleAt(image, i), 1e-6));
  }
}

constexpr const char* kProbedFloor = R"(
image: {size: [9, 9]}
camera: {position: [0, 3, -4], fov_y: 5}
objects:
  - {name: floor, shape: plane, scale: 4}
  - {name: roof, shape: plane, position: [0, 1, 0]}
lights:
  - {name: sun, type: sun, angles: [90, 0], shadow: {split_distances: [2, 6, 20]}}
  - {name: lamp, type: point, position: [4, 1, 0], shadow: true}
)";

TEST(Probe, NamesTheSplitTheCubeFaceAndTheOccluder) {
  const Sandbox box;
  const nlohmann::json surface =
      probeJson(box, box.write("a.yaml", kProbedFloor), {4, 4}).at("surfaces").at(0);
  const nlohmann::json &sun = surface["lights"][0]["shadow"], &lamp = surface["lights"][1]["shadow"];
  EXPECT_EQ(surface["object"], "floor");
  EXPECT_EQ(sun["map"], "split2");
  EXPECT_EQ(sun["visibility"], 0);
  EXPECT_EQ(sun["occluder"]["object"], "roof");
  EXPECT_NEAR(sun["occluder"]["distance"].get<double>(), 1, 1e-3);
  EXPECT_EQ(lamp["map"], "-x");
  EXPECT_TRUE(lamp["occluder"].is_null());
  EXPECT_THAT(box.goldlight({"probe", "a.yaml", "4", "4"}).out,
              testing::AllOf(HasSubstr("floor"), HasSubstr("split2"), HasSubstr("roof")));
}

TEST(Probe, RefusesAPixelOutsideTheImage) {
  const Sandbox box;
  const Outcome outcome = box.goldlight({"probe", box.write("a.yaml", kProbedFloor), "9", "0"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("9"));
}

}  // namespace
}  // namespace goldlight::test
