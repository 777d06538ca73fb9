#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/io/asset_cache.h"
#include "core/io/unique_names.h"
#include "core/io/yaml/field.h"

namespace goldlight {

// Fills Scene::materials, and hands out indices in it.
class MaterialTable {
 public:
  // Reads the `materials` section.
  MaterialTable(const Field& section, Scene& scene, AssetCache& assets);

  // For an object's `material`: a name, a material written in place, or none.
  uint32_t indexFor(const std::optional<Field>& material, const std::string& objectName);
  // Where a model's own materials start.
  uint32_t firstIndexFor(const Model& model);

 private:
  uint32_t add(Material material);
  [[nodiscard]] Material read(const Field& field, const std::string& name) const;

  Scene& scene_;
  AssetCache& assets_;
  UniqueNames names_;
  std::map<std::string, uint32_t> named_;
  std::unordered_map<const void*, uint32_t> bySource_;  // a model, or a map that aliases may share
  std::optional<uint32_t> default_;
};

}  // namespace goldlight
