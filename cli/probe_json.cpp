#include <nlohmann/json.hpp>

#include "cli/probe_report.h"
#include "core/scene/names.h"

namespace goldlight::cli {
namespace {

using ProbeJson = nlohmann::ordered_json;

ProbeJson arrayOf(dvec3 v) { return {v.x, v.y, v.z}; }

void addSums(const std::vector<ProbedSum>& sums, ProbeJson& json) {
  for (const ProbedSum& sum : sums)
    json[sum.name] = sum.values.size() == 1 ? ProbeJson(sum.values[0]) : ProbeJson(sum.values);
}

ProbeJson triangleJson(const ProbedTriangle& triangle) {
  return {{"object", triangle.object}, {"object_id", triangle.objectId}, {"triangle", triangle.triangleId}};
}

ProbeJson shadowJson(const ProbedShadow& shadow) {
  ProbeJson json{
      {"visibility", shadow.visibility}, {"map", nullptr}, {"texel", nullptr}, {"occluder", nullptr}};
  if (!shadow.map.empty()) json["map"] = shadow.map;
  if (shadow.mapNumber > 0) json["texel"] = shadow.texel;
  if (!shadow.occluder) return json;
  json["occluder"] = triangleJson(*shadow.occluder);
  json["occluder"]["distance"] = shadow.occluderDistance;
  return json;
}

ProbeJson lightJson(const ProbedLight& light) {
  ProbeJson json{{"name", light.name},
                 {"type", nameOf(light.type)},
                 {"to_light", arrayOf(light.toLight)},
                 {"distance", light.distance},
                 {"n_dot_l", light.nDotL},
                 {"attenuation", light.attenuation},
                 {"in_volume", light.inVolume},
                 {"shadow", light.shadow ? shadowJson(*light.shadow) : ProbeJson()},
                 {"diffuse", arrayOf(light.diffuse)},
                 {"specular", arrayOf(light.specular)}};
  addSums(light.sums, json);
  return json;
}

ProbeJson surfaceJson(const ProbedSurface& surface) {
  ProbeJson json = triangleJson(surface.triangle);
  json.update({{"sample", surface.sample},
               {"blended", surface.blended},
               {"back_face", surface.backFace},
               {"material", surface.material},
               {"model", nameOf(surface.model)},
               {"position", arrayOf(surface.position)},
               {"depth", surface.depth},
               {"normal", arrayOf(surface.normal)},
               {"face_normal", arrayOf(surface.faceNormal)},
               {"to_eye", arrayOf(surface.toEye)},
               {"base_color", arrayOf(surface.baseColor)},
               {"alpha", surface.alpha},
               {"emissive", arrayOf(surface.emissive)}});
  if (surface.specularColor) json["specular_color"] = arrayOf(*surface.specularColor);
  for (const auto& [name, value] : surface.parameters) json[name] = value;
  json["lights"] = ProbeJson::array();
  for (const ProbedLight& light : surface.lights) json["lights"].push_back(lightJson(light));
  addSums(surface.sums, json);
  json.update({{"without_lights", arrayOf(surface.unlit)},
               {"diffuse", arrayOf(surface.diffuse)},
               {"specular", arrayOf(surface.specular)},
               {"overflow", surface.overflow},
               {"radiance", arrayOf(surface.radiance)}});
  return json;
}

}  // namespace

std::string probeJson(const Probe& probe) {
  ProbeJson json{{"version", 1},
                 {"x", probe.pixel.x},
                 {"y", probe.pixel.y},
                 {"radiance", arrayOf(probe.radiance)},
                 {"picture", {probe.picture.r, probe.picture.g, probe.picture.b}},
                 {"surfaces", ProbeJson::array()}};
  for (const ProbedSurface& surface : probe.surfaces) json["surfaces"].push_back(surfaceJson(surface));
  return json.dump(2, ' ', false, ProbeJson::error_handler_t::replace) + "\n";
}

}  // namespace goldlight::cli
