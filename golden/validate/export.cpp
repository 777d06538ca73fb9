#include "golden/validate/export.h"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/glb/encode.h"
#include "core/scene/names.h"
#include "core/scene/pose.h"
#include "shadows/fit.h"

namespace goldlight {
namespace {

using ExportJson = nlohmann::ordered_json;

// A vector's numbers, or a matrix's by columns.
template <class Doubles>
ExportJson numbersOf(const Doubles& value) {
  return std::bit_cast<std::array<double, sizeof(Doubles) / sizeof(double)>>(value);
}

// JSON has no infinity, so an unlimited distance is left out.
void setIfFinite(ExportJson& json, const char* key, double value) {
  if (std::isfinite(value)) json[key] = value;
}

ExportJson cameraJson(const Camera& camera, ivec2 size) {
  ExportJson json{{"view", numbersOf(camera.view)}};
  for (const ClipDepth depth : valuesOf<ClipDepth>())
    json["projection"][std::string(nameOf(depth))] = numbersOf(projectionMatrix(camera, size, depth));
  json["position"] = numbersOf(camera.position());
  json["orthographic"] = camera.orthographic;
  json["near"] = camera.near;
  setIfFinite(json, "far", camera.far);
  return json;
}

ExportJson shadowMapsJson(const Scene& scene, const Light& light, const Shadow& shadow, const Box& casters) {
  ExportJson maps = ExportJson::array();
  for (const ShadowView& view : fitShadowViews(scene, light, casters)) {
    ExportJson map = cameraJson(view.camera, ivec2(shadow.size));
    map["texel"] = view.texel;
    if (light.type == LightType::kSun)
      map.update({{"split_end", view.splitEnd}, {"blend_start", view.blendStart}});
    maps.push_back(std::move(map));
  }
  return maps;
}

ExportJson shadowJson(const Shadow& shadow, LightType type) {
  ExportJson json{{"method", nameOf(shadow.method)}, {"size", shadow.size},
                  {"filter", shadow.filter},         {"intensity", shadow.intensity},
                  {"floor", shadow.floor},           {"normal_bias", shadow.normalBias},
                  {"depth_bias", shadow.depthBias}};
  if (type == LightType::kSun) {
    json.update({{"splits", shadow.splits}, {"distance", shadow.distance}, {"blend", shadow.blend}});
  } else {
    json.update({{"update", nameOf(shadow.update)}, {"near", shadow.near}});
    setIfFinite(json, "far", shadow.far);
  }
  return json;
}

ExportJson volumeJson(const Volume& volume, const dmat4& lightToWorld, double range) {
  const dmat4 scale(dmat3(volume.mesh ? 1 : range));
  ExportJson json{{"shape", nameOf(volume.shape)},
                  {"transform", numbersOf(lightToWorld * volume.transform * scale)}};
  if (!volume.mesh) return json;
  for (const glm::vec3 position : volume.mesh->positions)
    json["positions"].push_back(numbersOf(dvec3(position)));
  for (const glm::uvec3 corners : volume.mesh->triangles)
    json["triangles"].push_back({corners.x, corners.y, corners.z});
  return json;
}

ExportJson lightJson(const Light& light) {
  ExportJson json{{"name", light.name},
                  {"type", nameOf(light.type)},
                  {"color", numbersOf(light.color)},
                  {"intensity", light.intensity},
                  {"position", numbersOf(light.position)},
                  {"direction", numbersOf(light.direction())},
                  {"transform", numbersOf(light.transform())}};
  if (light.type != LightType::kSun) setIfFinite(json, "range", light.range);
  if (light.type == LightType::kSpot)
    json.update({{"inner_angle", light.innerAngle}, {"outer_angle", light.outerAngle}});
  if (light.volume) json["volume"] = volumeJson(*light.volume, light.transform(), light.range);
  return json;
}

ExportJson lightsJson(const Scene& scene, const Scene& posed, int frame) {
  const Box casters = boundsOf(posed);
  ExportJson lights = ExportJson::array();
  for (size_t i = 0; i < posed.lights.size(); ++i) {
    const Light& light = posed.lights[i];
    lights.push_back(lightJson(light));
    if (!light.shadow) continue;
    ExportJson& shadow = lights.back()["shadow"] = shadowJson(*light.shadow, light.type);
    if (light.shadow->update == ShadowUpdate::kStatic)
      shadow["drawn_at_frame"] = lastMoveFrame(scene, i, frame);
    shadow["maps"] = shadowMapsJson(posed, light, *light.shadow, casters);
  }
  return lights;
}

ExportJson materialJson(const Material& material, const ExportedMaps& maps) {
  ExportJson json{{"name", material.name},
                  {"model", nameOf(material.model)},
                  {"base_color", numbersOf(material.baseColor)},
                  {"alpha", material.alpha},
                  {"roughness", material.roughness},
                  {"metallic", material.metallic},
                  {"specular", numbersOf(material.specular)},
                  {"shininess", material.shininess},
                  {"emissive", numbersOf(material.emissive)},
                  {"double_sided", material.doubleSided},
                  {"alpha_mode", nameOf(material.alphaMode)},
                  {"alpha_cutoff", material.alphaCutoff},
                  {"normal_scale", material.normalScale},
                  {"occlusion_strength", material.occlusionStrength}};
  if (material.model == ShadingModel::kSkyx)
    json.update({{"f0", material.f0}, {"thickness", material.thickness}});
  constexpr std::array kKeys{"base_color_map", "emissive_map",  "specular_map",
                             "normal_map",     "occlusion_map", "metallic_roughness_map"};
  for (size_t i = 0; i < maps.size(); ++i) {
    const ExportedMap& map = maps.at(i);
    if (map.texture < 0) continue;
    ExportJson& entry = json[kKeys.at(i)] = {
        {"texture", map.texture}, {"uv_set", map.uvSet}, {"srgb", (material.*kMaterialMaps.at(i)).srgb}};
    if (map.uvTransform != glm::dmat3x2(1)) entry["uv_transform"] = numbersOf(map.uvTransform);
  }
  return json;
}

ExportJson falloffJson(const Falloff& falloff) {
  if (falloff.curve != FalloffCurve::kPolynomial) return nameOf(falloff.curve);
  return {{"constant", falloff.constant}, {"linear", falloff.linear}, {"quadratic", falloff.quadratic}};
}

ExportJson conventionsJson(const Conventions& conventions) {
  return {{"diffuse", nameOf(conventions.diffuse)},
          {"visibility", nameOf(conventions.visibility)},
          {"falloff", falloffJson(conventions.falloff)},
          {"spot", nameOf(conventions.spot)},
          {"specular_gate", nameOf(conventions.specularGate)},
          {"min_roughness", conventions.minRoughness},
          {"min_distance", conventions.minDistance},
          {"fresnel", nameOf(conventions.fresnel)},
          {"multiple_scattering", conventions.multipleScattering},
          {"geometric_roughness", conventions.geometricRoughness},
          {"ambient", nameOf(conventions.ambient)},
          {"missing_tangents", nameOf(conventions.missingTangents)},
          {"bitangent", nameOf(conventions.bitangent)},
          {"mirrored_tangents", nameOf(conventions.mirroredTangents)},
          {"power_distance", conventions.powerDistance},
          {"sun_dimming", conventions.sunDimming}};
}

ExportJson settingsJson(const Scene& scene, int frame) {
  const Formats& formats = scene.formats;
  const Resolve& resolve = scene.resolve;
  return {{"version", 1},
          {"name", scene.name},
          {"frame", frame},
          {"size", {scene.size.x, scene.size.y}},
          {"samples", scene.samples},
          {"camera", cameraJson(scene.camera, scene.size)},
          {"background", numbersOf(scene.background)},
          {"ambient", numbersOf(scene.ambient)},
          {"accumulator", nameOf(scene.accumulator)},
          {"conventions", conventionsJson(scene.conventions)},
          {"formats",
           {{"base_color", nameOf(formats.baseColor)},
            {"normal", nameOf(formats.normal)},
            {"material", nameOf(formats.material)},
            {"depth", nameOf(formats.depth)},
            {"accumulation", nameOf(formats.accumulation)}}},
          {"resolve",
           {{"exposure", resolve.exposure},
            {"tone_map", nameOf(resolve.toneMap)},
            {"encoding", nameOf(resolve.encoding)},
            {"adapted_luminance", resolve.adaptedLuminance}}}};
}

// The settings that glTF has no place for, where they are not what a glTF viewer would assume.
std::vector<std::string> settingsBeyondGltf(const Scene& scene) {
  const ExportJson settings = settingsJson(scene, 0);
  const ExportJson plain = settingsJson(Scene(), 0);
  std::vector<std::string> keys;
  for (const char* key :
       {"samples", "background", "ambient", "accumulator", "conventions", "formats", "resolve"})
    if (settings[key] != plain[key]) keys.emplace_back(key);
  if (std::any_of(scene.objects.begin(), scene.objects.end(),
                  [](const Object& object) { return !object.castShadows; }))
    keys.emplace_back("objects: cast_shadows");
  return keys;
}

Scene withoutUnusedMaterials(Scene scene) {
  const std::vector<Material> all = std::exchange(scene.materials, {});
  std::map<uint32_t, uint32_t> numbers;
  for (Object& object : scene.objects) {
    for (Part& part : object.parts) {
      const auto [number, isNew] = numbers.try_emplace(part.material, scene.materials.size());
      if (isNew) scene.materials.push_back(all[part.material]);
      part.material = number->second;
    }
  }
  return scene;
}

}  // namespace

Export exportScene(const Scene& scene, int frame, const std::filesystem::path& glb) {
  if (extensionOf(glb) != ".glb")
    throw Error(fmt::format("{}: expected a name that ends in .glb", glb.string()));
  requireFrame(scene, frame);
  const Scene posed = withoutUnusedMaterials(poseAt(scene, frame));
  const Glb model = encodeGlb(posed);
  Export result{jsonBeside(glb), settingsBeyondGltf(posed)};
  result.notInGltf.insert(result.notInGltf.end(), model.lost.begin(), model.lost.end());

  ExportJson json = settingsJson(posed, frame);
  json["lights"] = lightsJson(scene, posed, frame);
  json["materials"] = ExportJson::array();
  json["objects"] = ExportJson::array();
  for (size_t i = 0; i < posed.materials.size(); ++i)
    json["materials"].push_back(materialJson(posed.materials[i], model.maps[i]));
  for (const Object& object : posed.objects)
    json["objects"].push_back({{"name", object.name}, {"cast_shadows", object.castShadows}});
  json["not_in_gltf"] = result.notInGltf;

  writeFile(glb, model.bytes);
  writeFile(result.json, json.dump(1, ' ', false, ExportJson::error_handler_t::replace) + "\n");
  return result;
}

}  // namespace goldlight
