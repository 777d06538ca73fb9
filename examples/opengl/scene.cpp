#include "scene.h"

#include <array>
#include <fstream>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <stdexcept>

#include "gl.h"

namespace example {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(const std::string& what) { throw std::runtime_error("cannot draw " + what); }

glm::vec3 toVec3(const Json& value) { return glm::make_vec3(value.get<std::array<float, 3>>().data()); }
glm::dmat4 toMat4(const Json& value) { return glm::make_mat4(value.get<std::array<double, 16>>().data()); }
View toView(const Json& value) {
  return {toMat4(value.at("view")), toMat4(value.at("projection").at("zero_to_one"))};
}

Shadow readShadow(const Json& json) {
  constexpr float kUnlimited = 1e30F;
  Shadow shadow{.size = json.at("size"),
                .filter = json.at("filter"),
                .intensity = json.at("intensity"),
                .floor = json.at("floor"),
                .normalBias = json.at("normal_bias"),
                .depthBias = json.at("depth_bias"),
                .near = json.value("near", 0.0F),
                .far = json.value("far", kUnlimited)};
  for (const Json& map : json.at("maps"))
    shadow.maps.push_back(
        {toView(map), map.at("texel"), map.value("split_end", 0.0F), map.value("blend_start", 0.0F)});
  return shadow;
}

Light readLight(const Json& json, int frame) {
  const glm::dmat4 transform = toMat4(json.at("transform"));
  Light light{.name = json.at("name"),
              .type = json.at("type"),
              .color = toVec3(json.at("color")) * json.at("intensity").get<float>(),
              .position = transform[3],
              .rotation = glm::dmat3(transform),
              .innerAngle = glm::radians(json.value("inner_angle", 0.0F)),
              .outerAngle = glm::radians(json.value("outer_angle", 0.0F))};
  if (json.contains("range")) light.range = json["range"];
  if (json.contains("volume")) {
    light.volume = json["volume"].at("shape");
    if (light.volume == "mesh") refuse("the mesh volume of " + light.name);
    light.worldToVolume = glm::inverse(toMat4(json["volume"].at("transform")));
  }
  if (json.contains("shadow")) {
    if (json["shadow"].value("drawn_at_frame", frame) != frame)
      refuse("the static shadow of " + light.name + ", which shows an earlier frame");
    light.shadow = readShadow(json["shadow"]);
  }
  return light;
}

Material readMaterial(const Json& json) {
  const std::string name = json.at("name");
  if (json.at("alpha_mode") == "blend") refuse("the blended material " + name);
  Material material{.model = json.at("model"),
                    .baseColor = {toVec3(json.at("base_color")), json.at("alpha").get<float>()},
                    .emissive = toVec3(json.at("emissive")),
                    .specularAndShininess = {toVec3(json.at("specular")), json.at("shininess").get<float>()},
                    .roughness = json.at("roughness"),
                    .metallic = json.at("metallic"),
                    .normalScale = json.at("normal_scale"),
                    .occlusionStrength = json.at("occlusion_strength"),
                    .doubleSided = json.at("double_sided")};
  if (json.at("alpha_mode") == "mask") material.alphaCutoff = json.at("alpha_cutoff");
  int unit = 0;
  for (const char* key : {"base_color_map", "emissive_map", "specular_map", "normal_map", "occlusion_map",
                          "metallic_roughness_map"}) {
    if (json.contains(key)) {
      const Json& map = json[key];
      if (map.contains("uv_transform")) refuse("the texture transforms of " + name);
      material.maps.push_back({key, unit, map.at("texture"), map.at("uv_set"), map.at("srgb")});
    }
    ++unit;
  }
  return material;
}

std::string conventionDefines(const Json& conventions) {
  const Json only = {
      {"multiple_scattering", false},    {"geometric_roughness", false}, {"ambient", "flat"},
      {"missing_tangents", "generated"}, {"bitangent", "per_pixel"},     {"mirrored_tangents", "flip"}};
  for (const auto& [key, value] : only.items())
    if (conventions.at(key) != value) refuse("the convention " + key + ": " + conventions[key].dump());

  std::string defines = define("min_roughness", conventions.at("min_roughness").dump()) +
                        define("min_distance", conventions.at("min_distance").dump());
  for (const std::string key : {"diffuse", "visibility", "spot", "specular_gate", "fresnel"})
    defines += define(key + "_" + conventions.at(key).get<std::string>());
  const Json& falloff = conventions.at("falloff");
  if (falloff.is_string()) return defines + define("falloff_" + falloff.get<std::string>());
  return defines + define("falloff_polynomial", "vec3(" + falloff.at("constant").dump() + ", " +
                                                    falloff.at("linear").dump() + ", " +
                                                    falloff.at("quadratic").dump() + ")");
}

std::string resolveDefines(const Json& resolve) {
  return define("exposure", resolve.at("exposure").dump()) +
         define("adapted_luminance", resolve.at("adapted_luminance").dump()) +
         define("tone_map_" + resolve.at("tone_map").get<std::string>()) +
         define("encoding_" + resolve.at("encoding").get<std::string>());
}

}  // namespace

glm::dmat4 reversed(glm::dmat4 projection) {
  for (int column = 0; column < 4; ++column)
    projection[column].z = projection[column].w - projection[column].z;
  return projection;
}

Scene loadScene(const std::filesystem::path& file) {
  std::ifstream input(file);
  if (!input) throw std::runtime_error("cannot read " + file.string());
  const Json json = Json::parse(input);
  if (json.at("version") != 1) refuse("an export of version " + json["version"].dump());
  if (json.at("accumulator") != "additive") refuse("the accumulator " + json["accumulator"].dump());
  if (json.at("samples") != 1) refuse(json["samples"].dump() + " samples a pixel");

  Scene scene{.size = {json.at("size").at(0).get<int>(), json.at("size").at(1).get<int>()},
              .frame = json.at("frame"),
              .camera = toView(json.at("camera")),
              .orthographic = json.at("camera").at("orthographic"),
              .background = toVec3(json.at("background")),
              .ambient = toVec3(json.at("ambient")),
              .defines = conventionDefines(json.at("conventions")) + resolveDefines(json.at("resolve"))};
  for (const Json& object : json.at("objects")) scene.castsShadows.push_back(object.at("cast_shadows"));
  for (const Json& light : json.at("lights")) scene.lights.push_back(readLight(light, scene.frame));
  std::set<std::string> models;
  for (const Json& material : json.at("materials"))
    models.insert(scene.materials.emplace_back(readMaterial(material)).model);
  for (const std::string& model : models) scene.defines += define("uses_" + model);
  return scene;
}

}  // namespace example
