#include <thread>

#include "core/io/asset_cache.h"
#include "tests/support/memory_limit.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

using SceneFile = ReaderTest;
using Overrides = ReaderTest;

TEST_F(SceneFile, Defaults) {
  const Scene scene = read(
      "objects: [{shape: box}]\nlights: [{type: sun, angles: [90, 0], shadow: true}, "
      "{type: point, shadow: true}, {type: Spot, shadow: {}}, {type: point, shadow: false}]");
  EXPECT_EQ(scene.name, "scene");
  EXPECT_EQ(scene.size, ivec2(1280, 720));
  EXPECT_NEAR(scene.camera.halfHeight, 0.46630766, 1e-8);  // tan 25 degrees
  EXPECT_THAT(scene.camera.forward(), IsAt(0, 0, -1));
  EXPECT_THAT(namesIn(scene.lights), ElementsAre("light0", "light1", "light2", "light3"));
  EXPECT_EQ(scene.lights[0].shadow->size, 2048);
  EXPECT_EQ(scene.lights[1].shadow->size, 512);
  EXPECT_EQ(scene.lights[2].shadow->size, 1024);
  EXPECT_FALSE(scene.lights[3].shadow);
  EXPECT_THAT(scene.lights[0].direction(), IsAt(0, -1, 0));
  EXPECT_THAT(scene.lights[1].direction(), IsAt(0, 0, -1));
  EXPECT_THAT(scene.lights[2].direction(), IsAt(0, -1, 0));
  EXPECT_EQ(scene.materials.at(scene.objects[0].parts[0].material).baseColor, dvec3(0.8));
  EXPECT_EQ(scene.animation, nullptr);
  EXPECT_THAT(scene.warnings, ElementsAre());
}

TEST_F(SceneFile, HexColoursAreSrgb) {
  EXPECT_THAT(read("ambient: '#FF800a'").ambient, IsAt(1, 0.2158605, 0.0030353));
}

TEST_F(SceneFile, SunAnglesAreElevationAndAzimuth) {
  EXPECT_THAT(-read("lights: [{type: sun, angles: [30, 60]}]").lights[0].direction(),
              IsAt(-0.4330127, 0.5, 0.75));
}

TEST_F(SceneFile, ATransformScalesThenTurnsAboutXYZThenMoves) {
  // (0, 1, 0) is doubled, turned to +Z about X, to +X about Y, and to +Y about Z.
  const Scene scene = read(
      "objects: [{shape: box, scale: [1, 2, 1], rotation: [90, 90, 90], position: [5, 0, 0]},\n"
      "  {shape: box, rotation: [0, 0.707, 0, 0.707]}]");
  EXPECT_THAT(transformPoint(scene.objects[0].transform, {0, 1, 0}), IsAt(5, 2, 0));
  EXPECT_THAT(transformPoint(scene.objects[1].transform, {0, 0, 1}), IsAt(1, 0, 0));
}

TEST_F(SceneFile, CopiesFormAGridAndShareTheirMesh) {
  const Scene scene = read(
      "objects: [{name: a, shape: sphere, scale: 2, position: [1, 0, 0], repeat: {count: [2, 1, 2], step: "
      "[3, 0, 5]}}]\n"
      "lights: [{type: point, repeat: {count: [1, 2, 1], step: [0, 4, 0]}}, {name: light0_1, type: point}]");
  EXPECT_THAT(namesIn(scene.objects), ElementsAre("a_0", "a_1", "a_2", "a_3"));
  EXPECT_THAT(scene.objects[1].transform[3], IsAt(4, 0, 0));
  EXPECT_THAT(scene.objects[2].transform[3], IsAt(1, 0, 5));
  EXPECT_EQ(scene.objects[0].parts[0].mesh, scene.objects[3].parts[0].mesh);
  EXPECT_THAT(namesIn(scene.lights), ElementsAre("light0_0", "light0_1_1", "light0_1"));
  EXPECT_THAT(scene.lights[1].position, IsAt(0, 4, 0));
}

