#include "shadows/fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace goldlight {
namespace {

// A spot that is wider than this would stretch one map's texels too far.
constexpr double kWidestSingleMap = 60;

// How much larger than `half` a map must reach, to have `margin` texels to spare on each side.
double withMargin(double half, double margin, int size) {
  return half * size / (size - 2 * std::min(margin, size / 4.0));
}

// The view depth at which each split ends: a blend of the logarithmic and the uniform scheme (Zhang et al.
// 2006).
std::vector<double> splitEnds(const Camera& camera, const Shadow& shadow) {
  const double near = camera.near, far = std::max(std::min(shadow.distance, camera.far), near);
  std::vector<double> ends = shadow.splitDistances;
  for (double& end : ends) end = std::clamp(end, near, far);
  for (int i = 1; i <= shadow.splits && shadow.splitDistances.empty(); ++i) {
    const double part = static_cast<double>(i) / shadow.splits;
    const double uniform = near + (far - near) * part;
    ends.push_back(camera.orthographic ? uniform
                                       : glm::mix(uniform, near * std::pow(far / near, part), shadow.lambda));
  }
  ends.back() = far;
  return ends;
}

struct Sphere {
  dvec3 center;
  double radius;
};

// The least sphere on the camera's axis around the slice between two view depths. Its radius does not depend
// on where the camera stands or looks.
Sphere sliceSphere(const Scene& scene, double near, double far) {
  const Camera& camera = scene.camera;
  const double corner = glm::length(halfExtent(camera, scene.size) * (1.0 + glm::abs(camera.shift)));
  const double depth =
      camera.orthographic ? (near + far) / 2 : std::min((near + far) * (1 + corner * corner) / 2, far);
  return {camera.position() + camera.forward() * depth,
          std::hypot(far - depth, camera.orthographic ? corner : corner * far)};
}

std::vector<ShadowView> fitSplits(const Scene& scene, const Light& sun, const Box& casters) {
  const Shadow& shadow = *sun.shadow;
  const dmat3 rotation = lookRotation(sun.direction(), {0, 1, 0});
  const double margin = filterRadius(shadow) + lookupOffset(shadow) + 1;  // the last is for snapping
  const std::vector<double> ends = splitEnds(scene.camera, shadow);
  std::vector<ShadowView> views;
  double start = scene.camera.near, coveredFrom = start;
  for (const double end : ends) {
    const Sphere sphere = sliceSphere(scene, coveredFrom, end);
    const double half = withMargin(sphere.radius, margin, shadow.size), texel = 2 * half / shadow.size;
    const dvec3 center = rotation * (glm::round(sphere.center * rotation / texel) * texel);
    Camera camera{.view = viewMatrix(center, rotation),
                  .orthographic = true,
                  .halfHeight = half,
                  .near = -half,
                  .far = half};
    if (!casters.empty())
      camera.near = std::min(-half, -1.001 * casters.transformed(camera.view).high.z - texel);
    coveredFrom = views.size() + 1 < ends.size() ? end - shadow.blend * (end - start) : end;
    views.push_back({camera, end, coveredFrom, texel});
    start = end;
  }
  return views;
}

ShadowView perspectiveView(const Light& light, const dmat3& rotation, double half, const Box& casters) {
  const Shadow& shadow = *light.shadow;
  const double near = shadow.near / std::sqrt(1 + 2 * half * half);  // a corner's depth at that distance
  const double whole = casters.empty() ? 0 : 1.001 * casters.farthestFrom(light.position);
  const double far = std::max(std::min({shadow.far, light.range, whole}), 2 * near);
  return {
      .camera = {.view = viewMatrix(light.position, rotation), .halfHeight = half, .near = near, .far = far},
      .texel = 2 * half / shadow.size};
}

}  // namespace

double filterRadius(const Shadow& shadow) { return (shadow.filter + 1) / 2.0; }

double filterReach(const Shadow& shadow) { return std::numbers::sqrt2 * filterRadius(shadow); }

double lookupOffset(const Shadow& shadow) {
  return std::abs(shadow.normalBias) * filterReach(shadow) + std::abs(shadow.depthBias);
}

std::vector<ShadowView> fitShadowViews(const Scene& scene, const Light& light, const Box& casters) {
  const Shadow& shadow = *light.shadow;
  if (light.type == LightType::kSun) return fitSplits(scene, light, casters);
  if (shadowViewCount(light) == 1) {
    // At the rim, an offset across the ray moves the lookup by 1 / cos of its length.
    const double angle = glm::radians(std::max(light.outerAngle, 0.01));
    const double margin = filterRadius(shadow) + lookupOffset(shadow) / std::cos(angle) + 1;
    return {
        perspectiveView(light, light.rotation, withMargin(std::tan(angle), margin, shadow.size), casters)};
  }
  // The face is chosen after the offset, so only the filter needs room.
  const double half = withMargin(1, filterRadius(shadow) + 0.5, shadow.size);
  std::vector<ShadowView> views;
  for (int face = 0; face < 6; ++face) {
    dvec3 axis(0);
    axis[face / 2] = face % 2 == 0 ? 1 : -1;
    views.push_back(perspectiveView(light, lookRotation(axis, {0, 1, 0}), half, casters));
  }
  return views;
}

size_t shadowViewCount(const Light& light) {
  if (light.type == LightType::kSun) return light.shadow->splits;
  return light.type == LightType::kSpot && light.outerAngle <= kWidestSingleMap ? 1 : 6;
}

std::string shadowViewName(const Light& light, size_t view) {
  if (light.type == LightType::kSun) return "split" + std::to_string(view + 1);
  if (shadowViewCount(light) == 1) return "spot";
  return {view % 2 == 0 ? '+' : '-', "xyz"[view / 2]};
}

}  // namespace goldlight
