// The plain accumulator: radiance is emissive, ambient and the sum of what each light reflects.
// Its terms are the diffuse and the specular radiance.
#include <algorithm>

#include "lighting/accumulator.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lighting/additive.cpp"
#include <hwy/foreach_target.h>

#include "lighting/attenuation-inl.h"
#include "lighting/scattering-inl.h"
#include "lighting/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

HWY_INLINE Floats lobeRoughnessAt(const Conventions& conventions, const GBufferTile& tile, int i) {
  return lobeRoughness(conventions, load(tile.roughness, i), load(tile.geometricRoughness, i));
}

HWY_INLINE LobeAlbedo lobeAlbedoAt(const Conventions& conventions, const GBufferTile& tile, int i) {
  return lobeAlbedo(lobeRoughnessAt(conventions, tile, i), dot(load(tile.normal, i), load(tile.toEye, i)));
}

void startAdditive(const Scene& scene, const GBufferTile& tile, Sums& sums) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Vec3s baseColor = load(tile.baseColor, i);
    const Floats occlusion = load(tile.occlusion, i);
    Vec3s reflected = baseColor * occlusion;
    if (scene.conventions.ambient == AmbientTerm::kAlbedo) {
      const Floats metallic = load(tile.metallic, i);
      const Vec3s albedo = ambientAlbedo(baseColor, metallic, lobeAlbedoAt(scene.conventions, tile, i));
      reflected = select(hasModel(tile, i, ShadingModel::kPbr),
                         albedo * multiBounceOcclusion(occlusion, baseColor * (1 - metallic)), reflected);
    }
    Vec3s radiance = load(tile.emissive, i) + Vec3s(scene.ambient) * reflected;
    if (tile.models.has(ShadingModel::kUnlit))
      radiance = select(hasModel(tile, i, ShadingModel::kUnlit), baseColor, radiance);
    for (int plane = 0; plane < 3; ++plane) store(0, sums.planes[plane], i);
    store(0, sums.overflow, i);
    accumulate(select(isDrawn(tile, i), radiance, Vec3s(scene.background)), scene.formats.accumulation, sums,
               i);
  }
}

HWY_INLINE Reflectance<Floats> pbrAt(const Conventions& conventions, const GBufferTile& tile, int i,
                                     Vec3s l) {
  const Vec3s baseColor = load(tile.baseColor, i);
  const Floats metallic = load(tile.metallic, i);
  Reflectance<Floats> r = pbrReflectance(conventions, load(tile.normal, i), l, load(tile.toEye, i), baseColor,
                                         lobeRoughnessAt(conventions, tile, i), metallic);
  if (conventions.multipleScattering)
    r.specular =
        r.specular * scatteringGain(normalIncidence(baseColor, metallic), lobeAlbedoAt(conventions, tile, i));
  return r;
}

HWY_INLINE Reflectance<Floats> classicAt(const Conventions& conventions, const GBufferTile& tile, int i,
                                         Vec3s l) {
  const Vec3s n = load(tile.normal, i), v = load(tile.toEye, i);
  Reflectance<Floats> r{lambertReflectance(n, l, load(tile.baseColor, i)), Vec3s(0)};
  const Mask phong = hasModel(tile, i, ShadingModel::kPhong),
             shiny = phong | hasModel(tile, i, ShadingModel::kBlinnPhong);
  if (!any(shiny)) return r;
  const Floats cosine = select(phong, phongCosine(n, l, v), blinnCosine(n, l, v));
  const Floats highlight =
      classicHighlight(conventions.specularGate, cosine, dot(n, l), load(tile.shininess, i));
  r.specular = select(shiny, load(tile.specular, i) * highlight, Vec3s(0));
  return r;
}

HWY_INLINE Reflectance<Floats> reflectanceAt(const Conventions& conventions, const GBufferTile& tile, int i,
                                             Vec3s l) {
  if (tile.models.hasOnly(ShadingModel::kPbr)) return pbrAt(conventions, tile, i, l);
  const Mask pbr = hasModel(tile, i, ShadingModel::kPbr);
  const Reflectance<Floats> classic = classicAt(conventions, tile, i, l);
  if (!any(pbr)) return classic;
  const Reflectance<Floats> physical = pbrAt(conventions, tile, i, l);
  return {select(pbr, physical.diffuse, classic.diffuse), select(pbr, physical.specular, classic.specular)};
}

HWY_INLINE Arrival additiveArrival(const Conventions& conventions, const GBufferTile& tile,
                                   const PlacedLight& light, double range, const Plane* inVolume, int i) {
  return arrivalAt(light, conventions.spot, tile, inVolume, i,
                   [&](Floats distance) HWY_ATTR { return distanceFalloff(conventions, distance, range); });
}

