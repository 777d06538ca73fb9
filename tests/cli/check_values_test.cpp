// The worked examples of docs/formulas.md and docs/skyx.md, from a scene file to the pixels of an EXR and a
// PNG.
#include <fmt/core.h>

#include "core/io/image_file.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// The examples have six digits, and a highlight of shininess 50 multiplies a float's rounding by 50.
constexpr double kExampleTolerance = 3e-5;

struct Worked {
  Image radiance;
  Image picture;
};

// The middle pixel sees the origin, on a floor that faces +Y. So narrow a view makes vertex snapping
// negligible.
Worked renderWorked(const std::string& rest, const std::string& layers, const char* eye = "[0, 3, -4]") {
  const Sandbox box;
  box.write("scene.yaml", fmt::format("image: {{size: [33, 33]}}\ncamera: {{position: {}, fov_y: 0.1}}\n"
                                      "objects: [{{shape: plane, scale: 0.2, material: floor}}]\n{}",
                                      eye, rest));
  const Outcome outcome =
      box.goldlight({"render", "scene.yaml", "-o", "a.exr", "-o", "a.png", "--layers", layers});
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return {readImage(box / "a.exr").image, readImage(box / "a.png").image};
}

TEST(CheckValues, ShadingModels) {
  const std::vector<std::pair<const char*, dvec3>> examples{
      {"model: lambert", {0.337585, 0.168793, 0.0843963}},
      {"model: phong, specular: 1, shininess: 50", {0.606631, 0.437838, 0.353442}},
      {"model: blinn_phong, specular: 1, shininess: 50", {0.702423, 0.53363, 0.449234}},
      {"model: pbr, roughness: 0.5, metallic: 0", {0.138575, 0.087509, 0.0619761}},
      {"model: pbr, roughness: 0.3, metallic: 1", {0.51359, 0.259982, 0.133178}},
      {"model: unlit", {0.8, 0.4, 0.2}},
  };
  for (const auto& [material, radiance] : examples) {
    const Image image =
        renderWorked(fmt::format("materials: {{floor: {{base_color: [0.8, 0.4, 0.2], {}}}}}\n"
                                 "lights: [{{type: point, position: [1, 3, 4], intensity: 20, range: 10}}]",
                                 material),
                     "depth")
            .radiance;
    EXPECT_TRUE(near(tripleAt(image, centreOf(image)), radiance, kExampleTolerance)) << material;
    EXPECT_NEAR(planeOf(image, "depth.Z")[centreOf(image)], 5, 1e-5);
  }
}

// The view is 10 degrees below the surface, which only a normal that leans away from the triangle's allows.
TEST(CheckValues, ViewFromBelowTheShadingNormal) {
  const Sandbox box;
  box.write("leaning.obj", "v 0 -1 1\nv 0 -1 -1\nv 0 1 0\nvn 0 1 0\nf 1//1 2//1 3//1\n");
  const double ten = glm::radians(10.0);
  box.write("scene.yaml",
            fmt::format("image: {{size: [33, 33]}}\ncamera: {{position: [{}, {}, 0], ortho_height: 0.1}}\n"
                        "objects: [{{mesh: leaning.obj, material: {{roughness: 0.3, base_color: 0.8}}}}]\n"
                        "lights: [{{type: sun, angles: [5, 0]}}]",
                        std::cos(ten), -std::sin(ten)));
  ASSERT_EQ(box.goldlight({"render", "scene.yaml", "-o", "a.exr"}).status, 0);
  const Image image = readImage(box / "a.exr").image;
  EXPECT_TRUE(near(tripleAt(image, centreOf(image)), dvec3(0.00425875), kExampleTolerance));
}

struct SkyxExample {
  std::string lights;
  bool occluded;
  double weight;
  dvec3 radiance;
  dvec3 bytes;
  std::string material = "base_color: 0.6, f0: 0";
};

std::vector<SkyxExample> skyxExamples() {
  const auto lamp = [](const char* more) {
    return fmt::format("{{type: point, position: [0, 2, 0], color: [1, 0.5, 0.25], range: 10{}}}", more);
  };
  const auto sun = [](double color) {
    return fmt::format("{{type: sun, angles: [45, 0], color: {}, shadow: true}}", color);
  };
  const auto pair = [](int range, int color) {
    return fmt::format(
        "{{type: point, position: [0, 2, 0], color: [{1}, 0, 0], range: {0}}}, {{type: point, position: [6, "
        "2, 0], color: [0, 0, {1}], range: {0}}}",
        range, color);
  };
  return {
      {lamp(""), false, 0.128, {0.0415334, 0.0260997, 0.0183828}, {146, 125, 109}},
      {lamp("") + ", " + lamp(""), false, 0.256, {0.17662, 0.102302, 0.0651428}, {208, 187, 167}},
      {lamp(", shadow: true"), false, 0.12544, {0.0406514, 0.025588, 0.0180563}, {145, 124, 109}},
      {lamp(", shadow: true"), true, 0.00128, {0.000389382, 0.000266188, 0.00020459}, {20, 17, 15}},
      {lamp(", shadow: {intensity: 0.5}"), true, 0.06432, {0.0202152, 0.0132462, 0.00976166}, {113, 96, 85}},
      {sun(1), false, 1.06188, dvec3(0.635853), dvec3(239)},
      {sun(1), true, 0.139089, dvec3(0.0832865), dvec3(178)},
      {sun(0.5), false, 0.530939, dvec3(0.158963), dvec3(204)},
      {sun(0.5), true, 0.0695445, dvec3(0.0208216), dvec3(115)},
      {pair(10, 1), false, 0.137179, {0.0412799, 0.00771545, 0.0148001}, {146, 77, 100}},
      {pair(20, 1), false, 0.387537, {0.178297, 0.011136, 0.107624}, {208, 90, 189}},
      {pair(30, 1), false, 0.649621, {0.339535, 0, 0.242753}, {227, 0, 218}},
      {pair(10, 3), false, 0.411537, {0.449082, 0.0169307, 0.108148}, {233, 106, 189}},
      {"{type: point, position: [0, 3, 4], range: 20}", false, 0.144, dvec3(0.16351), dvec3(205),
       "base_color: 0.2, roughness: 0.2, f0: 0.4"},
  };
}

TEST(CheckValues, Skyx) {
  const Sandbox box;
  // It hangs 1 m above the origin, toward the lamp and the sun, and clear of the camera's view.
  const std::string roof = box.write(
      "roof.yaml", "objects: [{name: roof, shape: plane, position: [-0.5, 1, 0], scale: [3, 1, 1]}]");
  for (const SkyxExample& example : skyxExamples()) {
    SCOPED_TRACE(example.lights + (example.occluded ? ", occluded" : ""));
    const auto [image, picture] =
        renderWorked(fmt::format("include: [{}]\nprofile: skyx\nformats: {{accumulation: f32}}\nmaterials: "
                                 "{{floor: {{{}}}}}\nlights: [{}]",
                                 example.occluded ? roof : "", example.material, example.lights),
                     "weight");
    const size_t centre = centreOf(image);
    EXPECT_NEAR(planeOf(image, "weight.Y")[centre], example.weight, kExampleTolerance * example.weight);
    EXPECT_TRUE(near(tripleAt(image, centre), example.radiance, kExampleTolerance));
    EXPECT_TRUE(near(tripleAt(picture, centre) * 255.0, example.bytes, 0, 0.01));
  }
}

}  // namespace
}  // namespace goldlight::test
