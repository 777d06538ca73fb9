// What a glTF or OBJ file holds, in its own space.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

class AssetCache;

struct ModelCamera {
  std::string nodeName;
  std::string name;
  dmat4 transform{1};
  Camera camera;  // all but its view
};

struct Model {
  std::vector<Material> materials;
  std::vector<Object> objects;  // named after their nodes, each differently
  std::vector<Light> lights;    // likewise
  std::vector<ModelCamera> cameras;
  size_t triangles = 0;
  std::vector<std::string> warnings;
};

// kGeometry opens no material or texture, and leaves Part::material meaningless.
enum class ModelContent { kAll, kGeometry };

[[nodiscard]] bool isModelName(const std::filesystem::path& file);

// Each throws Error. Textures in files of their own come from `assets`.
[[nodiscard]] Model readGltf(const std::filesystem::path& file, ModelContent content, AssetCache& assets);
[[nodiscard]] Model readObj(const std::filesystem::path& file, ModelContent content, AssetCache& assets);

}  // namespace goldlight
