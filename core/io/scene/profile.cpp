#include "core/io/scene/profile.h"

#include <algorithm>

namespace goldlight {

Scene profileDefaults(const Field& document) {
  Profile profile = Profile::kGltf;
  document.read("profile", profile);
  Scene scene;
  if (profile == Profile::kThreejs) {
    scene.conventions = {.falloff = {FalloffCurve::kSquaredWindow},
                         .spot = SpotCurve::kSmoothstep,
                         .minDistance = 0.1,
                         .fresnel = FresnelTerm::kSphericalGaussian,
                         .multipleScattering = true,
                         .geometricRoughness = true,
                         .ambient = AmbientTerm::kAlbedo,
                         .missingTangents = MissingTangents::kDerived,
                         .bitangent = Bitangent::kPerVertex,
                         .mirroredTangents = MirroredTangents::kKeep};
  } else if (profile == Profile::kSkyx) {
    scene.accumulator = AccumulatorKind::kSkyx;
    scene.conventions.spot = SpotCurve::kHard;
    scene.formats.accumulation = Format::kF16;
    scene.resolve = {.toneMap = ToneMap::kSkyx, .encoding = Encoding::kGamma22};
  }
  return scene;
}

bool isSkyx(const Scene& scene) { return scene.accumulator == AccumulatorKind::kSkyx; }

Material defaultMaterial(const Scene& scene) {
  return {.name = "default", .model = isSkyx(scene) ? ShadingModel::kSkyx : ShadingModel::kPbr};
}

Light defaultLight(const Scene& scene, LightType type) {
  Light light{.type = type};
  if (isSkyx(scene) && type != LightType::kSun) {
    light.range = 10;
    light.outerAngle = 36;
  }
  return light;
}

Shadow defaultShadow(const Scene& scene, LightType type) {
  Shadow shadow;
  if (type != LightType::kSun) shadow.size = type == LightType::kSpot ? 1024 : 512;
  if (isSkyx(scene)) {
    shadow.floor = type == LightType::kSun ? 0.09 : 0.01;
    if (type == LightType::kSun) shadow.splitDistances = {10, 40, 100, 200};
  }
  return shadow;
}

Material importedMaterial(const Scene& scene, Material material) {
  if (isSkyx(scene) && material.model != ShadingModel::kUnlit) {
    material.model = ShadingModel::kSkyx;
    material.f0 = 0.04;
  }
  return material;
}

Light importedLight(const Scene& scene, Light light) {
  if (!isSkyx(scene)) return light;
  light.intensity = 1;
  if (light.type != LightType::kSun)
    light.range = light.range == kInfinity ? defaultLight(scene, light.type).range
                                           : std::min(light.range, kSkyxMaxRange);
  return light;
}

}  // namespace goldlight
