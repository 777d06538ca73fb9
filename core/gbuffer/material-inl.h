// From a material and its maps to the G-buffer's planes, for several vectors of one draw at a time. Each step
// is a long chain that waits on roots or on memory, and short loops let those of the vectors overlap.
#if defined(GOLDLIGHT_MATERIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_MATERIAL_INL_H
#undef GOLDLIGHT_MATERIAL_INL_H
#else
#define GOLDLIGHT_MATERIAL_INL_H
#endif

#include <span>

#include "core/gbuffer/geometry-inl.h"
#include "core/gbuffer/surfaces.h"
#include "core/gbuffer/tile-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

// The lanes of a tile that one vector of a draw's pixels fills.
struct TilePlace {
  Mask lanes;
  int index;
  bool whole;

  template <class Value, class Planes>
  HWY_INLINE void put(Value value, Planes& planes) const {
    store(whole ? value : select(lanes, value, load(planes, index)), planes, index);
  }
};

// What interpolation leaves for the material. Only what that reads is set.
struct Interpolated {
  TilePlace place;
  Mask fromBehind;
  std::array<UvFootprint, 2> uvs;
  ShadingFrame frame;
  Vec3s vertexColor;
};

inline constexpr size_t kMaterialBatch = 16;

// Maps often share their taps, or even their texels.
class MapReader {
 public:
  HWY_INLINE MapReader(const Draw& draw, std::span<const Interpolated> batch, float lodBias)
      : mesh_(*draw.mesh), batch_(batch), lodBias_(lodBias) {}

  // Calls use(pixels, the map's value there) for each of the batch. An absent map is white.
  template <class Use>
  HWY_INLINE void read(const BoundMap& map, const Use& use) {
    if (map) sample(map);
    for (size_t k = 0; k < batch_.size(); ++k) use(batch_[k], map ? colors_[k] : Vec3s(1));
  }

 private:
  HWY_NOINLINE void sample(const BoundMap& map) {
    const bool newTaps = last_ == nullptr || !sameTaps(*last_, map);
    if (!newTaps && last_->chain == map.chain) return;
    last_ = &map;
    const size_t count = batch_.size();
    if (newTaps) {
      const int set = usesSecondUv(map, mesh_) ? 1 : 0;
      std::array<Floats, kMaterialBatch> lods;
      for (size_t k = 0; k < count; ++k) lods[k] = levelOfDetail(map, batch_[k].uvs[set], lodBias_);
      for (size_t k = 0; k < count; ++k) findTaps(map, batch_[k].uvs[set].center, lods[k], taps_[k]);
    }
    for (size_t k = 0; k < count; ++k) prefetchTexels(*map.chain, taps_[k]);
    for (size_t k = 0; k < count; ++k) colors_[k] = sampleColor(*map.chain, taps_[k]);
  }

  const PackedMesh& mesh_;
  std::span<const Interpolated> batch_;
  float lodBias_;
  const BoundMap* last_ = nullptr;
  std::array<TextureTaps, kMaterialBatch> taps_;
  std::array<Vec3s, kMaterialBatch> colors_;
};

HWY_INLINE Vec3s mappedNormal(const Material& material, const ShadingFrame& frame, Vec3s texel) {
  const Vec3s n = texel * 2 - Vec3s(1);
  const double scaleY = material.normalYDown ? -material.normalScale : material.normalScale;
  const Vec3s mapped =
      frame.tangent * (n.x * material.normalScale) + frame.bitangent * (n.y * scaleY) + frame.normal * n.z;
  return select(lengthSquared(mapped) > 1e-20F, normalize(mapped), frame.normal);
}

HWY_INLINE void shadeMaterial(const SurfaceView& view, const Draw& draw, std::span<const Interpolated> batch,
                              GBufferTile& tile) {
  const BoundMaterial& bound = *draw.material;
  const Material& material = *bound.source;
  MapReader maps(draw, batch, view.lodBias);
  maps.read(bound.normal, [&](const Interpolated& at, Vec3s texel) HWY_ATTR {
    const Vec3s normal = bound.normal ? mappedNormal(material, at.frame, texel) : at.frame.normal;
    at.place.put(select(at.fromBehind, -normal, normal), tile.normal);
    at.place.put(Floats(modelCode(material.model)), tile.model);
  });
  const bool vertexColors = !draw.mesh->source->colors.empty();
  maps.read(bound.baseColor,
            [&, factor = Vec3s(material.baseColor)](const Interpolated& at, Vec3s texel) HWY_ATTR {
              at.place.put(vertexColors ? factor * texel * at.vertexColor : factor * texel, tile.baseColor);
            });
  maps.read(bound.metallicRoughness, [&](const Interpolated& at, Vec3s texel) HWY_ATTR {
    at.place.put(saturate(texel.y * material.roughness), tile.roughness);
    at.place.put(saturate(texel.z * material.metallic), tile.metallic);
  });
  maps.read(bound.occlusion, [&](const Interpolated& at, Vec3s texel) HWY_ATTR {
    at.place.put(
        material.occlusionStrength == 1 ? texel.x : mix(1, texel.x, Floats(material.occlusionStrength)),
        tile.occlusion);
  });
  maps.read(bound.emissive, [&, factor = Vec3s(material.emissive)](const Interpolated& at, Vec3s texel)
                                HWY_ATTR { at.place.put(factor * texel, tile.emissive); });
  if (view.models.has(ShadingModel::kPhong) || view.models.has(ShadingModel::kBlinnPhong)) {
    maps.read(bound.specular, [&](const Interpolated& at, Vec3s texel) HWY_ATTR {
      at.place.put(Vec3s(material.specular) * texel, tile.specular);
      at.place.put(Floats(material.shininess), tile.shininess);
    });
  }
  if (!view.models.has(ShadingModel::kSkyx)) return;
  for (const Interpolated& at : batch) {
    const int i = at.place.index;
    at.place.put(mix(material.f0, largest(load(tile.baseColor, i)), load(tile.metallic, i)), tile.f0);
    at.place.put(Floats(material.thickness), tile.thickness);
  }
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
