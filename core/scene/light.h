#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/math/geometry.h"
#include "core/scene/mesh.h"

namespace goldlight {

enum class LightType { kSun, kPoint, kSpot };
enum class ShadowMethod { kMap, kTraced };
enum class ShadowUpdate { kDynamic, kStatic };
enum class VolumeShape { kSphere, kHemisphere, kBox, kCone, kMesh };

struct Shadow {
  ShadowMethod method = ShadowMethod::kMap;
  int size = 2048;  // at least 16
  int filter = 3;   // 1, 3 or 5
  double intensity = 1;
  double floor = 0;
  double normalBias = 1;
  double depthBias = 1;

  // A sun's.
  int splits = 4;
  double lambda = 0.75;
  // Empty, or `splits` rising view depths, of which the last is `distance`.
  std::vector<double> splitDistances;
  double distance = 100;  // the camera's far plane may end shadows sooner
  double blend = 0;

  // A point or spot light's; near and far are distances from it.
  ShadowUpdate update = ShadowUpdate::kDynamic;
  double near = 0.001;
  double far = kInfinity;  // the range may end shadows sooner
};

// A built-in shape has radius or length 1 (the box reaches 1 each way), times the light's range. The
// hemisphere and the cone open along -Z, the cone to a base of radius 1. A mesh is closed, and in metres.
struct Volume {
  VolumeShape shape = VolumeShape::kSphere;
  std::shared_ptr<const Mesh> mesh;
  dmat4 transform{1};  // into the light's frame; invertible
};

struct Light {
  std::string name;
  LightType type = LightType::kPoint;
  dvec3 color{1};
  double intensity = 1;
  dvec3 position{0};
  dmat3 rotation{1};  // orthonormal; the light shines along its own -Z
  double range = kInfinity;
  double innerAngle = 0;  // half angles, in degrees
  double outerAngle = 45;
  std::optional<Volume> volume;
  std::optional<Shadow> shadow;

  // The way the light travels.
  [[nodiscard]] dvec3 direction() const { return -rotation[2]; }
  // From its own frame to the world.
  [[nodiscard]] dmat4 transform() const {
    return {dvec4(rotation[0], 0), dvec4(rotation[1], 0), dvec4(rotation[2], 0), dvec4(position, 1)};
  }
};

}  // namespace goldlight
