// Against images that a GPU and a path tracer drew of the same scenes.
#include "core/io/image_file.h"
#include "golden/validate/capture.h"
#include "tests/support/opengl_example.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// That renderer fits and biases its shadow maps differently, and a GPU's mips and cut-outs differ a little.
TEST(NvidiaCaptures, AgreeWithTheReference) {
  for (const auto& [name, folder] : {std::pair{"avenue", "c016"}, {"gallery", "c035"}}) {
    const Scene scene = readScene(sharedData() / "gpu/scenes" / (std::string(name) + ".yaml"));
    const CapturedImage radiance = readCapture(sharedData() / "gpu/captures" / folder / "capture.yaml", scene)
                                       .radiance.value_or(CapturedImage());
    const Image captured{
        scene.size.x,
        scene.size.y,
        {{"R", radiance.planes.at(0)}, {"G", radiance.planes.at(1)}, {"B", radiance.planes.at(2)}}};
    EXPECT_LT(shareOver(captured, imageOf(scene), 0.1, 0.002), 0.04) << name;
  }
}

// Cycles bends smooth normals near silhouettes and softens terminators, of which Sponza has many.
TEST(CyclesImages, AgreeWithTracedShadows) {
  for (const auto& [name, limit] : {std::pair{"cycles-yard", 0.003}, {"cycles-sponza", 0.03}}) {
    const std::string stem = sharedData() / "renderers" / name;
    EXPECT_LT(shareOver(imageOf(readScene(stem + ".yaml")), readImage(stem + ".exr").image, 0.02, 0.002),
              limit)
        << name;
  }
}

TEST(OpenGlExample, PassesOnSponza) {
  if (!std::filesystem::exists(binaryDir() / "goldlight-opengl")) GTEST_SKIP() << "the example is not built";
  const Sandbox box;
  const std::string scene = sourceDir() / "tests/bench/sponza.yaml";
  const Outcome outcome =
      checkWithOpenGl(box.write("suite.yaml", "cases: [{scene: '" + scene + "', size: [640, 360]}]"));
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

}  // namespace
}  // namespace goldlight::test
