// One pixel's history, as the renderer's own passes compute it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

// Both numbers count from 1, as in the id layer.
struct ProbedTriangle {
  std::string object;
  size_t objectId = 0;
  int triangleId = 0;
};

struct ProbedShadow {
  double visibility = 1;  // S
  std::string map;        // "split2", "+x", "spot" or "traced"; empty where the shadow does not reach
  int mapNumber = 0;      // from 1
  double texel = 0;       // metres at the pixel
  // What a ray toward the light hits first. A map may disagree, within its filter and bias.
  std::optional<ProbedTriangle> occluder;
  double occluderDistance = 0;
};

// A sum of the accumulator's own, such as skyx's tint.
struct ProbedSum {
  std::string name;
  std::vector<double> values;
};

struct ProbedLight {
  std::string name;
  LightType type = LightType::kPoint;
  dvec3 toLight{0};
  double distance = kInfinity;
  double nDotL = 0;
  double attenuation = 0;  // falloff, cone and volume
  bool inVolume = true;
  std::optional<ProbedShadow> shadow;
  dvec3 diffuse{0};  // of this light alone
  dvec3 specular{0};
  std::vector<ProbedSum> sums;
};

struct ProbedSurface {
  int sample = 0;
  bool blended = false;
  ProbedTriangle triangle;
  std::string material;
  ShadingModel model = ShadingModel::kPbr;
  bool backFace = false;

  dvec3 position{0};
  double depth = 0;
  dvec3 normal{0};
  dvec3 faceNormal{0};
  dvec3 toEye{0};
  dvec3 baseColor{0};
  double alpha = 1;
  dvec3 emissive{0};
  std::vector<std::pair<std::string, double>> parameters;  // those that its model reads
  std::optional<dvec3> specularColor;

  // Up to the accumulation format's rounding, radiance = unlit + diffuse + specular.
  dvec3 unlit{0};  // emissive and ambient
  std::vector<ProbedLight> lights;
  dvec3 diffuse{0};
  dvec3 specular{0};
  std::vector<ProbedSum> sums;
  bool overflow = false;
  dvec3 radiance{0};
};

struct Probe {
  ivec2 pixel{0};
  std::vector<ProbedSurface> surfaces;  // by sample, from back to front; none where only the background shows
  dvec3 radiance{0};
  glm::ivec3 picture{0};
};

// Throws Error for a pixel outside the image, or a frame that the scene lacks.
[[nodiscard]] Probe probePixel(const Scene& scene, int frame, ivec2 pixel);

}  // namespace goldlight
