#include "core/io/asset_cache.h"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/scene/tangents.h"

namespace goldlight {
namespace {

// The file's own name is not resolved: what a model names is found beside the link, not beside its target.
std::string fileKey(const std::filesystem::path& file) {
  requireReadableFile(file);
  return (std::filesystem::canonical(std::filesystem::absolute(file).parent_path()) / file.filename())
      .string();
}

}  // namespace

bool isModelName(const std::filesystem::path& file) {
  const std::string extension = extensionOf(file);
  return extension == ".gltf" || extension == ".glb" || extension == ".obj";
}

template <class T>
std::shared_ptr<const T> AssetCache::get(const std::string& key,
                                         const std::function<std::shared_ptr<const T>()>& make) {
  std::unique_lock slotsLock(mutex_);
  Slot& slot = slots_[key];
  slotsLock.unlock();
  const std::lock_guard lock(slot.mutex);
  // Isolated, or this thread could take up another scene while it waits in a loop, and wait for its own lock.
  if (!slot.asset) slot.asset = tbb::this_task_arena::isolate(make);
  return std::static_pointer_cast<const T>(slot.asset);
}

std::shared_ptr<const Model> AssetCache::model(const std::filesystem::path& file, ModelContent content) {
  if (!isModelName(file))
    throw Error(fmt::format("{}: a model is a .gltf, .glb or .obj file", file.string()));
  return get<Model>(fmt::format("model {} {}", static_cast<int>(content), fileKey(file)), [&] {
    const auto read = extensionOf(file) == ".obj" ? readObj : readGltf;
    return std::make_shared<const Model>(read(file, content, *this));
  });
}

std::shared_ptr<const Texture> AssetCache::texture(const std::filesystem::path& file) {
  return get<Texture>("texture " + fileKey(file), [&] { return makeTexture(file.string(), readFile(file)); });
}

std::shared_ptr<const Mesh> AssetCache::shape(Shape shape, int segments) {
  return get<Mesh>(fmt::format("{} {}", nameOf(shape), segments),
                   [&] { return std::make_shared<const Mesh>(makeShape(shape, segments)); });
}

std::shared_ptr<const Mesh> AssetCache::derivedMesh(const Model& model, const std::function<Mesh()>& make) {
  return get<Mesh>(fmt::format("derived {}", static_cast<const void*>(&model)),
                   [&] { return std::make_shared<const Mesh>(make()); });
}

std::shared_ptr<const Mesh> AssetCache::meshWithTangents(const Mesh& mesh, const TextureMap& normalMap) {
  glm::dmat2 m(normalMap.uvTransform);
  // Stretching a texture turns no tangent, so materials that differ only in that share a mesh.
  if (m[0][1] == 0 && m[1][0] == 0) m = {m[0][0] < 0 ? -1 : 1, 0, 0, m[1][1] < 0 ? -1 : 1};
  const std::string key = fmt::format("tangents {} {} {} {} {} {}", static_cast<const void*>(&mesh),
                                      normalMap.uvSet, m[0][0], m[0][1], m[1][0], m[1][1]);
  return get<Mesh>(key, [&] { return std::make_shared<const Mesh>(withTangents(mesh, normalMap.uvSet, m)); });
}

}  // namespace goldlight
