// Materials with their textures decoded, in the form that kernels read.
#pragma once

#include <utility>
#include <vector>

#include "core/gbuffer/mip_chain.h"
#include "core/scene/scene.h"

namespace goldlight {

struct BoundMap {
  const MipChain* chain = nullptr;  // null: no map
  Sampler sampler;
  int uvSet = 0;
  glm::mat3x2 uvTransform{1};

  explicit operator bool() const { return chain != nullptr; }
  bool operator==(const BoundMap&) const = default;
};

struct BoundMaterial {
  const Material* source = nullptr;
  BoundMap alpha;  // the base colour map's, where the material is not opaque
  BoundMap baseColor;
  BoundMap emissive;
  BoundMap specular;
  BoundMap normal;
  BoundMap occlusion;
  BoundMap metallicRoughness;
};

// In the order of kMaterialMaps.
inline constexpr std::array kBoundMaps{&BoundMaterial::baseColor, &BoundMaterial::emissive,
                                       &BoundMaterial::specular,  &BoundMaterial::normal,
                                       &BoundMaterial::occlusion, &BoundMaterial::metallicRoughness};

// Each texture that an object of the scene shows, with each way it is read, once.
[[nodiscard]] std::vector<std::pair<const Texture*, TextureUse>> texturesInUse(const Scene& scene);

// One for each of the scene's materials; those that no object has stay empty. Decodes in parallel.
[[nodiscard]] std::vector<BoundMaterial> bindMaterials(const Scene& scene);

}  // namespace goldlight
