#include "core/io/gltf/materials.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/io/gltf/sampler_codes.h"
#include "core/io/image_file.h"

namespace goldlight::gltf {
namespace {

template <class Meaning, size_t kCount>
Meaning readCode(const Field& owner, std::string_view key,
                 const std::array<SamplerCode<Meaning>, kCount>& codes) {
  const auto field = owner.find(key);
  if (!field) return codes.front().meaning;
  const auto given = field->integer(0, INT32_MAX);
  std::vector<int> known;
  for (const auto& [code, meaning] : codes) {
    if (code == given) return meaning;
    known.push_back(code);
  }
  throw field->expected(fmt::format("one of {}", fmt::join(known, ", ")));
}

Sampler readSampler(const Field& field) {
  const auto [minify, mips] = readCode(field, "minFilter", kMinifyCodes);
  return {.wrapU = readCode(field, "wrapS", kWrapCodes),
          .wrapV = readCode(field, "wrapT", kWrapCodes),
          .magnify = readCode(field, "magFilter", kMagnifyCodes),
          .minify = minify,
          .mips = mips};
}

// Translation x rotation x scale. The rotation is counter-clockwise with v down.
glm::dmat3x2 readUvTransform(const Field& field) {
  const dvec2 scale = readNumbers(field, "scale", 2, dvec4(1));
  double angle = 0;
  field.read("rotation", angle);
  return {dvec2(std::cos(angle), -std::sin(angle)) * scale.x,
          dvec2(std::sin(angle), std::cos(angle)) * scale.y,
          dvec2(readNumbers(field, "offset", 2, dvec4(0)))};
}

void readUvSet(const Field& owner, int& uvSet) {
  owner.read("texCoord", uvSet, 0, INT32_MAX);
  if (uvSet > 1) throw owner.required("texCoord").error("only the UV sets 0 and 1 are supported");
}

}  // namespace

uint32_t MaterialReader::indexFor(const Field& primitive) {
  const auto field = primitive.find("material");
  const auto index = field ? std::optional(document_.indexIn("materials", *field)) : std::nullopt;
  const auto [entry, isNew] = indices_.try_emplace(index, model_.materials.size());
  if (isNew) {
    const Field source = index ? document_.all("materials")[*index] : primitive.section("material");
    model_.materials.push_back(read(source));
    model_.materials.back().name = index ? nameOf(source, "material", *index) : "default";
  }
  return entry->second;
}

Material MaterialReader::read(const Field& field) {
  const Field pbr = field.section("pbrMetallicRoughness");
  const dvec4 baseColor = readNumbers(pbr, "baseColorFactor", 4, dvec4(1), kNotNegative);
  Material material{
      .baseColor = baseColor, .alpha = std::min(baseColor.a, 1.0), .roughness = 1, .metallic = 1};
  material.baseColorMap = readMap(pbr, "baseColorTexture", true);
  pbr.read("roughnessFactor", material.roughness, kZeroToOne);
  pbr.read("metallicFactor", material.metallic, kZeroToOne);
  field.read("doubleSided", material.doubleSided);
  field.read("alphaMode", material.alphaMode);
  field.read("alphaCutoff", material.alphaCutoff, kNotNegative);
  if (extension(field, "KHR_materials_unlit")) {
    material.model = ShadingModel::kUnlit;
    return material;
  }

  material.metallicRoughnessMap = readMap(pbr, "metallicRoughnessTexture", false);
  material.normalMap = readMap(field, "normalTexture", false);
  field.section("normalTexture").read("scale", material.normalScale);
  material.occlusionMap = readMap(field, "occlusionTexture", false);
  field.section("occlusionTexture").read("strength", material.occlusionStrength, kZeroToOne);
  double strength = 1;
  if (const auto boost = extension(field, "KHR_materials_emissive_strength"))
    boost->read("emissiveStrength", strength, kNotNegative);
  material.emissive = strength * readNumbers(field, "emissiveFactor", 3, dvec4(0), kNotNegative);
  material.emissiveMap = readMap(field, "emissiveTexture", true);
  return material;
}

TextureMap MaterialReader::readMap(const Field& owner, std::string_view key, bool srgb) {
  const auto info = owner.find(key);
  if (!info) return {};
  const Field& texture = document_.at("textures", info->required("index"));
  TextureMap map{
      .texture = image(extension(texture, "EXT_texture_webp").value_or(texture).required("source")),
      .srgb = srgb};
  if (const auto sampler = texture.find("sampler"))
    map.sampler = readSampler(document_.at("samplers", *sampler));
  const auto transform = extension(*info, "KHR_texture_transform");
  if (transform) map.uvTransform = readUvTransform(*transform);
  readUvSet(transform && transform->find("texCoord") ? *transform : *info, map.uvSet);
  return map;
}

std::shared_ptr<const Texture> MaterialReader::image(const Field& index) {
  std::shared_ptr<const Texture>& texture = images_[document_.indexIn("images", index)];
  if (texture) return texture;
  const Field& field = document_.at("images", index);
  const auto uri = field.find("uri");
  std::optional<std::string> bytes =
      uri ? embeddedBytes(*uri) : std::string(document_.view(field.required("bufferView")));
  if (bytes) {
    texture = makeTexture(field.place(), *std::move(bytes));
  } else {
    const std::filesystem::path file = fileOf(field.required("uri"));
    texture = field.blame([&] { return assets_.texture(file); });
  }
  return texture;
}

}  // namespace goldlight::gltf