bool shadeAdditive(const Scene& scene, const GBufferTile& tile, const PlacedLight& light, Incidence incidence,
                   LightTerms& terms) {
  // Copies, which the compiler need not read again after each store.
  const Conventions conventions = scene.conventions;
  const Light& source = *light.source;
  const double range = source.range;
  const Vec3s strength(source.color * source.intensity);
  const Floats floor = source.shadow ? source.shadow->floor : 0,
               intensity = source.shadow ? source.shadow->intensity : 0;
  const Mask fromBehind = everyLane(conventions.specularGate == SpecularGate::kNone);
  bool added = false;
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Arrival arrival = additiveArrival(conventions, tile, light, range, incidence.inVolume, i);
    Floats arriving = arrival.attenuation;
    if (incidence.shadow != nullptr)
      arriving *= (1 - intensity) + max(load(*incidence.shadow, i), floor) * intensity;
    const Mask lit = (arriving > 0) & isDrawn(tile, i) &
                     (fromBehind | (dot(load(tile.normal, i), arrival.toLight) > 0)) &
                     !hasModel(tile, i, ShadingModel::kUnlit);
    Reflectance<Floats> reflected{Vec3s(0), Vec3s(0)};
    if (any(lit)) {
      const Reflectance<Floats> r = reflectanceAt(conventions, tile, i, arrival.toLight);
      const Vec3s irradiance = strength * arriving;
      reflected = {select(lit, r.diffuse * irradiance, Vec3s(0)),
                   select(lit, r.specular * irradiance, Vec3s(0))};
      added = true;
    }
    store(reflected.diffuse, terms[0], i);
    store(reflected.specular, terms[1], i);
  }
  return added;
}

void addAdditive(Format format, const LightTerms& terms, Sums& sums) {
  for (int i = 0; i < kTilePixels; i += kLanes)
    accumulate(load(terms[0], i) + load(terms[1], i), format, sums, i);
}

void attenuateAdditive(const Scene& scene, const GBufferTile& tile, const PlacedLight& light,
                       const Plane* inVolume, Plane& attenuation) {
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(additiveArrival(scene.conventions, tile, light, light.source->range, inVolume, i).attenuation,
          attenuation, i);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(startAdditive);
HWY_EXPORT(shadeAdditive);
HWY_EXPORT(addAdditive);
HWY_EXPORT(attenuateAdditive);

namespace {

class AdditiveAccumulator final : public Accumulator {
 public:
  explicit AdditiveAccumulator(const Scene& scene) : scene_(scene) {}

  void start(const GBufferTile& tile, Sums& sums) const override {
    HWY_DYNAMIC_DISPATCH(startAdditive)(scene_, tile, sums);
  }
  bool shade(const GBufferTile& tile, const PlacedLight& light, Incidence incidence,
             LightTerms& terms) const override {
    return HWY_DYNAMIC_DISPATCH(shadeAdditive)(scene_, tile, light, incidence, terms);
  }
  void add(const LightTerms& terms, Sums& sums) const override {
    HWY_DYNAMIC_DISPATCH(addAdditive)(scene_.formats.accumulation, terms, sums);
  }
  void finish(const GBufferTile& /*tile*/, const Sums& sums, Planes3& radiance) const override {
    std::copy_n(sums.planes.begin(), radiance.size(), radiance.begin());
  }
  void reflect(const GBufferTile& /*tile*/, const LightTerms& terms, Reflected& reflected) const override {
    reflected = {terms[0], terms[1]};
  }
  void attenuate(const GBufferTile& tile, const PlacedLight& light, const Plane* inVolume,
                 Plane& attenuation) const override {
    HWY_DYNAMIC_DISPATCH(attenuateAdditive)(scene_, tile, light, inVolume, attenuation);
  }
  [[nodiscard]] bool lightsFacingOnly() const override {
    return scene_.conventions.specularGate != SpecularGate::kNone;
  }
  [[nodiscard]] std::pair<int, int> highlightPlanes() const override { return {3, 6}; }
  [[nodiscard]] bool linear() const override { return true; }
  [[nodiscard]] std::vector<SumLayer> layers() const override { return {}; }

 private:
  const Scene& scene_;
};

}  // namespace

std::unique_ptr<Accumulator> makeAdditiveAccumulator(const Scene& scene) {
  return std::make_unique<AdditiveAccumulator>(scene);
}

}  // namespace goldlight
#endif
