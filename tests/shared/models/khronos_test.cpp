// Khronos's feature tests. Each assertion is what that model's README says a right picture shows.
#include <gmock/gmock.h>

#include <functional>
#include <set>

#include "core/io/model.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

using Edit = std::function<void(Material&)>;

// The model under an ambient light of 1, where radiance is its base colour, seen along -Z without
// perspective.
Scene chartScene(const std::string& name) {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedData() / "gltf" / name))
    if (isModelName(entry)) files.insert(entry);
  Scene scene = readScene(*files.begin(), {.sets = {"ambient=1", "lights=[]"}, .size = ivec2(512)});
  const Box bounds = boundsOf(scene);
  scene.camera = {.view = viewMatrix({dvec2(bounds.center()), bounds.high.z + 1}, dmat3(1)),
                  .orthographic = true,
                  .halfHeight = 1.01 * std::max(bounds.halfSize().x, bounds.halfSize().y)};
  return scene;
}

class Chart {
 public:
  explicit Chart(const std::string& name, const Edit& edit = nullptr) : scene_(chartScene(name)) {
    if (edit) std::ranges::for_each(scene_.materials, edit);
    image_ = imageOf(scene_, {"all"});
  }

  [[nodiscard]] dvec3 at(dvec2 point, const std::string& prefix = "", std::string_view axes = "RGB") const {
    return tripleAt(image_, pixelAt(point), prefix, axes);
  }
  [[nodiscard]] dvec3 normalAt(dvec2 point) const { return at(point, "normal.", "XYZ"); }
  [[nodiscard]] double layerAt(dvec2 point, const std::string& channel) const {
    return planeOf(image_, channel)[pixelAt(point)];
  }
  // The name of the node there, or "".
  [[nodiscard]] std::string nodeAt(dvec2 point) const {
    const auto id = std::bit_cast<uint32_t>(planeOf(image_, "id.object")[pixelAt(point)]);
    return id == 0 ? "" : scene_.objects.at(id - 1).name.substr(scene_.name.size() + 1);
  }

  [[nodiscard]] int count(const std::function<bool(dvec3)>& matches) const {
    int pixels = 0;
    for (size_t i = 0; i < image_.pixelCount(); ++i) pixels += matches(tripleAt(image_, i)) ? 1 : 0;
    return pixels;
  }
  [[nodiscard]] double pixelArea() const { return std::pow(2 * scene_.camera.halfHeight / scene_.size.y, 2); }
  // The charts mark a failure with red.
  [[nodiscard]] int redPixels() const {
    return count([](dvec3 c) { return c.r > 0.2 && c.r > 4 * std::max(c.g, c.b); });
  }

 private:
  [[nodiscard]] size_t pixelAt(dvec2 point) const {
    const ivec2 pixel = pixelMatrix(scene_.camera, scene_.size) * dvec4(point, 0, 1);
    return static_cast<size_t>(pixel.y) * scene_.size.x + pixel.x;
  }

  Scene scene_;
  Image image_;
};

// Of a function over a square.
double meanOver(dvec2 centre, double halfSize, const std::function<double(dvec2)>& valueAt) {
  constexpr int kSteps = 32;
  double sum = 0;
  for (int y = 0; y < kSteps; ++y)
    for (int x = 0; x < kSteps; ++x)
      sum += valueAt(centre + halfSize * ((dvec2(x, y) + 0.5) * (2.0 / kSteps) - 1.0));
  return sum / (kSteps * kSteps);
}

TEST(Khronos, NoRedMarkShowsUnlessItsFeatureIsBroken) {
  for (const auto& [name, fault] : std::vector<std::pair<std::string, Edit>>{
           {"TextureSettingsTest", [](Material& m) { m.doubleSided = !m.doubleSided; }},
           {"TextureSettingsTest", [](Material& m) { m.baseColorMap.sampler.wrapU = Wrap::kRepeat; }},
           {"TextureSettingsTest", [](Material& m) { m.baseColorMap.sampler.wrapV = Wrap::kClamp; }},
           {"NegativeScaleTest", [](Material& m) { m.doubleSided = true; }},
           {"AlphaBlendModeTest", [](Material& m) { m.alphaMode = AlphaMode::kOpaque; }},
           {"AlphaBlendModeTest", [](Material& m) { m.alphaMode = AlphaMode::kBlend; }}}) {
    EXPECT_EQ(Chart(name).redPixels(), 0) << name;
    EXPECT_GT(Chart(name, fault).redPixels(), 0) << name;
  }
}

