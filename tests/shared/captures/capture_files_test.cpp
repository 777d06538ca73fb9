#include "golden/validate/capture.h"
#include "tests/support/rendering.h"

#include <sstream>

namespace goldlight::test {
namespace {

// A wrong decoding, origin or space is far off nearly everywhere. Right ones differ only at edges, and by
// their formats.
void expectOurGBuffer(const Capture& capture, const Image& ours) {
  const auto capturedAt = [](const CapturedImage& image, size_t i) {
    return dvec3(image.planes[0][i], image.planes[1][i], image.planes[2][i]);
  };
  std::array<size_t, 4> agreeing{};
  for (size_t i = 0; i < ours.pixelCount(); ++i) {
    const double depth = planeOf(ours, "depth.Z")[i];
    const std::array agrees{
        std::abs(capture.depth->planes[0][i] - depth) <= 0.002 * depth,
        depth == 0 || isNear(capturedAt(*capture.normal, i), tripleAt(ours, i, "normal.", "XYZ"), 0, 0.1),
        depth == 0 || isNear(capturedAt(*capture.baseColor, i), tripleAt(ours, i, "base_color."), 0.1, 0.01),
        depth == 0 ||
            std::abs(capture.roughness->planes[0][i] - planeOf(ours, "material.roughness")[i]) < 0.05};
    for (size_t k = 0; k < agrees.size(); ++k) agreeing.at(k) += agrees.at(k) ? 1 : 0;
  }
  for (const size_t pixels : agreeing) EXPECT_GT(pixels, ours.pixelCount() * 95 / 100);
}

TEST(GpuCaptureFiles, AllAreReadAndTheirGBuffersDecodeToOurs) {
  std::istringstream table(contentsOf(sharedData() / "gpu/cases.tsv"));
  int gBuffers = 0;
  std::string line;
  std::getline(table, line);
  for (std::string name, sceneName; table >> name >> sceneName && std::getline(table, line);) {
    SCOPED_TRACE(name);
    const Scene scene = readScene(sharedData() / "gpu/scenes" / (sceneName + ".yaml"));
    const Capture capture = readCapture(sharedData() / "gpu/captures" / name, scene);
    EXPECT_TRUE(capture.radiance || capture.picture);
    if (!capture.depth) continue;
    expectOurGBuffer(capture, imageOf(scene, {"depth", "normal", "base_color", "material"}));
    ++gBuffers;
  }
  EXPECT_EQ(gBuffers, 8);
}

}  // namespace
}  // namespace goldlight::test
