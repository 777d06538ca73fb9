#include "core/io/glb/encode.h"

#include <fmt/format.h>

#include <glm/gtc/quaternion.hpp>

#include "core/io/glb/builder.h"

namespace goldlight {
namespace {

void addLight(GlbBuilder& builder, const Light& light) {
  // glTF's colours end at 1, so the rest goes into the intensity.
  const double excess = std::max(1.0, largest(light.color));
  constexpr std::array kTypes{"directional", "point", "spot"};
  GlbBuilder::Json json{{"name", light.name},
                        {"type", kTypes.at(static_cast<size_t>(light.type))},
                        {"color", toArray(light.color / excess)},
                        {"intensity", light.intensity * excess}};
  if (light.type != LightType::kSun && std::isfinite(light.range)) json["range"] = light.range;
  if (light.type == LightType::kSpot) {
    const double outer = glm::radians(light.outerAngle);
    // glTF wants two different angles. So small a gap is still a hard edge.
    json["spot"] = {{"innerConeAngle", std::min(glm::radians(light.innerAngle), outer * (1 - 1e-6))},
                    {"outerConeAngle", outer}};
  }
  if (light.shadow) builder.lose("shadows");
  if (light.volume) builder.lose(fmt::format("lights.{}.volume", light.name));

  GlbBuilder::Json node = nodeAt(light.name, light.transform());
  const std::string& extension = builder.use("KHR_lights_punctual");
  node["extensions"][extension]["light"] =
      builder.add("/extensions/" + extension + "/lights", std::move(json));
  builder.add("/nodes", std::move(node));
}

GlbBuilder::Json lensOf(const Scene& scene) {
  const Camera& camera = scene.camera;
  const dvec2 half = halfExtent(camera, scene.size);
  if (camera.orthographic)
    return {{"xmag", half.x},
            {"ymag", half.y},
            {"znear", std::max(camera.near, 0.0)},
            {"zfar", std::min<double>(camera.far, std::numeric_limits<float>::max())}};
  GlbBuilder::Json lens{
      {"yfov", 2 * std::atan(half.y)}, {"aspectRatio", half.x / half.y}, {"znear", camera.near}};
  if (std::isfinite(camera.far)) lens["zfar"] = camera.far;
  return lens;
}

void addCamera(GlbBuilder& builder, const Scene& scene) {
  const Camera& camera = scene.camera;
  if (camera.shift != dvec2(0)) builder.lose("camera: an off-centre projection");
  if (camera.jitter != dvec2(0)) builder.lose("camera.jitter");
  if (camera.near < 0) builder.lose("camera.near: below 0");
  dmat4 transform = glm::inverse(camera.view);
  if (glm::determinant(transform) < 0) {
    builder.lose("camera: a mirrored view");
    transform[0] *= -1;
  }
  const char* type = camera.orthographic ? "orthographic" : "perspective";
  GlbBuilder::Json node = nodeAt("camera", transform);
  node["camera"] = builder.add("/cameras", {{"name", "camera"}, {"type", type}, {type, lensOf(scene)}});
  builder.add("/nodes", std::move(node));
}

}  // namespace

GlbBuilder::Json nodeAt(const std::string& name, const dmat4& transform) {
  const dmat3 axes(transform);
  dvec3 scale(glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2]));
  if (glm::determinant(axes) < 0) scale.x = -scale.x;
  const glm::dquat turn =
      glm::normalize(glm::quat_cast(dmat3(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z)));
  return {{"name", name},
          {"translation", toArray(dvec3(transform[3]))},
          {"rotation", {turn.x, turn.y, turn.z, turn.w}},
          {"scale", toArray(scale)}};
}

Glb encodeGlb(const Scene& scene) {
  GlbBuilder builder;
  std::vector<ExportedMaps> maps = addMaterials(builder, scene);
  addObjects(builder, scene);
  for (const Light& light : scene.lights) addLight(builder, light);
  addCamera(builder, scene);
  Glb glb = builder.finish();
  glb.maps = std::move(maps);
  return glb;
}

}  // namespace goldlight