TEST_F(SceneFile, MapsTakeTheirSamplerColourSpaceAndTangents) {
  box().write("maps/a.png", pngOfOneTexel(1, 2, 3));
  const Scene scene = read(
      "objects: [{shape: plane, material: {base_color_map: maps\\a.png, uv_scale: [2, 3], alpha_cutoff: "
      "0.25,\n"
      "  normal_map: {file: maps/a.png, wrap: mirror, filter: nearest}, normal_y: down}}, {shape: plane}]");
  const Material& material = scene.materials[0];
  EXPECT_EQ(material.baseColorMap.texture, material.normalMap.texture);
  EXPECT_TRUE(material.baseColorMap.srgb && !material.normalMap.srgb && material.normalYDown);
  EXPECT_EQ(material.normalMap.sampler,
            (Sampler{Wrap::kMirror, Wrap::kMirror, Filter::kNearest, Filter::kNearest, MipFilter::kNone}));
  EXPECT_EQ(material.normalMap.uvTransform * dvec3(1), dvec2(2, 3));
  EXPECT_EQ(material.alphaMode, AlphaMode::kMask);
  EXPECT_THAT(scene.objects[0].parts[0].mesh->tangents.at(0), IsAt(1, 0, 0));
  EXPECT_TRUE(scene.objects[1].parts[0].mesh->tangents.empty());
}

TEST_F(SceneFile, IncludesMergeMapsAndNamedItemsAndAppendTheRest) {
  box().write("parts/a.png", pngOfOneTexel(0, 0, 0));
  box().write("parts/base.yaml", "objects: [{shape: cone}]\nimage: {size: [8, 8], samples: 4}");
  box().write("parts/stage.yaml",
              "include: base.yaml\nmaterials: {m: {roughness: 0.1, base_color_map: a.png}}\n"
              "lights: [{name: sun, type: sun, angles: [90, 0], shadow: {size: 64, filter: 5}}]");
  const Scene scene = read(
      "include: [parts/stage.yaml, parts/base.yaml]\nimage: {size: [4, 2]}\nmaterials: {m: {metallic: 1}}\n"
      "objects: [{shape: box}]\nlights: [{type: point}, {name: sun, direction: [1, 0, 0], shadow: {size: "
      "32}}]");
  EXPECT_EQ(scene.size, ivec2(4, 2));
  EXPECT_EQ(scene.samples, 4);
  EXPECT_TRUE(scene.materials[0].roughness == 0.1 && scene.materials[0].metallic == 1 &&
              scene.materials[0].baseColorMap);
  EXPECT_THAT(namesIn(scene.objects), ElementsAre("object0", "object1"));
  EXPECT_THAT(namesIn(scene.lights), ElementsAre("sun", "light1"));
  EXPECT_THAT(scene.lights[0].direction(), IsAt(1, 0, 0));
  EXPECT_TRUE(scene.lights[0].shadow->size == 32 && scene.lights[0].shadow->filter == 5);
}

TEST_F(SceneFile, IncludesGoSixteenDeep) {
  for (int i = 1; i < 17; ++i)
    box().write(std::to_string(i) + ".yaml", "include: [" + std::to_string(i + 1) + ".yaml]");
  box().write("17.yaml", "frames: 7");
  EXPECT_EQ(read("include: [2.yaml]").frames, 7);
  expectRefused({{"include: [1.yaml]", "limit of 16"},
                 {"include: [scene.yaml]", "includes itself"},
                 {"include: [gone.yaml]", "1:11: include[0]: "}});
}

