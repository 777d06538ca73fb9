// Scene files and bare models.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/io/yaml/field.h"
#include "core/scene/scene.h"

namespace goldlight {

class AssetCache;  // core/io/asset_cache.h: lets the scenes of a suite share models and textures

struct SceneOptions {
  std::optional<Field> set;       // a map of KEY: VALUE, as in a suite; it applies before `sets`
  std::vector<std::string> sets;  // KEY=VALUE, in order
  std::optional<ivec2> size;
  AssetCache* assets = nullptr;
};

// Reads a YAML scene, or a .gltf, .glb or .obj. Of a texture it reads the file and its header; the renderer
// decodes those in use. Throws Error.
[[nodiscard]] Scene readScene(const std::filesystem::path& file, const SceneOptions& options = {});

// Scene::frames, without opening a model or a texture. Throws Error.
[[nodiscard]] int readFrameCount(const std::filesystem::path& file, const SceneOptions& options = {});

}  // namespace goldlight
