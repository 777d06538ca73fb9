#include <nlohmann/json.hpp>

#include "core/scene/pose.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

using nlohmann::json;

template <class T>
constexpr int kComponentType = std::is_floating_point_v<T>
                                   ? 5126
                                   : 5120 + (sizeof(T) / 2) * 2 + (std::is_signed_v<T> ? 0 : 1);

// Starts as one triangle, which each test changes.
class Gltf : public ReaderTest {
 protected:
  Gltf() { add<float>("VEC3", 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

  // Adds a buffer view and an accessor, which have the same index.
  template <class T>
  int add(const char* type, int count, const std::vector<T>& values, bool normalized = false) {
    const int index = static_cast<int>(document_["accessors"].size());
    document_["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", values.size() * sizeof(T)}});
    document_["accessors"].push_back({{"bufferView", index},
                                      {"componentType", kComponentType<T>},
                                      {"type", type},
                                      {"count", count},
                                      {"normalized", normalized}});
    bytes_.resize(bytes_.size() + values.size() * sizeof(T));
    std::memcpy(&bytes_[bytes_.size() - values.size() * sizeof(T)], values.data(), values.size() * sizeof(T));
    document_["buffers"][0]["byteLength"] = bytes_.size();
    return index;
  }

  json& at(const std::string& pointer) { return document_[json::json_pointer(pointer)]; }
  json& primitive() { return at("/meshes/0/primitives/0"); }
  void merge(const std::string& patch) { document_.merge_patch(json::parse(patch)); }

  [[nodiscard]] std::filesystem::path save() const {
    box().write("a b+c.bin", bytes_);
    return box().write("a.gltf", document_.dump());
  }
  [[nodiscard]] Scene load() const { return readScene(save()); }
  [[nodiscard]] Mesh mesh() const { return *load().objects.at(0).parts.at(0).mesh; }

  [[nodiscard]] std::string glb() const {
    json inner = document_;
    inner["buffers"][0].erase("uri");
    std::string text = inner.dump();
    text.append((4 - text.size() % 4) % 4, ' ');
    const auto word = [](size_t value) {
      return std::string{static_cast<char>(value), static_cast<char>(value >> 8), 0, 0};
    };
    return "glTF" + word(2) + word(28 + text.size() + bytes_.size()) + word(text.size()) + "JSON" + text +
           word(bytes_.size()) + std::string("BIN\0", 4) + bytes_;
  }

 private:
  json document_ =
      json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
      "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "buffers": [{"uri": "a%20b+c.bin"}]})");
  std::string bytes_;
};

TEST_F(Gltf, AbsentValuesTakeGltfsDefaults) {
  merge(R"({"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot"}]}}})");
  at("/nodes/0/extensions/KHR_lights_punctual/light") = 0;
  const Scene scene = load();
  const Material& material = scene.materials.at(0);
  EXPECT_TRUE(material.baseColor == dvec3(1) && material.roughness == 1 && material.metallic == 1);
  ASSERT_EQ(scene.lights.size(), 1);
  const Light& light = scene.lights[0];
  EXPECT_TRUE(light.color == dvec3(1) && light.intensity == 1 && light.range == kInfinity &&
              light.outerAngle == 45);
}

TEST_F(Gltf, IntegersAreScaledOnlyWhenNormalized) {
  primitive()["attributes"] = {
      {"POSITION", add<int16_t>("VEC3", 3, {0, 0, 0, 99, -300, 0, 0, 99, 0, 2, 0, 99})},
      {"NORMAL", add<int8_t>("VEC3", 3, {-128, 0, 0, 0, 127, 0, 0, 0, 0}, true)},
      {"TEXCOORD_1", add<uint16_t>("VEC2", 3, {65535, 0, 0, 0, 0, 0}, true)},
      {"COLOR_0", add<uint8_t>("VEC3", 3, {255, 51, 0, 0, 0, 0, 0, 0, 0}, true)}};
  at("/bufferViews/1/byteStride") = 8;
  const Mesh read = mesh();
  EXPECT_THAT(read.positions, ElementsAre(IsAt(0, 0, 0), IsAt(-300, 0, 0), IsAt(0, 2, 0)));
  EXPECT_THAT(read.normals, ElementsAre(IsAt(-1, 0, 0), IsAt(0, 1, 0), IsAt(0, 0, 0)));
  EXPECT_EQ(read.uvs[1][0], glm::vec2(1, 0));
  EXPECT_EQ(read.colors[0], glm::vec4(1, 0.2, 0, 1));
}

