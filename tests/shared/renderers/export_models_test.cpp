#include "core/io/files.h"
#include "tests/support/round_trip.h"

namespace goldlight::test {
namespace {

TEST(ExportModels, EverySampleStaysValidAndKeepsItsGBuffer) {
  const Sandbox box;
  Words exports;
  for (const char* folder : {"gltf", "gltf-lights", "obj"}) {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedData() / folder)) {
      const std::string extension = extensionOf(entry.path());
      if (extension != ".gltf" && extension != ".glb" && extension != ".obj") continue;
      const std::string name = entry.path().stem().string() + std::to_string(exports.size());
      Scene scene = readScene(entry.path(), {.size = ivec2(96, 72)});
      scene.lights.clear();
      expectSameGBuffer(box, scene, name);
      exports.push_back(name + ".glb");
    }
  }
  EXPECT_GT(exports.size(), 20);
  expectValidGltf(box, exports);
}

}  // namespace
}  // namespace goldlight::test
