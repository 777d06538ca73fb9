// The command, on captures that `render` draws of a scene with something changed.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "core/io/image_file.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class ValidateCommand : public testing::Test {
 protected:
  ValidateCommand() {
    box.write("scene.yaml", R"(
image: {size: [160, 90]}
camera: {position: [0, 3, 5]}
ambient: 0.05
objects:
  - {name: floor, shape: plane, scale: 12}
  - {name: ball, shape: sphere, position: [0, 0.8, 0], scale: 1.6, material: {base_color: [0.7, 0.2, 0.1]}}
lights:
  - {name: sun, type: sun, angles: [40, 30], shadow: {distance: 20}}
  - {name: lamp, type: point, position: [2.5, 1.5, 1], color: [0.4, 0.7, 1], intensity: 5, range: 4})");
  }

  // Into drawn.exr and drawn.png.
  void draw(const Words& options = {}) const {
    Words words{"render", "scene.yaml", "-o", "drawn.exr", "-o", "drawn.png"};
    words.insert(words.end(), options.begin(), options.end());
    ASSERT_EQ(box.goldlight(words).status, 0);
  }

  // Returns the case's JSON, and keeps what was printed in `text`.
  nlohmann::json validate(Words words, int status) {
    words.insert(words.begin(), {"validate", "scene.yaml", "--json", "result.json"});
    const Outcome outcome = box.goldlight(words);
    text = outcome.out + outcome.err;
    EXPECT_EQ(outcome.status, status) << text;
    return status == 2 ? nlohmann::json()
                       : nlohmann::json::parse(contentsOf(box / "result.json")).at("cases").at(0);
  }

  Sandbox box;
  std::string text;
};

TEST_F(ValidateCommand, TakesABareImageWithItsLayers) {
  draw({"--layers", "all"});
  const nlohmann::json result = validate({"drawn.exr"}, 0);
  EXPECT_THAT(result["stages_checked"].get<Words>(),
              ElementsAre("depth", "normal", "material", "shadow", "radiance"));
  EXPECT_TRUE(result["stage"].is_null());
  EXPECT_GT(result["constrained"], 0.8);
  EXPECT_THAT(text, HasSubstr("constrained"));
  EXPECT_THAT(validate({"drawn.png"}, 0)["stages_checked"].get<Words>(), ElementsAre("final"));
}

TEST_F(ValidateCommand, NamesTheFirstWrongStageAndItsOwner) {
  const std::vector<std::array<std::string, 3>> mistakes{
      {"objects.ball.position=[0.3, 0.8, 0]", "depth", "ball"},
      {"objects.ball.material.roughness=0.8", "material", "ball"},
      {"lights.sun.angles=[40, 50]", "shadow", "sun"},
      {"lights.lamp.intensity=7", "radiance", "lamp"},
      {"resolve.exposure=1.3", "final", "floor"},
  };
  box.write("capture.yaml",
            "images: {radiance: drawn.exr, final: drawn.png, depth: drawn.exr, roughness: drawn.exr, "
            "shadow.sun: drawn.exr}");
  for (const auto& [set, stage, owner] : mistakes) {
    draw({"--layers", "all", "--set", set});
    EXPECT_EQ(validate({"capture.yaml"}, 1)["stage"], stage) << set;
    EXPECT_THAT(text, HasSubstr(owner)) << set;
  }
}

TEST_F(ValidateCommand, JudgesOnlyTheStagesAskedFor) {
  draw({"--layers", "depth,normal", "--set", "lights.lamp.intensity=7"});
  EXPECT_THAT(validate({"drawn.exr", "--stages", "depth,normal"}, 0)["stages_checked"].get<Words>(),
              ElementsAre("depth", "normal"));
  validate({"drawn.exr", "--stages", "final"}, 2);
  EXPECT_THAT(text, HasSubstr("final"));
}

TEST_F(ValidateCommand, SaysHowMuchTooBrightALightIs) {
  draw({"--set", "lights.lamp.intensity=7.5"});
  const nlohmann::json fault = validate({"drawn.exr", "--report", "report"}, 1)["faults"].at(0);
  EXPECT_EQ(fault["id"], "light-gain");
  EXPECT_EQ(fault["light"], "lamp");
  EXPECT_GT(fault["explains"], 0.9);
  EXPECT_THAT(text, HasSubstr("1.5 times"));
  EXPECT_THAT(contentsOf(box / "report/index.html"), HasSubstr("light-gain"));
}

TEST_F(ValidateCommand, PrintsTheManifestLinesThatWouldPass) {
  const std::vector<std::pair<std::string, std::string>> differences{
      {"conventions.falloff=squared_window", "conventions: {falloff: squared_window}"},
      {"resolve.tone_map=reinhard", "resolve: {tone_map: reinhard}"},
  };
  for (const auto& [set, line] : differences) {
    draw({"--set", set});
    validate({"drawn.png"}, 1);
    EXPECT_THAT(text, HasSubstr(line));
    validate({box.write("capture.yaml", line + "\nimages: {final: drawn.png}")}, 0);
  }
  draw();
  validate({box.write("capture.yaml", "origin: bottom_left\nimages: {final: drawn.png}")}, 1);
  EXPECT_THAT(text, AllOf(HasSubstr("y-flip"), HasSubstr("origin: top_left")));
}

TEST_F(ValidateCommand, WritesBoundsThatAreTightOnASmoothLitSurface) {
  draw();
  validate({"drawn.exr", "--bounds", "bounds.exr"}, 0);
  const Image drawn = readImage(box / "drawn.exr").image, bounds = readImage(box / "bounds.exr").image;
  for (size_t i = 0; i < drawn.pixelCount(); ++i) {
    ASSERT_LE(planeOf(bounds, "radiance.low.G")[i], planeOf(drawn, "G")[i]) << i;
    ASSERT_GE(planeOf(bounds, "radiance.high.G")[i], planeOf(drawn, "G")[i]) << i;
  }
  const size_t onFloor = 80 * 160 + 20;
  EXPECT_LT(planeOf(bounds, "radiance.high.G")[onFloor], 1.1 * planeOf(bounds, "radiance.low.G")[onFloor]);
}

TEST_F(ValidateCommand, FailsWhatItCannotJudge) {
  const auto expectInconclusive = [&](const Words& words, const char* why) {
    const nlohmann::json result = validate(words, 1);
    EXPECT_TRUE(result["stage"].is_null()) << text;
    EXPECT_THAT(result["reason"].get<std::string>(), AllOf(HasSubstr("inconclusive"), HasSubstr(why)));
  };
  draw({"--layers", "depth"});
  expectInconclusive({box.write("depth.yaml", "images: {depth: drawn.exr}")}, "neither");
  // With texels of 1 m, most of a crowded floor is within reach of some shadow's edge.
  const std::string crowd =
      "objects.ball={position: [3, 0.8, 3], repeat: {count: [4, 1, 4], step: [-2, 0, -2]}}";
  draw({"--set", crowd});
  box.write("loose.yaml", "shadows: {sun: {texel: 1}}\nimages: {radiance: drawn.exr}");
  expectInconclusive({"loose.yaml", "--set", crowd}, "20%");
  validate({"drawn.exr", "--set", "image.samples=4"}, 2);
  EXPECT_THAT(text, HasSubstr("samples"));

  draw({"--set", "camera.target=[0, 9, 5]"});
  expectInconclusive({"drawn.exr", "--set", "camera.target=[0, 9, 5]"}, "nothing");
}

}  // namespace
}  // namespace goldlight::test