TEST_F(Gltf, SparseValuesReplaceStoredOnesOrZeros) {
  at("/accessors/0/sparse") = {
      {"count", 1},
      {"indices", {{"bufferView", add<uint8_t>("SCALAR", 1, {2})}, {"componentType", 5121}}},
      {"values", {{"bufferView", add<float>("VEC3", 1, {7, 8, 9})}}}};
  EXPECT_THAT(mesh().positions, ElementsAre(IsAt(0, 0, 0), IsAt(1, 0, 0), IsAt(7, 8, 9)));
  at("/accessors/0").erase("bufferView");
  EXPECT_THAT(mesh().positions, ElementsAre(IsAt(0, 0, 0), IsAt(0, 0, 0), IsAt(7, 8, 9)));
  at("/accessors/0/count") = 2;
  EXPECT_THAT(errorOf([&] { return load(); }), testing::Not(""));
}

TEST_F(Gltf, StripsAndFansKeepTheirWinding) {
  primitive()["attributes"]["POSITION"] = add<float>("VEC3", 4, {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  primitive()["mode"] = 5;
  EXPECT_THAT(mesh().triangles, ElementsAre(glm::uvec3(0, 1, 2), glm::uvec3(1, 3, 2)));
  primitive()["mode"] = 6;
  primitive()["indices"] = add<uint32_t>("SCALAR", 4, {0, 1, 3, 2});
  EXPECT_THAT(mesh().triangles, ElementsAre(glm::uvec3(1, 3, 0), glm::uvec3(3, 2, 0)));
}

TEST_F(Gltf, APrimitiveTakesOnlyTheVerticesThatItUses) {
  primitive()["attributes"]["POSITION"] = add<float>("VEC3", 4, {9, 9, 9, 1, 0, 0, 0, 1, 0, 1, 1, 0});
  primitive()["indices"] = add<uint8_t>("SCALAR", 3, {3, 2, 1});
  EXPECT_THAT(mesh().positions, ElementsAre(IsAt(1, 0, 0), IsAt(0, 1, 0), IsAt(1, 1, 0)));
  EXPECT_THAT(mesh().triangles, ElementsAre(glm::uvec3(2, 1, 0)));
}

TEST_F(Gltf, ANodesMorphWeightsWinOverItsMeshs) {
  primitive()["targets"][0]["POSITION"] = add<float>("VEC3", 3, {0, 0, 4, 0, 0, 0, 0, 0, 0});
  at("/meshes/0/weights") = {0.5};
  EXPECT_THAT(mesh().positions[0], IsAt(0, 0, 2));
  at("/nodes/0/weights") = {0.25};
  EXPECT_THAT(mesh().positions[0], IsAt(0, 0, 1));
}

TEST_F(Gltf, JointsPlaceASkinnedMeshAndItsOwnNodeDoesNot) {
  merge(
      R"({"scenes": [{"nodes": [0, 1]}], "skins": [{"joints": [1, 2]}], "nodes": [{"mesh": 0, "skin": 0, "translation": [100, 0, 0]},
      {"children": [2], "translation": [0, 0, 2]}, {"translation": [1, 0, 0], "rotation": [0, 0.70710678, 0, 0.70710678]}]})");
  at("/skins/0/inverseBindMatrices") = add<float>(
      "MAT4", 2,
      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1});
  primitive()["attributes"]["NORMAL"] = add<float>("VEC3", 3, {0, 0, 1, 0, 0, 1, 0, 0, 1});
  primitive()["attributes"]["JOINTS_0"] = add<uint8_t>("VEC4", 3, {0, 9, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0});
  primitive()["attributes"]["WEIGHTS_0"] = add<float>("VEC4", 3, {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
  EXPECT_EQ(load().objects[0].transform, dmat4(1));
  // The second joint turns a quarter about Y at x = 1, which takes (0, 1, 0) to (1, 1, 1); then all moves
  // by 2.
  EXPECT_THAT(mesh().positions, ElementsAre(IsAt(0, 0, 2), IsAt(1, 0, 2), IsAt(0.5, 1, 2.5)));
  EXPECT_THAT(mesh().normals[1], IsAt(1, 0, 0));
}

TEST_F(Gltf, InstancesAreObjectsThatShareAMesh) {
  at("/nodes/0/scale") = {2, 2, 2};
  at("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION") =
      add<float>("VEC3", 2, {0, 0, 0, 3, 0, 0});
  const Scene scene = load();
  EXPECT_THAT(namesIn(scene.objects), ElementsAre("a/node0_0", "a/node0_1"));
  EXPECT_THAT(scene.objects[1].transform[3], IsAt(6, 0, 0));
  EXPECT_EQ(scene.objects[0].parts[0].mesh, scene.objects[1].parts[0].mesh);
  at("/accessors/1/count") = 2'000'000;
  EXPECT_THAT(errorOf([&] { return load(); }), HasSubstr("objects; the limit is 1 million"));
}

TEST_F(Gltf, MaterialsSamplersAndTextureTransforms) {
  box().write("t.png", pngOfOneTexel(1, 2, 3));
  merge(R"({"images": [{"uri": "t.png"}, {"uri": "unused.png"}], "textures": [{"source": 0, "sampler": 0}],
      "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9985}],
      "materials": [{"alphaMode": "MASK", "alphaCutoff": 0.25, "emissiveFactor": [1, 0.5, 0],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
        "occlusionTexture": {"index": 0, "strength": 0.5, "extensions": {"KHR_texture_transform":
          {"offset": [0, 1], "rotation": 1.5707963267948966, "scale": [0.5, 2], "texCoord": 1}}}}]})");
  primitive()["material"] = 0;
  const Material material = load().materials.at(0);
  EXPECT_TRUE(material.alphaMode == AlphaMode::kMask && material.alphaCutoff == 0.25 &&
              material.occlusionStrength == 0.5);
  EXPECT_THAT(material.emissive, IsAt(4, 2, 0));
  EXPECT_EQ(material.occlusionMap.sampler,
            (Sampler{Wrap::kClamp, Wrap::kMirror, Filter::kNearest, Filter::kLinear, MipFilter::kNearest}));
  EXPECT_EQ(material.occlusionMap.uvSet, 1);
  // A quarter turn counter-clockwise takes right to up, which is -v.
  EXPECT_THAT(dvec3(material.occlusionMap.uvTransform * dvec3(1, 0, 1), 0), IsAt(0, 0.5, 0));
  at("/textures/0/source") = 1;
  EXPECT_THAT(errorOf([&] { return load(); }), HasSubstr("unused.png"));
}

