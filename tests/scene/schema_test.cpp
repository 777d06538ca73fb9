#include "tests/support/reader_test.h"
#include "tests/support/schema_check.h"

namespace goldlight::test {
namespace {

TEST_F(ReaderTest, TheSceneSchemaMatchesTheReader) {
  box().write("texture.png", pngOfOneTexel(0, 0, 0));
  box().write("volume.obj", kTetrahedron);
  box().write("model.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{"name": "eye", "camera": 0}],
      "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]})");
  expectSchemaMatchesReader(
      "scene.schema.json",
      {R"({"camera": {"position": [0, 0, 5], "keys": {"0": {}}}, "image": {}, "formats": {}, "resolve": {},
           "conventions": {"falloff": {"constant": 1, "linear": 1}}, "materials": {"m": {"normal_map": {"file": "texture.png"}}},
           "objects": [{"shape": "plane", "repeat": {"count": [1, 1, 1], "step": [0, 0, 0]}, "keys": {"0": {}}}],
           "lights": [{"type": "sun", "angles": [9, 9], "shadow": {}, "keys": {"0": {}}},
                      {"type": "spot", "outer_angle": 90, "range": 1, "shadow": {}, "volume": {"shape": "box"}, "keys": {"0": {}}},
                      {"type": "point", "volume": {"mesh": "volume.obj"}}, {"type": "point", "direction": [1, 0, 0]}]})",
       R"({"profile": "skyx", "materials": {"m": {}}, "conventions": {}, "camera": {"from": "model/eye"},
           "objects": [{"name": "model", "mesh": "model.gltf"}]})",
       R"({"camera": {"view": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
                      "projection": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -1, 0]}})"},
      [&](const std::string& text) { (void)read(text); });
}

}  // namespace
}  // namespace goldlight::test
