#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/io/asset_cache.h"
#include "core/io/gltf/document.h"

namespace goldlight::gltf {

// Reads the materials that are asked for, and opens only their images.
class MaterialReader {
 public:
  MaterialReader(const Document& document, AssetCache& assets, Model& model)
      : document_(document), assets_(assets), model_(model) {}

  // The place in Model::materials of a primitive's material.
  uint32_t indexFor(const Field& primitive);

 private:
  Material read(const Field& field);
  TextureMap readMap(const Field& owner, std::string_view key, bool srgb);
  std::shared_ptr<const Texture> image(const Field& index);

  const Document& document_;
  AssetCache& assets_;
  Model& model_;
  std::map<std::optional<size_t>, uint32_t> indices_;
  std::map<size_t, std::shared_ptr<const Texture>> images_;
};

}  // namespace goldlight::gltf