TEST(Khronos, AlphaIsCutOffAtTheArrowsAndBlendsAsARamp) {
  const Chart chart("AlphaBlendModeTest");
  // Alpha runs from 1 at y = 0.3 to 0 at y = 1.85.
  const auto heightOf = [](double alpha) { return 1.85 - 1.55 * alpha; };
  for (const auto& [x, cutoff] : {std::pair(0.0, 0.25), {1.5, 0.5}, {3.0, 0.75}}) {
    EXPECT_THAT(chart.nodeAt({x, heightOf(cutoff + 0.04)}), testing::StartsWith("TestCutoff"));
    EXPECT_EQ(chart.nodeAt({x, heightOf(cutoff - 0.04)}), "Bed");
  }
  EXPECT_EQ(chart.nodeAt({-3, heightOf(0.05)}), "TestOpaque");
  // The G-buffer holds what is behind the blended panel, and the opaque panel shows its colours.
  for (const double alpha : {0.25, 0.5, 0.75}) {
    const auto meanBlue = [&](double x, const std::string& prefix) {
      return meanOver({x, heightOf(alpha)}, 0.15, [&](dvec2 p) { return chart.at(p, prefix).b; });
    };
    const double behind = meanBlue(-1.5, "base_color.");
    EXPECT_EQ(chart.nodeAt({-1.5, heightOf(alpha)}), "Bed");
    EXPECT_NEAR((meanBlue(-1.5, "") - behind) / (meanBlue(-3, "") - behind), alpha, 0.1);
  }
}

TEST(Khronos, MirroredSpheresAreLitLikePlainOnes) {
  const Chart chart("NegativeScaleTest");
  for (const double y : {-1.0, -2.25, -3.5})
    for (const double x : {1.0, 3.0}) EXPECT_TRUE(near(chart.normalAt({x + 0.3, y}), {0.6, 0, 0.8}, 0, 0.05));
}

TEST(Khronos, NormalMappedDomesFaceAsTheModelledOnesDo) {
  const auto expectDomes = [](const Chart& chart, double modelledX, const std::vector<double>& mappedXs) {
    for (int row = 0; row < 5; ++row) {
      for (const dvec2 offset : {dvec2(0.05, 0), dvec2(0, 0.05)}) {
        const auto normalAt = [&](double x) { return chart.normalAt(dvec2(x, 0.8 - 0.4 * row) + offset); };
        EXPECT_GT(glm::dot(dvec2(normalAt(modelledX)), offset), 0.015);
        // The centres are read off the picture. A wrong sign would be 0.8 off.
        for (const double x : mappedXs)
          EXPECT_TRUE(near(normalAt(x), normalAt(modelledX), 0, 0.15)) << x << ", row " << row;
      }
    }
  };
  expectDomes(Chart("NormalTangentTest"), -0.96, {-0.64, 0.16, 0.96});
  expectDomes(Chart("NormalTangentMirrorTest"), 0.295, {-0.953, -0.63, -0.29});
}

TEST(Khronos, TexturesEqualFactorsWhateverTheirGammaOrProfile) {
  const Chart chart("TextureEncodingTest");
  for (const double y : {2, -1, -4}) {
    for (const double x : {0.25, 3.25, 6.25}) {
      EXPECT_TRUE(near(chart.at({x, y}), chart.at({-2.75, y}), 0, 0.002));
      for (const char* channel : {"material.roughness", "material.metallic"})
        EXPECT_NEAR(chart.layerAt({x, y}, channel), chart.layerAt({-2.75, y}, channel), 0.002);
    }
  }
}

TEST(Khronos, TexelsAreDecodedBeforeTheyAreFiltered) {
  EXPECT_TRUE(
      near(Chart("TextureLinearInterpolationTest").at({1.5, -1}, "emissive."), {0, 0.5, 0}, 0, 0.002));
}