TEST_F(Gltf, CamerasAndLightsRideOnTheirObject) {
  merge(R"({"cameras": [{"name": "lens", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.5}}],
      "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 3}]}},
      "nodes": [{"name": "eye", "mesh": 0, "camera": 0, "translation": [0, 0, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}]})");
  EXPECT_THAT(load().camera.position(), IsAt(0, 0, 1));
  const std::string objects =
      "objects: [{name: m, mesh: a.gltf, lights: true, scale: 2, keys: {0: {rotation: [0, 0, 0]}, 1: "
      "{rotation: [0, 90, 0]}}}]";
  const Scene scene = read("camera: {from: m/lens, near: 0.25}\n" + objects);
  const Scene posed = poseAt(scene, 1);
  EXPECT_THAT(posed.camera.position(), IsAt(2, 0, 0));
  EXPECT_THAT(posed.camera.forward(), IsAt(-1, 0, 0));
  EXPECT_TRUE(posed.camera.near == 0.25 && posed.camera.far == kInfinity);
  EXPECT_THAT(posed.lights.at(0).position, IsAt(2, 0, 0));
  EXPECT_TRUE(posed.lights[0].name == "m/eye" && posed.lights[0].range == 3);
  EXPECT_EQ(lastMoveFrame(scene, 0, 5), 1);
  EXPECT_TRUE(read("camera: {from: m/eye}\nobjects: [{name: m, mesh: a.gltf}]").lights.empty());
}

TEST_F(Gltf, ABareModelIsFramedAndLitFromTheSideThatItShows) {
  at("/nodes/0/rotation") = {0, 1, 0, 0};
  for (const ivec2 size : {ivec2(160, 90), ivec2(20, 200)}) {
    const Scene scene = readScene(save(), {.size = size});
    EXPECT_LT(scene.camera.position().z, 0);
    EXPECT_TRUE(scene.lights.at(0).direction().z > 0 && scene.lights[0].shadow && scene.ambient.x > 0);
    for (const dvec3& corner : {dvec3(0), dvec3(-1, 0, 0), dvec3(0, 1, 0)}) {
      const dvec4 clip = projectionMatrix(scene.camera, size, ClipDepth::kMinusOneToOne) * scene.camera.view *
                         dvec4(corner, 1);
      EXPECT_LT(largest(glm::abs(dvec3(clip))), clip.w);
    }
  }
  EXPECT_FALSE(readScene(save(), {.sets = {"lights.sun.shadow=false", "profile=skyx"}}).lights[0].shadow);
}

