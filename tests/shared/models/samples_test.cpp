// Public models, as wholes.
#include <gmock/gmock.h>

#include <cmath>

#include "core/io/image_file.h"
#include "core/io/model.h"
#include "core/scene/tangents.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

Image smallRender(const std::filesystem::path& file, const Words& layers = {}, const Words& sets = {}) {
  return imageOf(readScene(sharedData() / file, {.sets = sets, .size = ivec2(160, 120)}), layers);
}

void expectAGoodPicture(const std::filesystem::path& file) {
  SCOPED_TRACE(file);
  const Scene scene = readScene(file, {.size = ivec2(96, 72)});
  const Frame frame = Renderer(scene).render({.layers = {"depth"}});
  size_t drawn = 0;
  size_t wellExposed = 0;
  for (size_t i = 0; i < frame.image.pixelCount(); ++i) {
    const dvec3 radiance = tripleAt(frame.image, i);
    ASSERT_TRUE(std::isfinite(radiance.r + radiance.g + radiance.b));
    if (planeOf(frame.image, "depth.Z")[i] == 0) continue;
    ++drawn;
    const double shown = largest(radiance) * scene.resolve.exposure;
    if (shown > 0.02 && shown < 1.01) ++wellExposed;
  }
  EXPECT_GT(drawn, frame.image.pixelCount() / 100);
  EXPECT_GT(wellExposed, drawn / 4);
}

TEST(PublicModels, EachRendersByItself) {
  int models = 0;
  for (const char* folder : {"gltf", "gltf-lights", "obj", "sponza"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedData() / folder)) {
      if (!isModelName(entry)) continue;
      expectAGoodPicture(entry);
      ++models;
    }
  }
  EXPECT_GE(models, 58);
}

TEST(PublicModels, EveryPackagingOfOneModelLooksTheSame) {
  const Image box = smallRender("gltf/Box/glTF/Box.gltf");
  for (const char* file : {"gltf/Box/glTF-Binary/Box.glb", "gltf/Box/glTF-Embedded/Box.gltf"})
    EXPECT_TRUE(sameBits(smallRender(file), box)) << file;
  EXPECT_EQ(shareOver(smallRender("gltf/BoxInterleaved/glTF/BoxInterleaved.gltf", {"normal"}),
                      smallRender("gltf/Box/glTF/Box.gltf", {"normal"}), 0, 1e-6, "normal.", "XYZ"),
            0);
  // Compression moves vertices and normals a little, which shows at edges and highlights.
  for (const auto& [packed, plain] : {std::pair("Box/glTF-Draco/Box.gltf", "Box/glTF/Box.gltf"),
                                      {"Duck/glTF-Draco/Duck.gltf", "Duck/glTF-Binary/Duck.glb"},
                                      {"Duck/glTF-Quantized/Duck.gltf", "Duck/glTF-Binary/Duck.glb"},
                                      {"../sponza/original/sponza_cd.glb", "../sponza/plain/Sponza.gltf"}})
    EXPECT_LT(shareOver(smallRender(std::string("gltf/") + packed), smallRender(std::string("gltf/") + plain),
                        0.05, 0.01),
              0.005)
        << packed;
}

TEST(PublicModels, GeneratedTangentsMatchThoseThatBlenderExported) {
  const Scene scene =
      readScene(sharedData() / "gltf/NormalTangentMirrorTest/glTF-Binary/NormalTangentMirrorTest.glb");
  const Mesh& own = *scene.objects.at(0).parts.at(0).mesh;
  ASSERT_FALSE(own.tangentsGenerated);
  const Mesh generated = withTangents(own);
  double worst = 0;
  for (size_t triangle = 0; triangle < own.triangles.size(); ++triangle) {
    for (int corner = 0; corner < 3; ++corner) {
      const dvec4 theirs = own.tangents[own.triangles[triangle][corner]];
      const dvec4 ours = generated.tangents[generated.triangles[triangle][corner]];
      ASSERT_EQ(ours.w, theirs.w) << triangle;
      worst = std::max(worst, glm::degrees(glm::distance(ours, theirs)));
    }
  }
  // In degrees: a fortieth of an 8-bit normal map's step.
  EXPECT_LT(worst, 0.01);
}

TEST(PublicModels, TheConcavePolygonKeepsItsHole) {
  const Image image = smallRender("obj/assimp/concave_polygon.obj", {"depth"});
  EXPECT_EQ(planeOf(image, "depth.Z")[centreOf(image)], 0);
}

// The limit and the tolerance are those of the images' own README.
TEST(ThreeJsImages, UnderOnePercentOfPixelsDiffer) {
  int scenes = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sharedData() / "renderers")) {
    std::filesystem::path file = entry;
    if (file.extension() != ".yaml" || !file.stem().string().starts_with("three-")) continue;
    const Image ours = imageOf(readScene(file));
    EXPECT_LT(shareOver(ours, readImage(file.replace_extension(".exr")).image, 0.05, 0.005), 0.01) << file;
    ++scenes;
  }
  EXPECT_EQ(scenes, 12);
}

}  // namespace
}  // namespace goldlight::test
