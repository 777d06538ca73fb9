#include "tests/fuzz/targets.h"

#include <algorithm>
#include <set>

#include "core/scene/pose.h"
#include "golden/validate/capture.h"
#include "lighting/frame.h"
#include "tests/support/reader_test.h"

namespace goldlight::test {
namespace {

constexpr ivec2 kFuzzSize{16, 9};
constexpr size_t kMostRenderedTriangles = 20'000;

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

// The files that an input may name.
const Sandbox& fuzzFolder() {
  static const Sandbox kFolder;
  static const bool kFilled = [] {
    Image image{kFuzzSize.x, kFuzzSize.y};
    for (const char* name : {"R", "G", "B", "depth.Z", "shadow.sun"})
      std::fill_n(image.add(name), image.pixelCount(), 0.5F);
    kFolder.write("a.exr", encodeExr(image));
    kFolder.write("a.png",
                  encodePng(Picture{kFuzzSize.x, kFuzzSize.y, Buffer<uint8_t>(3 * image.pixelCount(), 200)}));
    kFolder.write("a.bin", std::string(8 * image.pixelCount(), '<'));
    kFolder.write("closed.obj", kTetrahedron);
    kFolder.write("model.gltf", contentsOf(sourceDir() / "tests/fuzz/inputs/gltf/everything.gltf"));
    kFolder.write(
        "part.yaml",
        "camera: {position: [1, 2, 5]}\nlights: [{name: sun, type: sun, angles: [40, 9], shadow: true}]");
    return true;
  }();
  (void)kFilled;
  return kFolder;
}

// Whether the input may name a file outside the folder.
bool mayLeaveFolder(std::string_view bytes) {
  for (size_t i = 1; i < bytes.size(); ++i) {
    const bool startsPath = std::string_view(" \t\n\r\"'[,:").find(bytes[i - 1]) != std::string_view::npos;
    if (startsPath && (bytes[i] == '/' || (bytes[i] == '\\' && !bytes.substr(i).starts_with("\\\n"))))
      return true;
  }
  return bytes.find("..") != std::string_view::npos;
}

template <class Vector>
void checkAttribute(const std::vector<Vector>& values, const Mesh& mesh) {
  require(values.empty() || values.size() == mesh.positions.size(),
          "attributes are as long as the positions");
  for (const Vector& value : values)
    for (int i = 0; i < Vector::length(); ++i) require(std::isfinite(value[i]), "attributes are finite");
}

void checkMesh(const Mesh& mesh) {
  checkAttribute(mesh.positions, mesh);
  checkAttribute(mesh.normals, mesh);
  checkAttribute(mesh.tangents, mesh);
  checkAttribute(mesh.uvs[0], mesh);
  checkAttribute(mesh.uvs[1], mesh);
  checkAttribute(mesh.colors, mesh);
  for (const glm::uvec3& t : mesh.triangles)
    require(std::max({t.x, t.y, t.z}) < mesh.positions.size(), "indices are in range");
}

bool isOrthonormal(const dmat3& m) { return std::abs(std::abs(glm::determinant(m)) - 1) < 1e-6; }

// Returns its number of triangles.
size_t checkScene(const Scene& scene) {
  require(
      isOrthonormal(scene.camera.view) && scene.camera.near < scene.camera.far && scene.camera.halfHeight > 0,
      "the camera is valid");
  for (const Light& light : scene.lights)
    require(isOrthonormal(light.rotation) && light.range > 0, "lights are valid");
  std::set<const Mesh*> checked;
  size_t triangles = 0;
  for (const Object& object : scene.objects) {
    for (const Part& part : object.parts) {
      require(!scene.materials.at(part.material).normalMap || !part.mesh->tangents.empty(),
              "a normal map has tangents");
      if (checked.insert(part.mesh.get()).second) checkMesh(*part.mesh);
      triangles += part.mesh->triangles.size();
    }
  }
  return triangles;
}

void renderSmall(Scene scene) {
  constexpr size_t kMostLights = 32;
  if (scene.lights.size() > kMostLights) return;
  for (Light& light : scene.lights)
    if (light.shadow) light.shadow->size = 16 + light.shadow->size % 17;
  const Frame frame = Renderer(scene).render({.frame = scene.frames - 1, .layers = {"all"}});
  for (const Channel& channel : frame.image.channels)
    require(std::ranges::all_of(channel.values, [](float value) { return std::isfinite(value); }),
            "pixels are finite");
}

// Only the formats whose decoding is ours to drive, and only small images.
bool readSmallImage(std::string_view bytes) {
  constexpr size_t kMostBytes = 1 << 24;
  if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8\xff") && !bytes.starts_with("v/1\x01"))
    return false;
  const std::filesystem::path file = fuzzFolder().write("input.exr", bytes);
  if (estimateImageMemory(file) > kMostBytes) return false;
  const StoredImage stored = readImage(file);
  require(!stored.types.empty() && stored.types.size() == stored.image.channels.size(),
          "each channel has a type");
  for (const Channel& channel : stored.image.channels)
    require(channel.values.size() == stored.image.pixelCount(), "channels are whole");
  const std::shared_ptr<const Texture> texture = makeTexture("input", std::string(bytes));
  const Texels texels = texture->decode(*texture);
  require(texels.width == texture->width && texels.height == texture->height,
          "a texture has its header's size");
  return true;
}

std::filesystem::path writeInput(std::string_view target, std::string_view bytes) {
  const Sandbox& folder = fuzzFolder();
  const bool guess = target == "render";
  if (target == "gltf" || (guess && (bytes.starts_with('{') || bytes.starts_with("glTF"))))
    return folder.write("input.gltf", bytes);
  if (target != "obj" && !(guess && bytes.starts_with("mtllib"))) return folder.write("input.yaml", bytes);
  const size_t library = std::min(bytes.find("newmtl"), bytes.size());
  folder.write("a.mtl", bytes.substr(library));
  return folder.write("input.obj", bytes.substr(0, library));
}

}  // namespace

bool runFuzzTarget(std::string_view target, std::string_view bytes) {
  try {
    if (target == "image") return readSmallImage(bytes);
    if (mayLeaveFolder(bytes)) return false;
    const std::filesystem::path file = writeInput(target, bytes);
    if (target == "capture") {
      static const Scene kScene =
          readScene(fuzzFolder() / "part.yaml", {.sets = {"frames=2"}, .size = kFuzzSize});
      (void)readCapture(file, kScene);
      return true;
    }
    const Scene scene = readScene(file, {.size = kFuzzSize});
    const size_t triangles = checkScene(poseAt(scene, scene.frames / 2));
    if (target == "render" && triangles <= kMostRenderedTriangles) renderSmall(scene);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace goldlight::test
