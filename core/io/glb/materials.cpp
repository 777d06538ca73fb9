#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/io/glb/builder.h"
#include "core/io/gltf/sampler_codes.h"
#include "core/io/image_file.h"
#include "core/math/srgb.h"
#include "core/scene/names.h"

namespace goldlight {
namespace {

// An image's change on its way into the file.
enum class Rewrite { kNone, kFlipGreen, kEncodeSrgb };

template <class T>
constexpr T kFullScale = std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1;

// A grey image has no green of its own, so the result is RGB.
template <class T>
Buffer<T> withGreenFlipped(const Buffer<T>& values, size_t channels) {
  const size_t step = channels < 3 ? 0 : 1;
  Buffer<T> rgb(values.size() / channels * 3);
  for (size_t texel = 0; texel < rgb.size() / 3; ++texel) {
    for (size_t c = 0; c < 3; ++c) rgb[3 * texel + c] = values[channels * texel + c * step];
    rgb[3 * texel + 1] = kFullScale<T> - rgb[3 * texel + 1];
  }
  return rgb;
}

void encodeColorsAsSrgb(Buffer<float>& values, size_t channels) {
  const bool hasAlpha = channels % 2 == 0;
  for (size_t i = 0; i < values.size(); ++i) {
    if (hasAlpha && i % channels == channels - 1) continue;
    values[i] = static_cast<float>(srgbEncoded(values[i]));
  }
}

template <class Meaning, size_t kCount>
int codeOf(const Meaning& meaning, const std::array<SamplerCode<Meaning>, kCount>& codes) {
  return std::ranges::find(codes, meaning, &SamplerCode<Meaning>::meaning)->code;
}

GlbBuilder::Json samplerJson(const Sampler& sampler) {
  return {{"magFilter", codeOf(sampler.magnify, kMagnifyCodes)},
          {"minFilter", codeOf(std::pair(sampler.minify, sampler.mips), kMinifyCodes)},
          {"wrapS", codeOf(sampler.wrapU, kWrapCodes)},
          {"wrapT", codeOf(sampler.wrapV, kWrapCodes)}};
}

// Only a glTF file's own transforms are left unbaked, and they are translation x rotation x scale.
GlbBuilder::Json transformJson(const glm::dmat3x2& m) {
  const bool uCollapses = m[0] == dvec2(0);
  const double rotation = uCollapses ? std::atan2(m[1].x, m[1].y) : std::atan2(-m[0].y, m[0].x);
  return {{"offset", toArray(m[2])},
          {"rotation", rotation},
          {"scale", {glm::length(m[0]), glm::dot(m[1], dvec2(std::sin(rotation), std::cos(rotation)))}}};
}

class MaterialWriter {
 public:
  explicit MaterialWriter(GlbBuilder& builder) : builder_(builder) {}

  ExportedMaps add(const Material& material) {
    Json json = factorsOf(material);
    // Where each of kMaterialMaps goes; glTF has no specular map.
    constexpr std::array kPlaces{"/pbrMetallicRoughness/baseColorTexture",
                                 "/emissiveTexture",
                                 "",
                                 "/normalTexture",
                                 "/occlusionTexture",
                                 "/pbrMetallicRoughness/metallicRoughnessTexture"};
    ExportedMaps maps;
    for (size_t i = 0; i < maps.size(); ++i) {
      const TextureMap& map = material.*kMaterialMaps.at(i);
      if (!map) continue;
      maps.at(i) = addMap(material, map);
      if (const Json::json_pointer place(kPlaces.at(i)); !place.empty())
        json[place] = referenceTo(maps.at(i));
    }
    if (material.normalMap) json["normalTexture"]["scale"] = material.normalScale;
    if (material.occlusionMap) json["occlusionTexture"]["strength"] = material.occlusionStrength;
    builder_.add("/materials", std::move(json));
    return maps;
  }

 private:
  using Json = GlbBuilder::Json;

  Json factorsOf(const Material& material) {
    const bool pbr = material.model == ShadingModel::kPbr;
    constexpr std::array kAlphaModes{"OPAQUE", "MASK", "BLEND"};
    Json json{{"name", material.name},
              {"doubleSided", material.doubleSided},
              {"alphaMode", kAlphaModes.at(static_cast<size_t>(material.alphaMode))},
              {"pbrMetallicRoughness",
               {{"baseColorFactor", toArray(glm::clamp(dvec4(material.baseColor, material.alpha), 0.0, 1.0))},
                {"roughnessFactor", material.roughness},
                {"metallicFactor", material.metallic}}}};
    if (material.alphaMode == AlphaMode::kMask) json["alphaCutoff"] = material.alphaCutoff;
    if (largest(material.baseColor) > 1)
      builder_.lose(fmt::format("materials.{}.base_color: above 1", material.name));

    const double strength = std::max(1.0, largest(material.emissive));
    json["emissiveFactor"] = toArray(material.emissive / strength);
    if (material.model == ShadingModel::kUnlit) {
      json["extensions"][builder_.use("KHR_materials_unlit")] = Json::object();
      return json;
    }
    if (strength > 1)
      json["extensions"][builder_.use("KHR_materials_emissive_strength")]["emissiveStrength"] = strength;
    if (!pbr) builder_.lose(fmt::format("materials.{}.model: {}", material.name, nameOf(material.model)));
    return json;
  }