TEST(Khronos, TextureTransformsPointEachArrowAtItsGreenMark) {
  const Chart chart("TextureTransformTest");
  const auto hueAt = [&](double x) { return glm::greaterThan(chart.at({x - 0.4, 0.95}), dvec3(0.1)); };
  EXPECT_EQ(hueAt(-1.1), glm::bvec3(false, true, false));
  EXPECT_EQ(hueAt(0), glm::bvec3(false, false, true));
  EXPECT_EQ(hueAt(1.1), glm::bvec3(false, true, true));
  // The black arrow runs from the texture's origin to the mark.
  for (const auto& [origin, mark] :
       {std::pair<dvec2, dvec2>({-1.6, -0.05}, {-1.18, -1.07}), {{-0.5, -0.05}, {0.0185, -0.569}}})
    EXPECT_LT(largest(chart.at(glm::mix(origin, mark, 0.7))), 0.05);
  EXPECT_LT(largest(chart.at({0.96, -0.67})), 0.05);
}

TEST(Khronos, EveryKindOfMapIsTransformedOnBothUvSets) {
  const Chart chart("TextureTransformMultiTest");
  const Chart untransformed("TextureTransformMultiTest", [](Material& m) {
    for (const auto map : kMaterialMaps) (m.*map).uvTransform = glm::dmat3x2(1);
  });
  for (const auto& row : std::vector<std::pair<double, std::string>>{{0.75, "base_color.R"},
                                                                     {0.5, "emissive.R"},
                                                                     {0.25, "normal.Z"},
                                                                     {0, "material.metallic"},
                                                                     {-0.25, "material.occlusion"},
                                                                     {-0.5, "R"}}) {
    for (const double x : {0.1, 0.35}) {
      const auto offSample = [&](const Chart& drawn) {
        return meanOver({0, row.first}, 0.09, [&](dvec2 p) {
          return std::abs(drawn.layerAt(p + dvec2(x, 0), row.second) -
                          drawn.layerAt(p + dvec2(0.6, 0), row.second));
        });
      };
      EXPECT_LT(offSample(chart), offSample(untransformed) / 3) << row.second << " at " << x;
    }
  }
}

TEST(Khronos, TheChequeredCornersOfTheTextureAreOutermost) {
  const Chart chart("TextureCoordinateTest");
  for (const dvec2 corner : {dvec2(-1, 1), dvec2(1, 1), dvec2(-1, -1), dvec2(1, -1)}) {
    const auto darkShare = [&](double out) {
      return meanOver(corner * out, 0.1, [&](dvec2 p) { return largest(chart.at(p)) < 0.1 ? 1 : 0; });
    };
    EXPECT_GT(darkShare(1.08), 0.2);
    EXPECT_EQ(darkShare(0.32), 0);
  }
}

TEST(Khronos, VertexColoursHideTheCrosses) {
  // The crosses are cyan, magenta and yellow: the middle channel is as strong as the strongest.
  EXPECT_EQ(Chart("VertexColorTest").count([](dvec3 c) {
    const double least = -largest(-c);
    return c.r + c.g + c.b - largest(c) - 2 * least > 0.2;
  }),
            0);
  // Each colour of the cube is its position.
  EXPECT_TRUE(near(Chart("BoxVertexColors").at({0.25, 0.75}), {0.25, 0.75, 1}, 0, 0.005));
}

TEST(Khronos, EachArrowPointsAtItsTarget) {
  const Scene scene = chartScene("OrientationTest");
  const auto objectNamed = [&](const std::string& node) {
    return *std::ranges::find(scene.objects, "OrientationTest/" + node, &Object::name);
  };
  for (const std::string which : {"X1", "X2", "Y1", "Y2", "Z1", "Z2"}) {
    const Object arrow = objectNamed("Arrow" + which);
    const Object target = objectNamed("Target" + which);
    const auto nearestTo = [](dvec3 point, const Object& object) {
      dvec3 nearest{kInfinity};
      for (const glm::vec3& position : object.parts[0].mesh->positions)
        if (const dvec3 p = transformPoint(object.transform, position);
            glm::distance(p, point) < glm::distance(nearest, point))
          nearest = p;
      return nearest;
    };
    const dvec3 pivot = arrow.transform[3];
    const dvec3 tip = nearestTo(nearestTo(pivot, target), arrow);
    // The least turn is 5 degrees, which a transposed rotation would double: half a metre at the tip.
    EXPECT_LT(glm::distance(tip, nearestTo(tip, target)), 0.1) << which;
  }
}

