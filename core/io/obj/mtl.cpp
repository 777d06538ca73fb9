#include "core/io/obj/mtl.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/io/obj/packed_texture.h"
#include "core/io/obj/statements.h"
#include "core/io/text.h"

namespace goldlight::obj {
namespace {

double readFactor(Statements& statements) {
  const double value = statements.number();
  if (value < 0) throw statements.error(fmt::format("{} cannot be negative", statements.keyword()));
  return value;
}

double readFraction(Statements& statements) { return std::min(readFactor(statements), 1.0); }

dvec3 readRgb(Statements& statements) {
  const double red = readFactor(statements);
  if (statements.peek().empty()) return dvec3(red);
  return {red, readFactor(statements), readFactor(statements)};
}

// Up to three numbers, of which the first two count.
dvec2 readUvOption(Statements& statements, dvec2 value) {
  for (int i = 0; i < 3 && parseNumber(statements.peek()); ++i) {
    const double number = statements.number();
    if (i < 2) value[i] = number;
  }
  return value;
}

MapReference readMapReference(Statements& statements, const std::filesystem::path& folder) {
  static const std::map<std::string_view, int> kUnusedOptions{
      {"-blendu", 1},  {"-blendv", 1}, {"-boost", 1},  {"-cc", 1},  {"-colorspace", 1},
      {"-imfchan", 1}, {"-mm", 2},     {"-texres", 1}, {"-type", 1}};
  MapReference reference{statements.place()};
  dvec2 scale{1};
  dvec2 offset{0};
  while (statements.peek().starts_with('-')) {
    const std::string_view option = statements.word();
    if (option == "-s") {
      scale = readUvOption(statements, scale);
    } else if (option == "-o") {
      offset = readUvOption(statements, offset);
    } else if (option == "-t") {
      readUvOption(statements, {});
    } else if (option == "-bm") {
      reference.bumpScale = statements.number();
    } else if (option == "-clamp") {
      if (lowerCase(statements.word()) == "on")
        reference.map.sampler.wrapU = reference.map.sampler.wrapV = Wrap::kClamp;
    } else if (const auto unused = kUnusedOptions.find(option); unused != kUnusedOptions.end()) {
      for (int i = 0; i < unused->second; ++i) statements.word();
    } else {
      throw statements.error(fmt::format("unknown texture option {}", asUtf8(option)));
    }
  }
  // The options are in OBJ's UVs, where v runs up.
  reference.map.uvTransform = {scale.x, 0, 0, scale.y, offset.x, 1 - scale.y - offset.y};
  const std::string_view name = statements.rest();
  if (!name.empty()) reference.file = findFile(folder, name);
  return reference;
}

bool namesAMap(std::string_view keyword) {
  return keyword.starts_with("map_") || keyword == "norm" || keyword == "bump" || keyword == "disp" ||
         keyword == "decal" || keyword == "refl";
}

void readMaterialLine(Statements& statements, const std::filesystem::path& folder, MtlMaterial& entry) {
  Material& material = entry.material;
  const std::string keyword = lowerCase(statements.keyword());
  if (namesAMap(keyword)) {
    MapReference reference = readMapReference(statements, folder);
    if (reference.file.empty()) return;
    if (keyword == "norm") material.normalScale = reference.bumpScale;
    entry.maps[keyword] = std::move(reference);
  }
  entry.keywords.insert(keyword);
  if (keyword == "kd") material.baseColor = readRgb(statements);
  if (keyword == "ks") material.specular = readRgb(statements);
  if (keyword == "ke") material.emissive = readRgb(statements);
  if (keyword == "ns") material.shininess = readFactor(statements);
  if (keyword == "pr") material.roughness = readFraction(statements);
  if (keyword == "pm") material.metallic = readFraction(statements);
  if (keyword == "d") material.alpha = readFraction(statements);
  // Tr is 1 - d, but some exporters write d for it; nobody means a surface that cannot be seen.
  if (keyword == "tr" && !entry.keywords.contains("d"))
    material.alpha = 1 - glm::fract(readFraction(statements));
  if (keyword == "pr" || keyword == "pm" || keyword == "map_pr" || keyword == "map_pm")
    material.model = ShadingModel::kPbr;
  material.alphaMode = material.alpha < 1 ? AlphaMode::kBlend : AlphaMode::kOpaque;
}

// The maps of the original format must be there. Those of its later additions are often not shipped.
std::map<std::string, TextureMap> openMaps(const MtlMaterial& source, AssetCache& assets,
                                           std::vector<std::string>& warnings) {
  static const std::set<std::string_view> kOriginal{"map_kd", "map_ks", "map_d"};
  static const std::set<std::string_view> kAdded{"map_ke", "map_pr", "map_pm", "norm"};
  std::map<std::string, TextureMap> maps;
  for (const auto& [keyword, reference] : source.maps) {
    std::error_code unreadable;
    if (kOriginal.contains(keyword) ||
        (kAdded.contains(keyword) && std::filesystem::exists(reference.file, unreadable))) {
      TextureMap& map = maps[keyword] = reference.map;
      map.srgb = keyword.starts_with("map_k");
      try {
        map.texture = assets.texture(reference.file);
      } catch (const Error& failure) {
        throw Error(fmt::format("{}: {}", reference.place, failure.what()));
      }
    } else if (keyword != "map_ka") {
      warnings.push_back(
          fmt::format("{}: the map {} is {}, and is left out", reference.place,
                      asUtf8(reference.file.filename().string()),
                      kAdded.contains(keyword) ? "missing" : "of a kind that is not supported"));
    }
  }
  return maps;
}

}  // namespace

Material defaultMaterial() {
  return {.name = "default", .model = ShadingModel::kBlinnPhong, .specular = dvec3(0)};
}

void readMtl(const std::filesystem::path& file, MaterialLibrary& library) {
  Statements statements(file);
  MtlMaterial* entry = nullptr;
  while (statements.next()) {
    if (lowerCase(statements.keyword()) == "newmtl") {
      const std::string name = asUtf8(statements.rest());
      const auto [added, isNew] = library.try_emplace(name, MtlMaterial{defaultMaterial()});
      added->second.material.name = name;
      entry = isNew ? &added->second : nullptr;
    } else if (entry != nullptr) {
      readMaterialLine(statements, file.parent_path(), *entry);
    }
  }
}

Material withMaps(const MtlMaterial& source, AssetCache& assets, std::vector<std::string>& warnings) {
  std::map<std::string, TextureMap> maps = openMaps(source, assets, warnings);
  Material material = source.material;
  // A map without its factor stands alone.
  const auto take = [&](const std::string& factor, auto& value) {
    const TextureMap& map = maps["map_" + factor];
    if (map && !source.keywords.contains(factor)) value = std::remove_reference_t<decltype(value)>{1};
    return map;
  };
  material.baseColorMap = take("kd", material.baseColor);
  material.specularMap = take("ks", material.specular);
  material.emissiveMap = take("ke", material.emissive);
  material.normalMap = maps["norm"];

  const TextureMap roughness = take("pr", material.roughness);
  const TextureMap metallic = take("pm", material.metallic);
  if (roughness || metallic) {
    material.metallicRoughnessMap = roughness ? roughness : metallic;
    material.metallicRoughnessMap.texture =
        packTexture({{{}, {roughness.texture.get(), 1}, {metallic.texture.get(), 2}, {}}});
  }
  if (const TextureMap& opacity = maps["map_d"]) {
    const Texture* colors = material.baseColorMap.texture.get();
    if (colors == nullptr) material.baseColorMap = opacity;
    material.baseColorMap.texture =
        packTexture({{{colors, 0}, {colors, 1}, {colors, 2}, {opacity.texture.get(), 3}}});
    if (material.alphaMode == AlphaMode::kOpaque) material.alphaMode = AlphaMode::kMask;
  }
  return material;
}

}  // namespace goldlight::obj
