// Shadows as whole frames show them, against rays and against geometry.
#include <fmt/core.h>

#include <algorithm>

#include "core/io/image_file.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

constexpr int kSide = 128;
constexpr double kPixelMetres = 8.0 / kSide;

// The camera looks straight down from 0.4 m, so it sees 8 m of floor and none of the casters above it.
std::string floorScene(std::string_view light, std::string_view casters) {
  // Two of its quarters are holes. Nothing finer would do, since rays would miss it between pixels.
  static const Sandbox box;
  Buffer<uint8_t> greyAndAlpha(8, 255);
  greyAndAlpha[1] = greyAndAlpha[7] = 0;
  static const std::string quarters = box.write("quarters.png", encodePng(Texels{2, 2, 2, greyAndAlpha}));
  return fmt::format(R"(
image: {{size: [128, 128]}}
camera: {{position: [0, 0.4, 0], up: [0, 0, -1], ortho_height: 8, far: 1}}
lights: [{{name: it, shadow: {{}}, {}}}]
materials: {{cutout: {{alpha_cutoff: 0.5, base_color_map: {{file: '{}', filter: nearest, wrap: clamp}}}}}}
objects:
  - {{name: floor, shape: plane, scale: 40, material: {{model: lambert, base_color: 1}}}}
{})",
                     light, quarters, casters);
}

constexpr const char* kSlab = "  - {name: slab, shape: plane, position: [0, 1, 0], scale: 2}\n";
constexpr const char* kClutter = R"(
  - {shape: sphere, position: [-1.5, 1.2, 1], scale: 1}
  - {shape: box, position: [1.6, 1, 1.4], rotation: [0, 25, 0], scale: [2.4, 0.3, 0.6]}
  - {shape: torus, position: [1, 1.2, -1], scale: [-1.6, 0.4, 1.6]}
  - {shape: plane, position: [-1.2, 1.3, -1.2], scale: 1.8, material: cutout}
  - {shape: box, position: [0, 1, 0], scale: 0.8, cast_shadows: false}
)";
constexpr const char* kZenithSun = "type: sun, angles: [90, 0]";
constexpr const char* kLampAbove = "type: point, position: [0, 2, 0]";

Buffer<float> visibilityOf(const Scene& scene, int frame = 0) {
  return planeOf(imageOf(scene, {"shadow"}, frame), "shadow.it");
}

float visibilityAt(const Buffer<float>& visibility, double x, double z) {
  const auto pixel = [](double metres) { return static_cast<size_t>(metres / kPixelMetres + kSide / 2.0); };
  return visibility[pixel(z) * kSide + pixel(x)];
}

bool isUniformAround(const Buffer<float>& plane, int x, int y, int reach) {
  for (int j = y - reach; j <= y + reach; ++j)
    for (int i = x - reach; i <= x + reach; ++i)
      if (plane[j * kSide + i] != plane[y * kSide + x]) return false;
  return true;
}

// Two pixels are 12 cm. At the floor's corners, filter and bias together reach about 10.
void expectMapsAgreeWithRays(const std::string& light, const std::string& filter) {
  constexpr int kReach = 2;
  const std::string yaml = floorScene(light, kClutter);
  const Image mapped =
      imageOf(sceneFrom(yaml, {"lights.it.shadow={size: 1024, filter: " + filter + "}"}), {"shadow"});
  const Buffer<float> traced = visibilityOf(sceneFrom(yaml, {"lights.it.shadow.method=traced"}));
  const Buffer<float> unshadowed = planeOf(imageOf(sceneFrom(yaml, {"lights.it.shadow=false"})), "R");
  std::array<int, 2> compared{};
  for (int y = kReach; y < kSide - kReach; ++y) {
    for (int x = kReach; x < kSide - kReach; ++x) {
      const size_t i = y * kSide + x;
      if (unshadowed[i] == 0 || !isUniformAround(traced, x, y, kReach)) continue;
      ASSERT_NEAR(planeOf(mapped, "shadow.it")[i], traced[i], 1e-6) << "at " << x << ", " << y;
      ASSERT_NEAR(planeOf(mapped, "R")[i], traced[i] * unshadowed[i], 1e-6) << "at " << x << ", " << y;
      ++compared.at(traced[i] > 0 ? 1 : 0);
    }
  }
  EXPECT_GT(std::min(compared[0], compared[1]), 300);
}

