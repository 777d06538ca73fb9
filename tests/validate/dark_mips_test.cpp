// An NVIDIA H200's glGenerateMipmap takes sRGB texels of 7.5 steps to 3.9 at level 6, and to 0 at level 8.
#include <fmt/core.h>

#include "core/io/image_file.h"
#include "golden/validate/validate.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

// A plain texture fills the view, and is read at `level`.
Scene plainFloor(const Sandbox& box, int level, char blue) {
  constexpr int kTexels = 256, kPixels = 64;
  std::string texture = fmt::format("P6 {0} {0} 255\n", kTexels);
  for (int i = 0; i < kTexels * kTexels; ++i) texture += {'\x70', '\x60', blue};
  return sceneFrom(fmt::format(R"(
image: {{size: [{0}, {0}]}}
camera: {{position: [0, 5, 0], up: [0, 0, -1], ortho_height: 1}}
objects:
  - shape: plane
    material: {{model: lambert, base_color: 1, base_color_map: '{1}', uv_scale: [{2}, {2}]}}
lights: [{{type: sun, direction: [0, -1, 0]}}]
)",
                               kPixels, box.write(fmt::format("{}.ppm", int{blue}), texture).string(),
                               std::ldexp(double{kPixels} / kTexels, level)));
}

bool passes(int level, char blue, char drawnBlue) {
  const Sandbox box;
  const Scene scene = plainFloor(box, level, blue), drawn = plainFloor(box, level, drawnBlue);
  const Frame frame = Renderer(drawn).render({.layers = {"all"}});
  return validateCapture(scene, readCapture(box.write("a.exr", encodeExr(frame.image)), scene, 0))
      .result.passed;
}

TEST(DarkMips, MayLoseWhatADriverLoses) {
  EXPECT_TRUE(passes(6, 7, 3));
  EXPECT_TRUE(passes(8, 7, 0));
}

TEST(DarkMips, AreHeldInTheFirstLevelsAndAboveTheDarkest) {
  EXPECT_FALSE(passes(1, 7, 0));
  EXPECT_FALSE(passes(8, 20, 13));
  EXPECT_FALSE(passes(8, 7, 14));
}

}  // namespace
}  // namespace goldlight::test
