#include <gmock/gmock.h>

#include "tests/examples/bugs.h"
#include "tests/examples/client.h"

namespace goldlight::test {
namespace {

// Draws with a copy of the example, which finds the checkout's npm packages.
Judgement judgeThreeJs(const std::string& scene, const std::vector<Patch>& mistakes = {}) {
  const Sandbox box;
  std::filesystem::copy(sourceDir() / "examples/threejs", box / "client");
  std::filesystem::create_directory_symlink(sourceDir() / "node_modules", box / "node_modules");
  applyPatches(box / "client", mistakes);
  const Outcome outcome =
      drawWith(box, {"node", "client/render.js"}, conformanceScene(scene), {"profile=threejs"});
  if (outcome.status != 0) throw std::runtime_error(outcome.err);
  return judge(box, conformanceScene(scene), {"profile=threejs"});
}

TEST(ThreeJsExample, PassesTheConformanceScenes) {
  for (const char* scene : {"surfaces", "lights", "sun-shadows", "lamp-shadows"}) {
    const Judgement judgement = judgeThreeJs(scene);
    EXPECT_TRUE(judgement.passed) << judgement.text;
  }
}

TEST(ThreeJsExample, ItsUsersMistakesAreCaughtAndNamed) {
  const auto perMesh = [](const std::string& code) {
    return Patch{"draw.js", "mesh.receiveShadow = true;", "mesh.receiveShadow = true;" + code};
  };
  const auto perLight = [](const std::string& code) {
    return Patch{"lights.js", "light.castShadow = true;", code};
  };
  const std::vector<Bug> mistakes{
      {"base-color-not-decoded",
       "surfaces",
       {perMesh("if (mesh.material.map) mesh.material.map.colorSpace = THREE.NoColorSpace;")}},
      {"normal-map-as-srgb",
       "surfaces",
       {perMesh("if (mesh.material.normalMap) mesh.material.normalMap.colorSpace = THREE.SRGBColorSpace;")}},
      {"normal-map-y", "surfaces", {perMesh("mesh.material.normalScale.set(1, 1);")}},
      {"shadow-detached", "sun-shadows", {perLight("light.castShadow = true; light.shadow.bias = -0.004;")}},
      {"shadow-acne", "sun-shadows", {{"lights.js", "polygonOffset: true", "polygonOffset: false"}}},
      {"shadow-missing", "sun-shadows", {perLight("")}},
  };
  for (const Bug& mistake : mistakes) {
    const Judgement judgement = judgeThreeJs(mistake.scene, mistake.patches);
    EXPECT_EQ(judgement.faults.empty() ? "" : judgement.faults.front(), mistake.id) << judgement.text;
  }
}

}  // namespace
}  // namespace goldlight::test