  ExportedMap addMap(const Material& material, const TextureMap& map) {
    const bool flipped = &map == &material.normalMap && material.normalYDown;
    const Rewrite rewrite = flipped ? Rewrite::kFlipGreen : map.srgb ? Rewrite::kEncodeSrgb : Rewrite::kNone;
    const int texture = addOnce("/textures", {{"source", imageOf(*map.texture, rewrite)},
                                              {"sampler", addOnce("/samplers", samplerJson(map.sampler))}});
    const std::vector<UvSource> sources = uvSourcesOf(material);
    const auto baked = std::find(sources.begin(), sources.end(), UvSource{map.uvSet, map.uvTransform});
    if (baked == sources.end()) return {texture, map.uvSet, map.uvTransform};
    return {texture, static_cast<int>(baked - sources.begin())};
  }

  Json referenceTo(const ExportedMap& map) {
    Json json{{"index", map.texture}, {"texCoord", map.uvSet}};
    if (map.uvTransform != glm::dmat3x2(1))
      json["extensions"][builder_.use("KHR_texture_transform")] = transformJson(map.uvTransform);
    return json;
  }

  int addOnce(const std::string& array, const Json& item) {
    const auto [place, isNew] = items_.try_emplace(array + item.dump());
    if (isNew) place->second = builder_.add(array, item);
    return place->second;
  }

  int imageOf(const Texture& texture, Rewrite rewrite) {
    const bool png = texture.bytes.starts_with("\x89PNG");
    const bool jpeg = texture.bytes.starts_with("\xff\xd8\xff");
    const bool asItIs = (png || jpeg) && rewrite != Rewrite::kFlipGreen;
    const auto [place, isNew] = images_.try_emplace({&texture, asItIs ? Rewrite::kNone : rewrite});
    if (!isNew) return place->second;
    const std::string bytes = asItIs ? texture.bytes : rewritten(texture, rewrite);
    place->second =
        builder_.add("/images", {{"mimeType", asItIs && jpeg ? "image/jpeg" : "image/png"},
                                 {"bufferView", builder_.addView(std::as_bytes(std::span(bytes)), 0)}});
    return place->second;
  }

  std::string rewritten(const Texture& texture, Rewrite rewrite) {
    Texels texels = texture.decode(texture);
    if (auto* floats = std::get_if<Buffer<float>>(&texels.values)) {
      if (std::any_of(floats->begin(), floats->end(), [](float v) { return v < 0 || v > 1; }))
        builder_.lose(fmt::format("{}: texels outside 0..1", texture.name));
      if (rewrite == Rewrite::kEncodeSrgb) encodeColorsAsSrgb(*floats, texels.channels);
    }
    if (rewrite == Rewrite::kFlipGreen) {
      std::visit([&](auto& values) { values = withGreenFlipped(values, texels.channels); }, texels.values);
      texels.channels = 3;
    }
    return encodePng(texels);
  }

  GlbBuilder& builder_;
  std::map<std::string, int> items_;
  std::map<std::pair<const Texture*, Rewrite>, int> images_;
};

}  // namespace

std::vector<UvSource> uvSourcesOf(const Material& material) {
  std::vector<UvSource> sources;
  for (const auto member : kMaterialMaps) {
    const TextureMap& map = material.*member;
    const UvSource source{map.uvSet, map.uvTransform};
    if (map && std::find(sources.begin(), sources.end(), source) == sources.end()) sources.push_back(source);
  }
  // Renderers read two sets. With more transforms than that, the sets stay as they are.
  return sources.size() <= 2 ? sources : std::vector<UvSource>{{0}, {1}};
}

std::vector<ExportedMaps> addMaterials(GlbBuilder& builder, const Scene& scene) {
  MaterialWriter writer(builder);
  std::vector<ExportedMaps> maps;
  maps.reserve(scene.materials.size());
  for (const Material& material : scene.materials) maps.push_back(writer.add(material));
  return maps;
}

}  // namespace goldlight
