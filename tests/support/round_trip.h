// What every export must meet.
#pragma once

#include "golden/validate/export.h"
#include "tests/support/rendering.h"

namespace goldlight::test {

inline void expectValidGltf(const Sandbox& box, Words files) {
  files.insert(files.begin(), {"node", sourceDir() / "tests/support/validate_gltf.cjs"});
  const Outcome outcome = box.run(files);
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

// Exports the scene as NAME.glb, and draws that file with its own camera.
inline void expectSameGBuffer(const Sandbox& box, const Scene& scene, const std::string& name,
                              int frame = 0) {
  SCOPED_TRACE(name);
  exportScene(scene, frame, box / (name + ".glb"));
  Scene exported = readScene(
      box.write(name + ".yaml", "camera: {from: it/camera}\nobjects: [{name: it, mesh: '" + name + ".glb'}]"),
      {.size = scene.size});
  exported.conventions = scene.conventions;
  const Words layers{"position", "normal", "base_color", "emissive", "material"};
  const Image expected = imageOf(scene, layers, frame), actual = imageOf(exported, layers);

  // Transforms and baked UVs are rounded once more. That moves a texture by a small part of a texel, and may
  // give a pixel on an edge to its neighbour.
  constexpr double kValues = 2e-3, kEdgeShare = 1e-3;
  for (const char* layer : {"position.", "normal."})
    EXPECT_LE(shareOver(actual, expected, 0, kValues, layer, "XYZ"), kEdgeShare) << layer;
  for (const char* layer : {"base_color.", "emissive."})
    EXPECT_LE(shareOver(actual, expected, 1e-6, kValues, layer), kEdgeShare) << layer;
  for (const char* channel : {"material.roughness", "material.metallic", "material.occlusion"}) {
    double over = 0;
    for (size_t i = 0; i < expected.pixelCount(); ++i)
      over += std::abs(planeOf(actual, channel)[i] - planeOf(expected, channel)[i]) > kValues ? 1 : 0;
    EXPECT_LE(over, kEdgeShare * static_cast<double>(expected.pixelCount())) << channel;
  }
}

}  // namespace goldlight::test
