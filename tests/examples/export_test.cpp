#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/io/image_file.h"
#include "tests/support/random_scene.h"
#include "tests/support/round_trip.h"

namespace goldlight::test {
namespace {

using testing::HasSubstr;

nlohmann::json exportedJson(const Scene& scene, int frame = 0) {
  const Sandbox box;
  return nlohmann::json::parse(contentsOf(exportScene(scene, frame, box / "a.glb").json));
}

TEST(Export, IsValidGltfWithTheScenesGBuffer) {
  constexpr ivec2 kSize{160, 90};
  const Sandbox box;
  Words files;
  const auto check = [&](const std::string& name, const Scene& scene, int frame = 0) {
    expectSameGBuffer(box, scene, name, frame);
    files.push_back(name + ".glb");
  };
  for (const char* name : {"hall", "gallery", "normal-specular", "classic-shaders", "merge-remedy"})
    check(name, shippedScene(name, kSize));
  for (unsigned seed = 1; seed <= 3; ++seed)
    check("random" + std::to_string(seed), sceneFrom(randomScene(seed)));
  check("posed", shippedScene("static-dynamic", kSize), 1);
  check("empty", sceneFrom("image: {size: [8, 8]}\ncamera: {position: [0, 0, 1]}"));
  check("baked", shippedScene("conformance/surfaces", kSize,
                              {"materials.plate.normal_y=down", "materials.plate.uv_scale=[-2, 3]"}));
  check("derived", shippedScene("conformance/surfaces", kSize, {"profile=threejs"}));

  Scene sheared = shippedScene("conformance/surfaces", kSize);
  for (Object& object : sheared.objects) object.transform[2] += 0.3 * object.transform[0];
  check("sheared", sheared);

  Scene withoutSecondUvs = shippedScene("conformance/surfaces", kSize);
  for (Material& material : withoutSecondUvs.materials) material.baseColorMap.uvSet = 1;
  check("first-uvs", withoutSecondUvs);

  // A float image is linear, and glTF holds neither its format nor linear colours.
  Image ramp{4, 1};
  for (const char* name : {"R", "G", "B"})
    std::copy_n(std::array{0.002F, 0.1F, 0.5F, 1.0F}.begin(), 4, ramp.add(name));
  check("float", shippedScene("conformance/surfaces", kSize,
                              {"materials.plate.base_color_map={file: '" +
                               box.write("ramp.exr", encodeExr(ramp)).string() + "', filter: nearest}"}));
  expectValidGltf(box, files);
}

TEST(Export, TheJsonHoldsWhatGltfCannot) {
  const nlohmann::json json = exportedJson(shippedScene("normal-specular", {64, 36}));
  const auto glazed = std::find_if(json["materials"].begin(), json["materials"].end(),
                                   [](const auto& m) { return m["name"] == "glazed"; });
  ASSERT_NE(glazed, json["materials"].end());
  EXPECT_EQ((*glazed)["model"], "blinn_phong");
  EXPECT_EQ((*glazed)["shininess"], 60);
  EXPECT_TRUE((*glazed)["specular_map"]["texture"].is_number());
  EXPECT_EQ(json["lights"][0]["volume"]["shape"], "box");
  EXPECT_EQ(json["resolve"]["tone_map"], "neutral");
  EXPECT_THAT(
      json["not_in_gltf"].get<Words>(),
      testing::IsSupersetOf({"ambient", "lights.lamp_0.volume", "materials.glazed.model: blinn_phong"}));
}

dvec3 projected(const nlohmann::json& view, const char* clipDepth, dvec3 point) {
  const auto matrix = [](const nlohmann::json& numbers) {
    return std::bit_cast<dmat4>(numbers.get<std::array<double, 16>>());
  };
  const dvec4 clip = matrix(view["projection"][clipDepth]) * matrix(view["view"]) * dvec4(point, 1);
  return dvec3(clip) / clip.w;
}

TEST(Export, MatricesAreColumnMajorForBothDepthRanges) {
  const nlohmann::json json = exportedJson(sceneFrom(R"(
image: {size: [20, 10]}
camera: {position: [0, 0, 1], fov_y: 90, near: 1, far: 9}
objects: [{shape: box, scale: 30}]
lights: [{type: point, position: [1, 2, 3], range: 9, shadow: true}])"));
  EXPECT_TRUE(near(projected(json["camera"], "zero_to_one", {2, 1, 0}), {1, 1, 0}, 0, 1e-12));
  EXPECT_TRUE(near(projected(json["camera"], "minus_one_to_one", {2, 1, 0}), {1, 1, -1}, 0, 1e-12));
  EXPECT_TRUE(near(projected(json["camera"], "zero_to_one", {0, 0, -8}), {0, 0, 1}, 0, 1e-12));
  for (int face = 0; face < 6; ++face) {
    dvec3 ahead(1, 2, 3);
    ahead[face / 2] += face % 2 == 0 ? 1 : -1;
    EXPECT_TRUE(near(projected(json["lights"][0]["shadow"]["maps"][face], "zero_to_one", ahead), {0, 0, 1},
                     0.01, 1e-12))
        << face;
  }
}

TEST(Export, TheCommandKeepsFilesThatAreNotItsOwn) {
  const Sandbox box;
  const std::string model = contentsOf(sourceDir() / "scenes/assets/gallery.glb");
  box.write("room.glb", model);
  box.write("room.yaml", "camera: {position: [0, 1, 5]}\nobjects: [{mesh: room.glb}]");
  const std::vector<std::pair<Words, std::string>> refusals{
      {{"export", "room.glb", "-o", "./room.glb"}, "the scene itself"},
      {{"export", "room.yaml", "-o", "room.glb"}, "not an earlier export"},
      {{"export", "room.yaml", "-o", "out.gltf"}, "ends in .glb"},
      {{"export", "room.yaml", "-o", "out.glb", "--frame", "1"}, "no frame 1"},
  };
  for (const auto& [words, message] : refusals) {
    const Outcome outcome = box.goldlight(words);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_TRUE(contentsOf(box / "room.glb") == model);
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(box.goldlight({"export", "room.yaml", "-o", "out/a.glb"}).status, 0);
  EXPECT_THAT(contentsOf(box / "out/a.json"), HasSubstr("not_in_gltf"));
}

}  // namespace
}  // namespace goldlight::test