TEST(CastShadows, MapsAgreeWithRaysOutsideTheFiltersReach) {
  for (const char* light :
       {"type: sun, angles: [50, 20]", kZenithSun, "type: point, position: [0.1, 2.6, 0.2]",
        "type: spot, position: [0.5, 4, 0], direction: [-0.1, -1, 0], outer_angle: 45",
        "type: spot, position: [0, 2.6, 0], direction: [0.3, -1, 0], outer_angle: 80"}) {
    for (const char* filter : {"1", "3", "5"}) {
      SCOPED_TRACE(fmt::format("{}, filter {}", light, filter));
      expectMapsAgreeWithRays(light, filter);
    }
  }
}

TEST(CastShadows, APlaneNeverShadowsItself) {
  // The plane, the camera and the light turn together, so that the maps' own axes meet the plane at any
  // angle.
  for (const double tilt : {0.0, 17.0, 45.0}) {
    const double radians = glm::radians(tilt);
    const dvec3 normal(0, std::cos(radians), std::sin(radians)),
        along = glm::normalize(glm::cross(normal, {0.4, 0.1, -1}));
    for (const double elevation : {0.5, 3.0, 20.0, 45.0, 70.0, 90.0}) {
      const dvec3 at =
          2.0 * (std::sin(glm::radians(elevation)) * normal + std::cos(glm::radians(elevation)) * along);
      const std::string position = fmt::format("position: [{}, {}, {}]", at.x, at.y, at.z);
      const std::string direction = fmt::format("direction: [{}, {}, {}]", -at.x, -at.y, -at.z);
      for (const std::string& light :
           {"type: sun, " + direction, "type: point, " + position,
            fmt::format("type: spot, outer_angle: 60, {}, {}", position, direction)}) {
        for (const char* shadow :
             {"size: 64, filter: 5", "size: 256, filter: 1", "size: 512", "method: traced"}) {
          const Buffer<float> visibility = visibilityOf(sceneFrom(
              fmt::format("image: {{size: [48, 48]}}\ncamera: {{position: [1, {}, {}], fov_y: 80}}\n"
                          "objects: [{{shape: plane, scale: 200, rotation: [{}, 0, 0]}}]\nlights: [{{name: "
                          "it, {}, shadow: {{{}}}}}]",
                          4 * normal.y, 4 * normal.z, tilt, light, shadow)));
          ASSERT_NEAR(*std::min_element(visibility.begin(), visibility.end()), 1, 1e-6)
              << light << ", " << shadow << ", tilt " << tilt;
        }
      }
    }
  }
}

TEST(CastShadows, CubeFacesHaveNoSeams) {
  constexpr const char* kInsideAGlobe = R"(
image: {size: [96, 96]}
camera: {position: [0, 0, 0], fov_y: 120, near: 2}
objects:
  - {name: globe, shape: sphere, scale: 20, material: {double_sided: true}}
  - {name: shade, shape: sphere, scale: 1}
lights: [{name: it, type: point, position: [0.1, 0.05, 0], shadow: {size: 64, filter: 5}}]
)";
  // Four views toward alternate corners of the cube see all twelve of its edges.
  for (const char* corner : {"[1, 1, 1]", "[1, -1, -1]", "[-1, 1, -1]", "[-1, -1, 1]"}) {
    for (const bool shaded : {false, true}) {
      const Buffer<float> visibility =
          visibilityOf(sceneFrom(kInsideAGlobe, {fmt::format("camera.target={}", corner),
                                                 fmt::format("objects.shade.cast_shadows={}", shaded)}));
      const auto [least, most] = std::minmax_element(visibility.begin(), visibility.end());
      EXPECT_NEAR(shaded ? *most : *least, shaded ? 0 : 1, 1e-6) << corner;
    }
  }
}

// The map's texels are wider than the pixels, so one that slid would change S by about 0.3.
TEST(CastShadows, ASunsShadowsHoldStillWhenTheCameraMovesOrTurns) {
  const std::string yaml = floorScene("type: sun, angles: [50, 20]", kClutter);
  const std::string coarse = "lights.it.shadow={size: 96, splits: 1}";
  const Buffer<float> still = visibilityOf(sceneFrom(yaml, {coarse}));
  const Buffer<float> moved = visibilityOf(sceneFrom(
      yaml, {coarse, "camera.position=[0.1875, 0.37, 0.0625]", "camera.target=[0.1875, 0, 0.0625]"}));
  const Buffer<float> turned = visibilityOf(sceneFrom(yaml, {coarse, "camera.up=[1, 0, 0]"}));
  EXPECT_GT(std::count_if(still.begin(), still.end(), [](float s) { return s > 0.1 && s < 0.9; }), 500);
  for (int y = 1; y < kSide; ++y) {
    for (int x = 3; x < kSide; ++x) {
      ASSERT_NEAR(moved[(y - 1) * kSide + x - 3], still[y * kSide + x], 1e-3) << x << ", " << y;
      ASSERT_NEAR(turned[(kSide - 1 - x) * kSide + y], still[y * kSide + x], 1e-3) << x << ", " << y;
    }
  }
}

