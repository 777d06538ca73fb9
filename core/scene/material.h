#pragma once

#include <memory>
#include <string>

#include "core/math/geometry.h"
#include "core/scene/texture.h"

namespace goldlight {

enum class ShadingModel { kPbr, kLambert, kPhong, kBlinnPhong, kSkyx, kUnlit };
enum class AlphaMode { kOpaque, kMask, kBlend };
enum class Wrap { kRepeat, kClamp, kMirror };
enum class Filter { kNearest, kLinear };
enum class MipFilter { kNone, kNearest, kLinear };

struct Sampler {
  Wrap wrapU = Wrap::kRepeat;
  Wrap wrapV = Wrap::kRepeat;
  Filter magnify = Filter::kLinear;
  Filter minify = Filter::kLinear;
  MipFilter mips = MipFilter::kLinear;

  bool operator==(const Sampler&) const = default;
};

struct TextureMap {
  std::shared_ptr<const Texture> texture;  // null: no map
  bool srgb = false;                       // integer texels are decoded before filtering
  Sampler sampler;
  int uvSet = 0;
  glm::dmat3x2 uvTransform{1};  // times (u, v, 1); it includes the material's uv_scale

  explicit operator bool() const { return texture != nullptr; }
};

// Maps multiply their factors.
struct Material {
  std::string name;
  ShadingModel model = ShadingModel::kPbr;
  dvec3 baseColor{0.8};
  double alpha = 1;
  double roughness = 0.5;
  double metallic = 0;
  dvec3 specular{1};
  double shininess = 50;
  dvec3 emissive{0};
  double f0 = 0.008;     // skyx: a pixel's is mix(f0, max(base colour), metallic)
  double thickness = 1;  // skyx
  bool doubleSided = false;
  AlphaMode alphaMode = AlphaMode::kOpaque;
  double alphaCutoff = 0.5;
  double normalScale = 1;
  bool normalYDown = false;
  double occlusionStrength = 1;

  TextureMap baseColorMap;
  TextureMap emissiveMap;
  TextureMap specularMap;
  TextureMap normalMap;
  TextureMap occlusionMap;          // R
  TextureMap metallicRoughnessMap;  // B, G
};

inline constexpr std::array kMaterialMaps{&Material::baseColorMap, &Material::emissiveMap,
                                          &Material::specularMap,  &Material::normalMap,
                                          &Material::occlusionMap, &Material::metallicRoughnessMap};

}  // namespace goldlight
