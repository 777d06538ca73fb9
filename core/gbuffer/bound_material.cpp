#include "core/gbuffer/bound_material.h"

#include <set>

#include "core/parallel.h"

namespace goldlight {
namespace {

std::vector<bool> materialsInUse(const Scene& scene) {
  std::vector<bool> used(scene.materials.size());
  for (const Object& object : scene.objects)
    for (const Part& part : object.parts) used[part.material] = true;
  return used;
}

// Calls visit(material, map, use, its place in BoundMaterial) for each map of each material in use.
template <class Visit>
void forEachMapInUse(const Scene& scene, const Visit& visit) {
  const std::vector<bool> used = materialsInUse(scene);
  for (size_t index = 0; index < used.size(); ++index) {
    if (!used[index]) continue;
    const Material& material = scene.materials[index];
    for (size_t i = 0; i < kBoundMaps.size(); ++i) {
      const TextureMap& map = material.*kMaterialMaps[i];
      if (map) visit(index, map, map.srgb ? TextureUse::kSrgbColor : TextureUse::kLinearColor, kBoundMaps[i]);
    }
    if (material.baseColorMap && material.alphaMode != AlphaMode::kOpaque)
      visit(index, material.baseColorMap, TextureUse::kAlpha, &BoundMaterial::alpha);
  }
}

}  // namespace

std::vector<std::pair<const Texture*, TextureUse>> texturesInUse(const Scene& scene) {
  std::vector<std::pair<const Texture*, TextureUse>> textures;
  std::set<std::pair<const Texture*, TextureUse>> seen;
  forEachMapInUse(scene, [&](size_t, const TextureMap& map, TextureUse use, auto) {
    if (seen.emplace(map.texture.get(), use).second) textures.emplace_back(map.texture.get(), use);
  });
  return textures;
}

std::vector<BoundMaterial> bindMaterials(const Scene& scene) {
  const auto textures = texturesInUse(scene);
  parallelFor(textures.size(),
              [&](size_t i) { static_cast<void>(mipChain(*textures[i].first, textures[i].second)); });

  std::vector<BoundMaterial> bound(scene.materials.size());
  for (size_t i = 0; i < bound.size(); ++i) bound[i].source = &scene.materials[i];
  forEachMapInUse(
      scene, [&](size_t material, const TextureMap& map, TextureUse use, BoundMap BoundMaterial::*slot) {
        bound[material].*slot = {&mipChain(*map.texture, use), map.sampler, map.uvSet, map.uvTransform};
      });
  return bound;
}

}  // namespace goldlight
