// The accumulator of `profile: skyx`. Its terms and its sums are the tint K, the weight w and the gloss s.
#include "lighting/accumulator.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lighting/skyx.cpp"
#include <hwy/foreach_target.h>

#include "lighting/attenuation-inl.h"
#include "lighting/skyx-inl.h"
#include "lighting/sums-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

constexpr int kWeight = 3, kGloss = 4;  // planes of the sums

// The sun stays 1000 m away, with a reach of 999,999 m.
constexpr double kSunAttenuation = (1 - 1000.0 / 999'999) * (1 - 1000.0 / 999'999);

// `dimming` shortens and weakens local lights.
HWY_INLINE Arrival skyxArrival(const Scene& scene, double dimming, const GBufferTile& tile,
                               const PlacedLight& light, const Plane* inVolume, int i) {
  const Conventions quadratic{.falloff = {FalloffCurve::kQuadratic}};
  Arrival arrival =
      arrivalAt(light, scene.conventions.spot, tile, inVolume, i, [&](Floats distance) HWY_ATTR {
        return distanceFalloff(quadratic, distance, dimming * light.source->range);
      });
  if (light.type == LightType::kSun) arrival.attenuation *= kSunAttenuation;
  return arrival;
}

bool shadeSkyx(const Scene& scene, double dimming, const GBufferTile& tile, const PlacedLight& light,
               Incidence incidence, LightTerms& terms) {
  const Light& source = *light.source;
  const double power =
      largest(Vec3<double>(source.color)) *
      (light.type == LightType::kSun ? 1 : dimming * source.range / scene.conventions.powerDistance);
  bool added = false;
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Arrival arrival = skyxArrival(scene, dimming, tile, light, incidence.inVolume, i);
    const Mask lit = (arrival.attenuation > 0) & hasModel(tile, i, ShadingModel::kSkyx);
    Vec3s tint(0), strengths(0);
    if (any(lit)) {
      const Vec3s n = load(tile.normal, i);
      const Floats nl = dot(n, arrival.toLight), thickness = load(tile.thickness, i);
      const SkyxShading<Floats> shading =
          source.shadow ? skyxShadowed(nl, thickness,
                                       incidence.shadow != nullptr ? load(*incidence.shadow, i) : Floats(1),
                                       source.shadow->floor, source.shadow->intensity)
                        : skyxUnshadowed(nl, thickness);
      const Floats strength = arrival.attenuation * power;
      const Floats highlight =
          skyxHighlight(n, arrival.toLight, load(tile.toEye, i), load(tile.roughness, i), load(tile.f0, i));
      const Floats weight =
          2 * strength * load(tile.occlusion, i) * saturate(nl * 0.5F + 0.5F) * shading.weight;
      tint = select(lit, Vec3s(source.color) * arrival.attenuation, Vec3s(0));
      strengths = select(lit, Vec3s(weight, highlight * shading.gloss * strength, 0), Vec3s(0));
      added = true;
    }
    store(tint, terms[0], i);
    store(strengths, terms[1], i);
  }
  return added;
}

void addSkyx(Format format, const LightTerms& terms, Sums& sums) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    accumulate(load(terms[0], i), format, sums, i);
    accumulate(load(terms[1][0], i), format, sums, kWeight, i);
    accumulate(load(terms[1][1], i), format, sums, kGloss, i);
  }
}

void finishSkyx(const Scene& scene, const GBufferTile& tile, const Sums& sums, Planes3& radiance) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Vec3s baseColor = load(tile.baseColor, i);
    const Reflectance<Floats> r =
        skyxCombine(colorOf(sums, i), load(sums.planes[kWeight], i), load(sums.planes[kGloss], i), baseColor);
    const Vec3s drawn = select(hasModel(tile, i, ShadingModel::kUnlit), baseColor,
                               r.diffuse + r.specular + load(tile.emissive, i));
    store(select(isDrawn(tile, i), drawn, Vec3s(scene.background)), radiance, i);
  }
}

void reflectSkyx(const GBufferTile& tile, const LightTerms& terms, Reflected& reflected) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Reflectance<Floats> r =
        skyxCombine(load(terms[0], i), load(terms[1][0], i), load(terms[1][1], i), load(tile.baseColor, i));
    store(r.diffuse, reflected.diffuse, i);
    store(r.specular, reflected.specular, i);
  }
}

void attenuateSkyx(const Scene& scene, double dimming, const GBufferTile& tile, const PlacedLight& light,
                   const Plane* inVolume, Plane& attenuation) {
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(skyxArrival(scene, dimming, tile, light, inVolume, i).attenuation, attenuation, i);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(shadeSkyx);
HWY_EXPORT(addSkyx);
HWY_EXPORT(finishSkyx);
HWY_EXPORT(reflectSkyx);
HWY_EXPORT(attenuateSkyx);

namespace {

double sunDimming(const Scene& scene) {
  for (const Light& light : scene.lights)
    if (light.type == LightType::kSun && scene.conventions.sunDimming)
      return glm::clamp(1 - largest(light.color), 0.25, 1.0);
  return 1;
}

class SkyxAccumulator final : public Accumulator {
 public:
  explicit SkyxAccumulator(const Scene& scene) : scene_(scene), dimming_(sunDimming(scene)) {}

  void start(const GBufferTile& /*tile*/, Sums& sums) const override { sums = {}; }
  bool shade(const GBufferTile& tile, const PlacedLight& light, Incidence incidence,
             LightTerms& terms) const override {
    return HWY_DYNAMIC_DISPATCH(shadeSkyx)(scene_, dimming_, tile, light, incidence, terms);
  }
  void add(const LightTerms& terms, Sums& sums) const override {
    HWY_DYNAMIC_DISPATCH(addSkyx)(scene_.formats.accumulation, terms, sums);
  }
  void finish(const GBufferTile& tile, const Sums& sums, Planes3& radiance) const override {
    HWY_DYNAMIC_DISPATCH(finishSkyx)(scene_, tile, sums, radiance);
  }
  void reflect(const GBufferTile& tile, const LightTerms& terms, Reflected& reflected) const override {
    HWY_DYNAMIC_DISPATCH(reflectSkyx)(tile, terms, reflected);
  }
  void attenuate(const GBufferTile& tile, const PlacedLight& light, const Plane* inVolume,
                 Plane& attenuation) const override {
    HWY_DYNAMIC_DISPATCH(attenuateSkyx)(scene_, dimming_, tile, light, inVolume, attenuation);
  }
  [[nodiscard]] bool lightsFacingOnly() const override { return false; }
  [[nodiscard]] std::pair<int, int> highlightPlanes() const override { return {4, 5}; }
  [[nodiscard]] bool linear() const override { return false; }
  [[nodiscard]] std::vector<SumLayer> layers() const override {
    return {{"tint", 0, 3}, {"weight", 3, 1}, {"gloss", 4, 1}};
  }

 private:
  const Scene& scene_;
  double dimming_;
};

}  // namespace

std::unique_ptr<Accumulator> makeSkyxAccumulator(const Scene& scene) {
  return std::make_unique<SkyxAccumulator>(scene);
}

}  // namespace goldlight
#endif