TEST(CastShadows, TheEdgeIsWhereGeometryPutsIt) {
  // The slab's edge is 1 m out and 1 m up.
  const std::vector<std::pair<const char*, double>> edges{
      {kZenithSun, 1},
      {"type: sun, direction: [0, -1, 0]", 1},
      {"type: sun, angles: [45, 0]", 2},
      {kLampAbove, 2},
      {"type: spot, position: [0, 3, 0], direction: [0, -1, 0]", 1.5}};
  for (const auto& [light, edge] : edges) {
    for (const std::string method : {"map", "traced"}) {
      const Buffer<float> visibility =
          visibilityOf(sceneFrom(floorScene(light, kSlab), {"lights.it.shadow.method=" + method}));
      EXPECT_NEAR(visibilityAt(visibility, edge - 0.07, 0.3), 0, 1e-6) << light << ", " << method;
      EXPECT_NEAR(visibilityAt(visibility, edge + 0.07, 0.3), 1, 1e-6) << light << ", " << method;
    }
  }
}

TEST(CastShadows, NoCasterBetweenTheSunAndTheViewIsClipped) {
  const Scene scene = sceneFrom(floorScene(kZenithSun, kSlab), {"objects.slab.position=[0, 5000, 0]"});
  EXPECT_EQ(visibilityAt(visibilityOf(scene), 0, 0), 0);
}

TEST(CastShadows, NearAndFarAreDistancesFromTheLight) {
  for (const std::string method : {"map", "traced"}) {
    const auto with = [&](const std::string& set) {
      return visibilityOf(sceneFrom(floorScene(kLampAbove, kSlab),
                                    {"lights.it.shadow.method=" + method, "lights.it.shadow." + set}));
    };
    // The slab is 1.25 m from the lamp where it shades x = 1.5, and that point of the floor is 2.5 m away.
    const Buffer<float> nearer = with("near=1.25"), farther = with("far=2.5");
    EXPECT_NEAR(visibilityAt(nearer, 1.35, 0), 1, 1e-6) << method;
    EXPECT_NEAR(visibilityAt(nearer, 1.65, 0), 0, 1e-6) << method;
    EXPECT_NEAR(visibilityAt(farther, 1.35, 0), 0, 1e-6) << method;
    EXPECT_NEAR(visibilityAt(farther, 1.65, 0), 1, 1e-6) << method;
  }
}

TEST(CastShadows, IntensityAndFloorLeaveLightInTheShadow) {
  const std::vector<std::pair<std::string, double>> cases{{"{intensity: 0}", 1},
                                                          {"{intensity: 0.75}", 0.25},
                                                          {"{floor: 0.2}", 0.2},
                                                          {"{intensity: 0.5, floor: 0.2}", 0.6}};
  for (const auto& [shadow, left] : cases) {
    const Image image =
        imageOf(sceneFrom(floorScene(kZenithSun, kSlab), {"lights.it.shadow=" + shadow}), {"shadow"});
    EXPECT_NEAR(planeOf(image, "R")[centreOf(image)], left, 1e-6) << shadow;
    EXPECT_NEAR(planeOf(image, "R")[0], 1, 1e-6) << shadow;
    EXPECT_EQ(planeOf(image, "shadow.it")[centreOf(image)], 0) << shadow;
  }
}

// A floor that runs far from the camera, all of it under a roof.
constexpr const char* kLongRoof = R"(
image: {size: [8, 256]}
camera: {position: [0, 2, 0], target: [0, 0, -3], near: 1, fov_y: 66}
objects:
  - {shape: plane, scale: 400}
  - {shape: plane, scale: 400, position: [0, 9, 0]}
lights: [{name: it, type: sun, angles: [70, 30], shadow: {size: 512}}]
)";

