// Lets scenes share what they load, so that each file is read once. Any thread may call it.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "core/io/model.h"
#include "core/scene/shapes.h"

namespace goldlight {

class AssetCache {
 public:
  [[nodiscard]] std::shared_ptr<const Model> model(const std::filesystem::path& file, ModelContent content);
  [[nodiscard]] std::shared_ptr<const Texture> texture(const std::filesystem::path& file);
  [[nodiscard]] std::shared_ptr<const Mesh> shape(Shape shape, int segments);
  // With tangents generated for a normal map. The mesh must be one that this cache holds.
  [[nodiscard]] std::shared_ptr<const Mesh> meshWithTangents(const Mesh& mesh, const TextureMap& normalMap);
  // The one mesh made from the whole of a model that this cache holds: a light's volume.
  [[nodiscard]] std::shared_ptr<const Mesh> derivedMesh(const Model& model,
                                                        const std::function<Mesh()>& make);

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const void> asset;
  };

  template <class T>
  std::shared_ptr<const T> get(const std::string& key, const std::function<std::shared_ptr<const T>()>& make);

  std::mutex mutex_;
  std::map<std::string, Slot> slots_;
};

}  // namespace goldlight