TEST_F(Gltf, ABareModelsExposureSuitsItsLights) {
  merge(
      R"({"extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": 31415.9}]}}})");
  at("/nodes/0/extensions/KHR_lights_punctual/light") = 0;
  EXPECT_NEAR(load().resolve.exposure, 1e-4, 1e-9);  // white is then 1
}

TEST_F(Gltf, WhatIsLeftOutIsNamed) {
  merge(R"({"extensionsUsed": ["KHR_materials_sheen", "KHR_materials_unlit"]})");
  at("/meshes/0/primitives/1") = {{"attributes", {{"POSITION", 0}}}, {"mode", 1}};
  EXPECT_THAT(load().warnings,
              ElementsAre(HasSubstr("KHR_materials_sheen is left out"), HasSubstr("points and lines")));
}

TEST_F(Gltf, AGlbCutAnywhereIsRefused) {
  const std::string whole = glb();
  EXPECT_EQ(readScene(box().write("a.GLB", whole)).objects.size(), 1);
  for (size_t length = 0; length < whole.size(); length += 7)
    EXPECT_THAT(errorOf([&] { return readScene(box().write("a.glb", whole.substr(0, length))); }),
                testing::ContainsRegex("truncated|damaged"));
}

TEST_F(Gltf, Mistakes) {
  add<uint16_t>("SCALAR", 3, {0, 1, 3});
  add<float>("VEC3", 3, {0, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0, 0, 0, 0});
  add<float>("VEC3", 2, {0, 0, 1, 0, 0, 1});
  const json valid = at("");
  for (const auto& [pointer, value, says] : std::vector<std::array<std::string, 3>>{
           {"/meshes/0/primitives/0/indices", "1", "meshes[0].primitives[0]: vertex index 3 is out of range"},
           {"/meshes/0/primitives/0/indices", "0", "expected SCALAR"},
           {"/meshes/0/primitives/0/attributes/POSITION", "2",
            "accessors[2]: element 1 holds a number that is not finite"},
           {"/meshes/0/primitives/0/attributes/NORMAL", "3", "has 2 elements, where its use needs 3"},
           {"/meshes/0/primitives/0/attributes/POSITION", "-1", "POSITION: expected a number from 0"},
           {"/meshes/0/primitives/0/material", "0", "there are 0 materials"},
           {"/meshes/0/primitives/0/extensions", R"({"KHR_draco_mesh_compression": {"bufferView": 0}})",
            "compressed mesh is damaged"},
           {"/accessors/0/count", "6", "end at byte 72, and the buffer view has 36"},
           {"/accessors/0/count", "3000000000", "the limit is 100 million"},
           {"/accessors/0/byteOffset", "4", "out of range"},
           {"/accessors/0/componentType", "5124", "expected 5120"},
           {"/bufferViews/0/byteStride", "4", "a stride that suits"},
           {"/bufferViews/0/byteOffset", "100", "bufferViews[0]: its bytes 100 to 136 are out of range"},
           {"/buffers/0/byteLength", "999", "truncated"},
           {"/buffers/0/uri", R"("gone.bin")", "gone.bin"},
           {"/buffers/0/uri", R"("https://example.invalid/a.bin")", "nothing is ever downloaded"},
           {"/buffers/0/uri", R"("data:;base64,!!!!")", "not base64"},
           {"/buffers/0/uri", R"("data:;base64,AAé")", "not base64"},
           {"/nodes/0/children", "[0]", "cycle"},
           {"/nodes/0/translation", R"("up")", "nodes[0].translation: expected a list of 3 numbers"},
           {"/nodes/0/rotation", "[0, 0, 0, 0]", "unit quaternion"},
           {"/scene", "1", "there are 1 scenes"},
           {"/scenes/0/nodes", "[]", "no triangles"},
           {"/asset/version", R"("1.0")", "version 2"},
           {"/extensionsRequired", R"(["EXT_meshopt_compression"])",
            "requires the extension EXT_meshopt_compression"}}) {
    at("") = valid;
    at(pointer) = json::parse(value);
    EXPECT_THAT(errorOf([&] { return load(); }), HasSubstr(says)) << pointer;
  }
  EXPECT_THAT(errorOf([&] { return readScene(box().write("b.gltf", "{\n\"asset\": ,}")); }),
              HasSubstr("line 2, column 10"));
}

TEST_F(Gltf, ALongChainOfNodesNeedsNoDeepStack) {
  constexpr int kNodes = 50'000;
  json& nodes = at("/nodes") = json::array();
  for (int i = 1; i < kNodes; ++i) nodes.push_back({{"children", {i}}});
  nodes.push_back({{"mesh", 0}});
  EXPECT_EQ(load().objects.size(), 1);
}

}  // namespace
}  // namespace goldlight::test