TEST(Khronos, EmissiveStrengthDoublesFromCubeToCube) {
  const Chart chart("EmissiveStrengthTest");
  for (int i = 0; i < 5; ++i)
    EXPECT_TRUE(near(chart.at({3 * i - 6, 0}, "emissive."), dvec3(0.1, 0.5, 0.9) * std::exp2(i), 1e-6));
}

TEST(Khronos, UnlitObjectsAreOneColourUnderASun) {
  const Scene scene =
      readScene(sharedData() / "gltf/UnlitTest/glTF-Binary/UnlitTest.glb", {.size = ivec2(64)});
  const Picture picture = Renderer(scene).render().picture;
  std::set<int> colours;
  for (size_t i = 0; i < picture.rgb.size(); i += 3)
    colours.insert(picture.rgb[i] << 16 | picture.rgb[i + 1] << 8 | picture.rgb[i + 2]);
  // The README's 7F is a factor of 0.2176, which the exact sRGB curve takes to 128.49.
  EXPECT_THAT(colours, testing::ElementsAre(0, 0x0080FF, 0xFF8000));
}

TEST(Khronos, TrianglesStripsAndFansMakeTheSameHexagon) {
  const Chart chart("MeshPrimitiveModes");
  // Each has a side of 1. Their outlines are 1,600 pixels long, and a missing triangle would be 5% of the
  // area.
  const double area = chart.count([](dvec3 c) { return c.r > 0; }) * chart.pixelArea();
  EXPECT_NEAR(area / (3 * 1.5 * std::sqrt(3)), 1, 0.01);
}

TEST(Khronos, TheSimpleModelsHaveTheirOutlines) {
  const auto highCorner = [](const std::string& name) { return boundsOf(chartScene(name)).high; };
  EXPECT_TRUE(near(highCorner("SimpleMorph"), {1, 1.5, 0}, 0, 1e-6));
  EXPECT_TRUE(near(highCorner("SimpleSkin"), {0.5, 2, 0}, 0, 1e-6));
  EXPECT_EQ(chartScene("SimpleInstancing").objects.size(), 125);
  EXPECT_NE(Chart("MultipleScenes").nodeAt({0.9, 0.9}), "");  // the default scene is the square
  EXPECT_EQ(Chart("TriangleWithoutIndices").nodeAt({0.9, 0.9}), "");
  const Chart sparse("SimpleSparseAccessor");
  for (int peak = 0; peak < 3; ++peak) {
    EXPECT_NE(sparse.nodeAt({1 + 2 * peak, 1.9 + peak}), "");
    EXPECT_EQ(sparse.nodeAt({2 + 2 * peak, 1.2}), "");
  }
}

TEST(Khronos, TheSecondUvSetPlacesTheEmissiveLogo) {
  const auto logo = [](const Chart& chart) {
    return meanOver({0, 0}, 0.9, [&](dvec2 p) { return chart.at(p, "emissive.").g; });
  };
  const Chart chart("MultiUVTest");
  const Chart firstSetOnly("MultiUVTest", [](Material& m) { m.emissiveMap.uvSet = 0; });
  EXPECT_GT(logo(chart), 0.05);
  EXPECT_GT(meanOver({0, 0}, 0.9, [&](dvec2 p) { return std::abs(chart.at(p).g - firstSetOnly.at(p).g); }),
            0.05);
}

TEST(Khronos, BothCamerasOfAFileCanBeUsed) {
  const std::filesystem::path file = sharedData() / "gltf/Cameras/glTF/Cameras.gltf";
  EXPECT_DOUBLE_EQ(readScene(file).camera.halfHeight, std::tan(0.35));
  const Camera second = readScene(file, {.sets = {"camera.from=Cameras/camera1"}}).camera;
  EXPECT_TRUE(second.orthographic && second.halfHeight == 1);
}

}  // namespace
}  // namespace goldlight::test
