#include "core/io/scene/materials.h"

#include <fmt/core.h>

#include "core/io/scene/profile.h"
#include "core/io/scene/settings.h"
#include "core/io/scene/values.h"

namespace goldlight {
namespace {

struct MapKey {
  std::string_view key;
  TextureMap Material::*map;
  bool srgb;
};

constexpr std::array kMapKeys{MapKey{"base_color_map", &Material::baseColorMap, true},
                              MapKey{"emissive_map", &Material::emissiveMap, true},
                              MapKey{"specular_map", &Material::specularMap, true},
                              MapKey{"normal_map", &Material::normalMap, false},
                              MapKey{"occlusion_map", &Material::occlusionMap, false},
                              MapKey{"metallic_roughness_map", &Material::metallicRoughnessMap, false}};

TextureMap readTextureMap(const Field& field, AssetCache& assets) {
  TextureMap map;
  if (field.isMap()) {
    field.allowKeys({"file", "wrap", "filter"});
    field.read("wrap", map.sampler.wrapU);
    map.sampler.wrapV = map.sampler.wrapU;
    const auto filter = field.find("filter");
    const size_t kind = filter ? filter->indexIn(names("trilinear", "bilinear", "nearest")) : 0;
    if (kind > 0) map.sampler.mips = MipFilter::kNone;
    if (kind > 1) map.sampler.magnify = map.sampler.minify = Filter::kNearest;
  }
  const Field file = field.isMap() ? field.required("file") : field;
  const std::filesystem::path path = file.path();
  map.texture = file.blame([&] { return assets.texture(path); });
  return map;
}

void readMaps(const Field& field, AssetCache& assets, Material& material) {
  dvec2 uvScale{1};
  if (const auto scale = field.find("uv_scale"))
    uvScale = scale->isList() ? pairValue(*scale) : scaleValue(*scale);
  for (const MapKey& mapKey : kMapKeys) {
    const auto source = field.find(mapKey.key);
    if (!source) continue;
    TextureMap& map = material.*mapKey.map = readTextureMap(*source, assets);
    map.srgb = mapKey.srgb;
    map.uvTransform = {uvScale.x, 0, 0, uvScale.y, 0, 0};
  }
  field.read("normal_scale", material.normalScale);
  if (const auto y = field.find("normal_y")) material.normalYDown = y->indexIn(names("up", "down")) == 1;
  field.read("occlusion_strength", material.occlusionStrength, kZeroToOne);
}

void readShadingModel(const Field& field, bool skyx, Material& material) {
  field.read("model", material.model);
  if (!skyx && material.model == ShadingModel::kSkyx)
    throw field.required("model").error("model skyx needs profile: skyx");
  if (skyx && material.model != ShadingModel::kSkyx && material.model != ShadingModel::kUnlit)
    throw field.required("model").expected("skyx or unlit under profile: skyx");
  if (!skyx) refuseKeys(field, {"f0", "thickness"}, "this needs profile: skyx");
}

void readFactors(const Field& field, Material& material) {
  if (const auto color = field.find("base_color")) {
    material.baseColor = readColor(*color);
    if (largest(material.baseColor) > 1 && material.model != ShadingModel::kUnlit)
      throw color->error("a lit surface's colour goes from 0 to 1",
                         "write a colour of 0 to 255 as \"#rrggbb\"");
  }
  if (const auto color = field.find("specular")) material.specular = readColor(*color);
  if (const auto color = field.find("emissive")) material.emissive = readColor(*color);
  field.read("roughness", material.roughness, kZeroToOne);
  field.read("metallic", material.metallic, kZeroToOne);
  field.read("shininess", material.shininess, kNotNegative);
  field.read("f0", material.f0, kZeroToOne);
  field.read("thickness", material.thickness, kZeroToOne);
  field.read("double_sided", material.doubleSided);
  field.read("alpha", material.alpha, kZeroToOne);
  field.read("alpha_cutoff", material.alphaCutoff, kZeroToOne);
  if (material.alpha < 1) material.alphaMode = AlphaMode::kBlend;
  if (field.find("alpha_cutoff")) material.alphaMode = AlphaMode::kMask;
  field.read("alpha_mode", material.alphaMode);
}

}  // namespace

MaterialTable::MaterialTable(const Field& section, Scene& scene, AssetCache& assets)
    : scene_(scene), assets_(assets) {
  for (const auto& [name, material] : section.entries())
    named_[name.text()] = add(read(material, name.text()));
}

uint32_t MaterialTable::indexFor(const std::optional<Field>& material, const std::string& objectName) {
  if (!material) {
    if (!default_) default_ = add(defaultMaterial(scene_));
    return *default_;
  }
  if (material->isMap()) {
    const auto [entry, isNew] = bySource_.try_emplace(material->node().get());
    if (isNew) entry->second = add(read(*material, objectName));
    return entry->second;
  }
  if (const auto entry = named_.find(material->text()); entry != named_.end()) return entry->second;
  Words known;
  for (const auto& [name, index] : named_) known.emplace_back(name);
  throw material->error(fmt::format("no material is named \"{}\"", material->text()),
                        suggest(material->text(), known));
}

uint32_t MaterialTable::firstIndexFor(const Model& model) {
  const auto [entry, isNew] = bySource_.try_emplace(&model, scene_.materials.size());
  if (isNew)
    for (const Material& material : model.materials) add(importedMaterial(scene_, material));
  return entry->second;
}

uint32_t MaterialTable::add(Material material) {
  material.name = names_.claim(material.name);
  scene_.materials.push_back(std::move(material));
  return static_cast<uint32_t>(scene_.materials.size() - 1);
}

Material MaterialTable::read(const Field& field, const std::string& name) const {
  Words keys{"model",      "base_color",   "roughness", "metallic",           "specular", "shininess",
             "emissive",   "f0",           "thickness", "double_sided",       "alpha",    "alpha_cutoff",
             "alpha_mode", "normal_scale", "normal_y",  "occlusion_strength", "uv_scale"};
  for (const MapKey& mapKey : kMapKeys) keys.push_back(mapKey.key);
  field.allowKeys(keys);
  Material material = defaultMaterial(scene_);
  material.name = name;
  readShadingModel(field, isSkyx(scene_), material);
  readFactors(field, material);
  readMaps(field, assets_, material);
  return material;
}

}  // namespace goldlight
