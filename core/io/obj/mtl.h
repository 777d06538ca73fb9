// MTL files.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/io/asset_cache.h"

namespace goldlight::obj {

struct MapReference {
  std::string place;  // of its line
  std::filesystem::path file;
  TextureMap map;  // without its texture
  double bumpScale = 1;
};

// As the file has it: no image is opened until the material is used.
struct MtlMaterial {
  Material material;
  std::set<std::string> keywords;            // in lower case
  std::map<std::string, MapReference> maps;  // by keyword
};

using MaterialLibrary = std::map<std::string, MtlMaterial>;

// For faces that have none, or one that no library defines.
[[nodiscard]] Material defaultMaterial();

// Adds the file's materials. Of two with one name, the first stays.
void readMtl(const std::filesystem::path& file, MaterialLibrary& library);

// Opens the images, and warns of those that are left out.
[[nodiscard]] Material withMaps(const MtlMaterial& source, AssetCache& assets,
                                std::vector<std::string>& warnings);

}  // namespace goldlight::obj