TEST_F(SceneFile, SplitDistancesSetSplitsAndDistance) {
  const auto shadowOf = [&](const std::string& settings, const std::vector<std::string>& sets = {}) {
    return *read("lights: [{type: sun, angles: [9, 9], shadow: {" + settings + "}}]", sets).lights[0].shadow;
  };
  EXPECT_EQ(shadowOf("split_distances: [5, 20]").splits, 2);
  EXPECT_EQ(shadowOf("split_distances: [5, 20, 50], splits: 2").distance, 20);
  EXPECT_THAT(shadowOf("split_distances: [5, 20, 50]", {"lights.0.shadow.distance=15"}).splitDistances,
              ElementsAre(5, 15));
  EXPECT_EQ(
      shadowOf("splits: 4, lambda: 1, distance: 9", {"lights.0.shadow.split_distances=[5, 20]"}).distance,
      20);
  EXPECT_THAT(errorOf([&] { return shadowOf("split_distances: [5, 20], splits: 3"); }),
              HasSubstr("at most the 2"));
  EXPECT_THAT(errorOf([&] { return shadowOf("split_distances: [5, 20], distance: 9"); }),
              HasSubstr("already ends shadows at 20"));
  EXPECT_THAT(errorOf([&] { return shadowOf("split_distances: [5, 5]"); }),
              HasSubstr("above the one before"));
}

TEST_F(SceneFile, AProfileIsOnlyDefaults) {
  const Scene three = read("profile: threejs\nconventions: {spot: linear}");
  EXPECT_EQ(three.conventions.falloff.curve, FalloffCurve::kSquaredWindow);
  EXPECT_EQ(three.conventions.spot, SpotCurve::kLinear);
  EXPECT_TRUE(read("conventions: {multiple_scattering: true}").conventions.multipleScattering);
}

TEST_F(SceneFile, SkyxDefaults) {
  box().write("t.obj", kTetrahedron);
  const Scene scene = read(
      "profile: skyx\nobjects: [{shape: box}, {mesh: t.obj}]\nlights:\n"
      "- {name: first, type: sun, angles: [45, 0], shadow: {splits: 3}}\n- {type: sun, angles: [9, 9]}\n- "
      "{type: spot, shadow: true}");
  ASSERT_EQ(scene.lights.size(), 2);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("one sun, which is \"first\"")));
  EXPECT_THAT(scene.lights[0].shadow->splitDistances, ElementsAre(10, 40, 100));
  EXPECT_TRUE(scene.lights[0].shadow->floor == 0.09 && scene.lights[1].shadow->floor == 0.01);
  EXPECT_TRUE(scene.lights[1].range == 10 && scene.lights[1].outerAngle == 36 &&
              scene.conventions.spot == SpotCurve::kHard);
  EXPECT_TRUE(scene.materials[0].model == ShadingModel::kSkyx && scene.materials[0].f0 == 0.008);
  EXPECT_TRUE(scene.materials[1].model == ShadingModel::kSkyx && scene.materials[1].f0 == 0.04);
  EXPECT_TRUE(scene.resolve.toneMap == ToneMap::kSkyx && scene.resolve.encoding == Encoding::kGamma22);
  EXPECT_EQ(scene.formats.accumulation, Format::kF16);
}

TEST_F(SceneFile, SkyxRules) {
  expectRefused(
      {{"profile: skyx\nambient: 0.1", "direct light only"},
       {"profile: skyx\nlights: [{type: sun, direction: [0, -1, 0]}]", "only its angles"},
       {"profile: skyx\nlights: [{type: sun, angles: [1, 1], position: [0, 1, 0]}]", "only its angles"},
       {"profile: skyx\nlights: [{type: point, intensity: 2}]", "no intensity"},
       {"profile: skyx\nlights: [{type: point, keys: {1: {intensity: 2}}}]", "no intensity"},
       {"profile: skyx\nlights: [{type: point, range: 201}]", "at most 200"},
       {"profile: skyx\nlights: [{type: sun, angles: [1, 1], shadow: {splits: 2}}]", "from 3 to 4"},
       {"profile: skyx\nmaterials: {m: {model: pbr}}", "skyx or unlit"},
       {"materials: {m: {model: skyx}}", "needs profile: skyx"},
       {"materials: {m: {f0: 0.1}}", "needs profile: skyx"},
       {"conventions: {sun_dimming: true}", "needs profile: skyx"}});
}