TEST(CastShadows, EachPixelUsesTheFirstSplitThatReachesItAndNoneHasAGap) {
  const std::vector<std::pair<std::string, std::vector<double>>> cases{
      {"{splits: 4, lambda: 1, distance: 16}", {2, 4, 8, 16}},
      {"{splits: 3, lambda: 0, distance: 16}", {6, 11, 16}},
      {"{splits: 2, distance: 16}", {0.75 * 4 + 0.25 * 8.5, 16}},
      {"{split_distances: [3, 5, 12]}", {3, 5, 12}},
      {"{split_distances: [3, 5, 12], splits: 2}", {3, 5}},
  };
  for (const auto& [shadow, ends] : cases) {
    const Scene scene = sceneFrom(kLongRoof, {"lights.it.shadow=" + shadow});
    const Frame frame = Renderer(scene).render({.layers = {"depth", "split", "shadow"}});
    EXPECT_FALSE(frame.warnings.empty()) << "pixels lie beyond the shadows";
    for (size_t i = 0; i < frame.image.pixelCount(); ++i) {
      const double depth = planeOf(frame.image, "depth.Z")[i];
      if (depth == 0) continue;
      const bool beyond = depth > ends.back();
      const auto split = beyond ? 0 : 1 + std::lower_bound(ends.begin(), ends.end(), depth) - ends.begin();
      ASSERT_EQ(planeOf(frame.image, "split.it")[i], split) << shadow << " at " << depth;
      ASSERT_EQ(planeOf(frame.image, "shadow.it")[i], beyond ? 1 : 0) << shadow << " at " << depth;
    }
  }
}

TEST(CastShadows, BlendingMixesTwoSplits) {
  const auto with = [](const std::string& blend) {
    return imageOf(
        shippedScene("conformance/sun-shadows", {160, 90},
                     {"lights.sun.shadow={size: 256, split_distances: [8, 60], blend: " + blend + "}"}),
        {"depth", "shadow"});
  };
  const Image hard = with("0"), blended = with("0.25");
  int changed = 0;
  for (size_t i = 0; i < hard.pixelCount(); ++i) {
    const float depth = planeOf(hard, "depth.Z")[i];
    if (depth > 6 && depth < 8)
      changed += planeOf(hard, "shadow.sun")[i] != planeOf(blended, "shadow.sun")[i] ? 1 : 0;
  }
  EXPECT_GT(changed, 50);
  // Two maps that both say "shadow" blend to shadow.
  const Image roofed =
      imageOf(sceneFrom(kLongRoof, {"lights.it.shadow={distance: 300, blend: 0.3}"}), {"shadow"});
  EXPECT_EQ(*std::max_element(planeOf(roofed, "shadow.it").begin(), planeOf(roofed, "shadow.it").end()), 0);
}

TEST(CastShadows, AStaticMapIsRedrawnOnlyWhenItsLightMoves) {
  // The slab slides away over frames 0 to 2, and the lamp moves at frame 3 alone.
  const std::string yaml =
      "frames: 5" +
      floorScene("type: point, keys: {2: {position: [0, 2, 0]}, 3: {position: [0, 2.01, 0]}}",
                 "  - {shape: plane, scale: 0.5, keys: {0: {position: [0, 1, 0]}, 2: {position: [1, 1, 0]}, "
                 "3: {position: [1, 1, 0]}, 4: {position: [-1, 1, 0]}}}");
  const std::vector<std::pair<std::string, std::array<double, 5>>> shadowCentres{
      {"dynamic", {0, 1, 2, 2, -2}}, {"static", {0, 0, 0, 2, 2}}};
  for (const auto& [update, centres] : shadowCentres) {
    const Scene scene = sceneFrom(yaml, {"lights.it.shadow.update=" + update});
    Renderer sequence(scene);
    for (const int frame : {0, 1, 2, 3, 4, 1}) {
      SCOPED_TRACE(fmt::format("{}, frame {}", update, frame));
      const Image image = sequence.render({.frame = frame, .layers = {"shadow"}}).image;
      EXPECT_TRUE(sameBits(image, imageOf(scene, {"shadow"}, frame)));
      for (const double x : {-2.0, 0.0, 1.0, 2.0})
        EXPECT_NEAR(visibilityAt(planeOf(image, "shadow.it"), x, 0), x == centres.at(frame) ? 0 : 1, 1e-6)
            << x;
    }
  }
}

TEST(CastShadows, AStaticMapCostsNothingAfterItsFirstFrame) {
  const Scene scene =
      sceneFrom("frames: 2" + floorScene(kLampAbove, kSlab), {"lights.it.shadow.update=static"});
  Renderer renderer(scene);
  EXPECT_GT(renderer.render({.frame = 0}).stats.shadowMapsDrawn, 0);
  EXPECT_EQ(renderer.render({.frame = 1}).stats.shadowMapsDrawn, 0);
}

}  // namespace
}  // namespace goldlight::test
