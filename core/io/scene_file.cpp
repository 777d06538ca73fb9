#include "core/io/scene_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/io/limits.h"
#include "core/io/scene/bare_model.h"
#include "core/io/scene/camera.h"
#include "core/io/scene/document.h"
#include "core/io/scene/lights.h"
#include "core/io/scene/profile.h"
#include "core/io/scene/settings.h"
#include "core/io/text.h"
#include "core/memory.h"

namespace goldlight {
namespace {

void readImageSection(const Field& image, const SceneOptions& options, Scene& scene) {
  image.allowKeys({"size", "samples"});
  if (const auto size = image.find("size")) scene.size = size->imageSize();
  if (options.size)
    scene.size = parseYaml(fmt::format("{}x{}", options.size->x, options.size->y), "--size").imageSize();
  if (const auto samples = image.find("samples")) {
    const double count = samples->number();
    if (count != 1 && count != 4 && count != 16) throw samples->expected("1, 4 or 16");
    scene.samples = static_cast<int>(count);
  }
}

// All but the camera, the materials, the objects and the lights.
Scene readSettings(const Field& document, const SceneOptions& options) {
  checkVersion(document);
  checkSceneKeys(document);
  Scene scene = profileDefaults(document);
  document.read("frames", scene.frames, 1, kMaxFrames);
  readImageSection(document.section("image"), options, scene);
  if (const auto background = document.find("background")) scene.background = readColor(*background);
  if (const auto ambient = document.find("ambient")) {
    scene.ambient = readColor(*ambient);
    if (isSkyx(scene) && largest(scene.ambient) > 0)
      throw ambient->error("profile: skyx has direct light only", "add a weak light without a shadow");
  }
  readConventions(document.section("conventions"), scene.accumulator, scene.conventions);
  readFormats(document.section("formats"), scene.formats);
  readResolve(document.section("resolve"), scene.resolve);
  return scene;
}

Field readDocument(const std::filesystem::path& file, const SceneOptions& options, AssetCache& assets) {
  constexpr auto kOtherModels =
      names(".fbx", ".dae", ".ply", ".stl", ".3ds", ".blend", ".usd", ".usda", ".usdc", ".usdz");
  if (isImageName(file) || std::ranges::find(kOtherModels, extensionOf(file)) != kOtherModels.end())
    throw Error(fmt::format("{}: a scene is a YAML file, or a .gltf, .glb or .obj model", file.string()));
  if (!isModelName(file)) return readWithIncludes(file);
  // Overrides may change the size and the profile, which the rest must suit.
  const Field draft = withOverrides(bareModelDocument(file, Scene().size, false, assets), options);
  Scene wanted = profileDefaults(draft);
  readImageSection(draft.section("image"), options, wanted);
  return bareModelDocument(file, wanted.size, isSkyx(wanted), assets);
}

// A misspelt name in an override would otherwise make a new material, and change nothing.
void checkAddedMaterials(const Field& written, const Field& document,
                         const std::vector<ObjectItem>& objects) {
  if (written.node() == document.node()) return;
  const auto writtenEntries = written.section("materials").entries();
  Words known;
  for (const auto& [name, material] : writtenEntries) known.emplace_back(name.text());
  std::ranges::sort(known);
  uint32_t index = 0;
  for (const auto& [name, material] : document.section("materials").entries()) {
    const auto uses = [&](const ObjectItem& item) { return !item.ownMaterials && item.material == index; };
    if (!std::ranges::binary_search(known, name.text()) && std::ranges::none_of(objects, uses))
      throw name.error(fmt::format("no material is named \"{}\", and no object uses one", name.text()),
                       suggest(name.text(), known));
    ++index;
  }
}

}  // namespace

int readFrameCount(const std::filesystem::path& file, const SceneOptions& options) {
  int frames = 1;
  if (!isModelName(file))
    withOverrides(readWithIncludes(file), options).read("frames", frames, 1, kMaxFrames);
  return frames;
}

Scene readScene(const std::filesystem::path& file, const SceneOptions& options) {
  requireReadableFile(file);
  AssetCache ownAssets;
  AssetCache& assets = options.assets != nullptr ? *options.assets : ownAssets;
  const Field written = readDocument(file, options, assets);
  const Field document = withOverrides(written, options);

  Scene scene = readSettings(document, options);
  scene.name = asUtf8(file.stem().string());
  MaterialTable materials(document.section("materials"), scene, assets);
  const std::vector<ObjectItem> objects = readObjectItems(document.section("objects"), materials, assets);
  checkAddedMaterials(written, document, objects);
  requireMemory("building the scene", bytesToBuild(objects));
  Animation animation;
  addLights(document.section("lights"), objects, assets, scene, animation);
  readCamera(document.required("camera"), objects, scene, animation);
  addObjects(objects, assets, scene, animation);
  if (!animation.objects.empty() || !animation.lights.empty() || animation.camera || animation.cameraMount)
    scene.animation = std::make_shared<const Animation>(std::move(animation));
  return scene;
}

}  // namespace goldlight