TEST_F(SceneFile, AVolumesMeshMustBeClosedAndItsMaterialsAreNotOpened) {
  box().write("broken.mtl", "newmtl m\nmap_Kd gone.png");
  box().write("closed.obj", "mtllib broken.mtl\nusemtl m\n" + std::string(kTetrahedron));
  box().write("open.obj", kTetrahedron.substr(0, kTetrahedron.rfind('f')));
  const Volume volume =
      *read("lights: [{type: point, volume: {mesh: closed.obj, scale: 2}}]").lights[0].volume;
  EXPECT_EQ(volume.mesh->triangles.size(), 4);
  EXPECT_THAT(transformPoint(volume.transform, {1, 0, 0}), IsAt(2, 0, 0));
  expectRefused(
      {{"lights: [{type: point, volume: {mesh: open.obj}}]",
        "must be closed, but this mesh has an open edge at"},
       {"lights: [{type: point, volume: {shape: box}}]", "the light's range"},
       {"lights: [{type: point, range: 1, volume: {shape: box, scale: [1, 0, 1]}}]", "scale cannot be 0"}});
}

TEST_F(SceneFile, Mistakes) {
  expectRefused({{"# camera", "the file is empty"},
                 {"frames: 1 # camera", "the key \"camera\" is missing"},
                 {"objects: [{name: a}]", "needs a shape or a mesh"},
                 {"objects: [{shape: box, mesh: a.obj}]", "either shape or mesh"},
                 {"objects: [{mesh: a.fbx}]", ".gltf, .glb or .obj"},
                 {"objects: {shape: box}", "expected a list"},
                 {"objects: [{shape: box, rotation: [0, 22,5, 0]}]", "unit quaternion"},
                 {"objects: [{name: a, shape: box}, {name: a, shape: box}]", "already used"},
                 {"materials: {m: {base_color: [255, 0, 0]}}", "from 0 to 1"},
                 {"lights: [{type: sun}]", "a sun needs angles"},
                 {"lights: [{type: point, outer_angle: 9}]", "only a spot"},
                 {"lights: [{type: spot, inner_angle: 50}]", "exceeds the outer_angle of 45"},
                 {"lights: [{type: point, color: [1, -1, 1]}]", "color[1]"},
                 {"lights: [{type: point, shadow: {splits: 2}}]", "this is for a sun"},
                 {"lights: [{type: point, shadow: {near: 2, far: 1}}]", "above 2"},
                 {"lights: [{type: point, shadow: {filter: 2}}]", "1, 3 or 5"},
                 {"formats: {normal: srgb8}", "formats.normal: expected one of"},
                 {"conventions: {falloff: {constant: 0}}", "cannot all be 0"}});
}

TEST_F(SceneFile, LimitsAreCheckedBeforeAnythingIsBuilt) {
  expectRefused(
      {{"objects: [{shape: sphere, segments: 100000}]", "triangles; the limit is 100 million"},
       {"objects: [{shape: sphere, repeat: {count: [100, 10, 100], step: [1, 1, 1]}}]",
        "triangles; the limit is 100 million"},
       {"objects: [{shape: plane, repeat: {count: [2147483647, 2147483647, 4], step: [1, 1, 1]}}]",
        "objects; the limit is 1 million"},
       {"objects: [{shape: plane}, {shape: plane, repeat: {count: [1000, 1000, 1], step: [1, 1, 1]}}]",
        "1000001 objects"},
       {"lights: [{type: point, repeat: {count: [65537, 1, 1], step: [1, 1, 1]}}]", "the limit is 65,536"},
       {"lights: [{type: point, shadow: {size: 16385}}]", "the limit is 16384"},
       {"image: {size: [1, 16385]}", "the limit is 16384"},
       {"frames: 100001", "the limit is 100000"}});
}

TEST_F(SceneFile, AShapeTooLargeForTheMemoryLimitIsNotBuilt) {
  const auto file =
      box().write("a.yaml", "camera: {position: [0, 0, 5]}\nobjects: [{shape: sphere, segments: 9000}]");
  const MemoryLimit limit(1 << 30);
  EXPECT_THAT(errorOf([&] { return readScene(file); }), HasSubstr("--max-memory"));
}

TEST_F(SceneFile, AMapWithoutUvsIsAWarning) {
  box().write("t.obj", kTetrahedron);
  box().write("a.png", pngOfOneTexel(0, 0, 0));
  EXPECT_THAT(read("objects: [{mesh: t.obj, material: {normal_map: a.png}}]").warnings,
              ElementsAre(HasSubstr("has no UV set 0")));
}

TEST_F(SceneFile, ScenesOnSeveralThreadsShareWhatTheCacheLoads) {
  box().write("t.obj", kTetrahedron);
  const auto file = box().write("a.yaml", "camera: {position: [0, 0, 5]}\nobjects: [{mesh: t.obj}]");
  AssetCache assets;
  std::vector<Scene> scenes(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(scenes.size());
    for (Scene& scene : scenes) threads.emplace_back([&] { scene = readScene(file, {.assets = &assets}); });
  }
  for (const Scene& scene : scenes)
    EXPECT_EQ(scene.objects[0].parts[0].mesh, scenes[0].objects[0].parts[0].mesh);
}

TEST_F(Overrides, ItemsGoByNameOrIndex) {
  const std::string text =
      "lights: [{name: lamp, type: point}, {name: lamp.001, type: point, shadow: true}, {type: spot}]";
  const Scene scene =
      read(text,
           {"lights.lamp.intensity=2", "lights.lamp.001.shadow.size=64", "lights.light2.color=#ff0000",
            "lights[2].range=7", "lights.0.position=[1, 2, 3]", "lights.0.position.1=9", "image.size=64x36"});
  EXPECT_EQ(scene.lights[0].intensity, 2);
  EXPECT_THAT(scene.lights[0].position, IsAt(1, 9, 3));
  EXPECT_EQ(scene.lights[1].shadow->size, 64);
  EXPECT_THAT(scene.lights[2].color, IsAt(1, 0, 0));
  EXPECT_EQ(scene.lights[2].range, 7);
  EXPECT_EQ(scene.size, ivec2(64, 36));
  EXPECT_THAT(namesIn(read(text, {"lights.lamp=null"}).lights), ElementsAre("lamp.001", "light1"));
}

TEST_F(Overrides, TheLaterOfTwoAlternativesWins) {
  EXPECT_TRUE(
      read("camera: {position: [0, 0, 1], fov_y: 40}", {"camera.ortho_height=3"}).camera.orthographic);
}

TEST_F(Overrides, ASuitesSetComesFirstAndSizeLast) {
  const auto file = box().write("a.yaml", "camera: {position: [0, 0, 5]}\nframes: 2");
  box().write("suite/t.obj", kTetrahedron);
  const Field set =
      readYaml(box().write("suite/s.yaml", "{frames: 3, ambient: 1, objects: [{mesh: t.obj}]}"));
  const SceneOptions options{.set = set, .sets = {"ambient=0.5", "image.size=[9, 9]"}, .size = ivec2(3, 2)};
  const Scene scene = readScene(file, options);
  EXPECT_TRUE(scene.frames == 3 && scene.ambient.x == 0.5 && scene.size == ivec2(3, 2) &&
              scene.objects.size() == 1);
  EXPECT_EQ(readFrameCount(file, options), 3);
}

TEST_F(Overrides, AMistakeNamesTheOption) {
  for (const Refusal& refusal : std::vector<Refusal>{
           {"frames", "--set frames: expected KEY=VALUE"},
           {"frames=x", "--set frames=x: frames: expected a whole number"},
           {"lights.lmap.intensity=1", "did you mean \"lamp\"?"},
           {"lights.1.intensity=1", "has no item \"1\""},
           {"lights.lamp.intensty=1", "--set lights.lamp.intensty=1: lights[0]: unknown key"},
           {"materials.brik.roughness=1", "did you mean \"brick\"?"},
           {"objects.0.material.roughness=1", "set materials.brick.KEY"},
           {"include=[a.yaml]", "cannot be set"}}) {
    const std::string text =
        "materials: {brick: {}}\nobjects: [{shape: box, material: brick}]\nlights: [{name: lamp, type: "
        "point}]";
    EXPECT_THAT(errorOf([&] { return read(text, {refusal.text}); }), HasSubstr(refusal.says));
  }
}

}  // namespace
}  // namespace goldlight::test
