#include <fmt/core.h>

#include "core/io/scene/lights.h"
#include "core/scene/welding.h"

namespace goldlight {
namespace {

Mesh joinedPositions(const Model& model) {
  Mesh joined;
  for (const Object& object : model.objects) {
    const bool mirrored = glm::determinant(object.transform) < 0;
    for (const Part& part : object.parts) {
      const auto first = static_cast<uint32_t>(joined.positions.size());
      for (const glm::vec3& position : part.mesh->positions)
        joined.positions.emplace_back(transformPoint(object.transform, position));
      for (const glm::uvec3& corners : part.mesh->triangles)
        joined.triangles.push_back(first +
                                   (mirrored ? glm::uvec3(corners.x, corners.z, corners.y) : corners));
    }
  }
  return joined;
}

std::shared_ptr<const Mesh> readClosedMesh(const Field& field, AssetCache& assets) {
  const std::filesystem::path file = field.path();
  return field.blame([&] {
    const auto model = assets.model(file, ModelContent::kGeometry);
    return assets.derivedMesh(*model, [&] {
      Mesh mesh = joinedPositions(*model);
      if (mesh.triangles.empty())
        throw Error(fmt::format("{}: a volume must be closed, but this has no triangles", file.string()));
      if (const auto edge = findOpenEdge(mesh))
        throw Error(fmt::format(
            "{}: a volume must be closed, but this mesh has an open edge at ({:.4g}, {:.4g}, {:.4g})",
            file.string(), edge->x, edge->y, edge->z));
      return mesh;
    });
  });
}

VolumeShape readVolumeShape(const Field& field, const Light& light) {
  using enum VolumeShape;
  const auto shape = field.choice<VolumeShape>({kSphere, kHemisphere, kBox, kCone});
  if (light.range == kInfinity)
    throw field.error("this shape takes its size from the light's range, so the light needs one");
  return shape;
}

}  // namespace

Volume readVolume(const Field& field, const Light& light, AssetCache& assets) {
  if (!field.isMap()) return {readVolumeShape(field, light)};
  field.allowKeys({"shape", "mesh", "position", "rotation", "scale"});
  Volume volume{.shape = VolumeShape::kMesh, .transform = readObjectTracks(KeyedItem(field, {})).at(0)};
  for (int axis = 0; axis < 3; ++axis)
    if (glm::length(volume.transform[axis]) < 1 / Range::kLargest)
      throw field.required("scale").error("a volume's scale cannot be 0");
  const std::string_view source = field.oneOf({"shape", "mesh"});
  if (source.empty()) throw field.error("a volume needs a shape or a mesh");
  if (source == "mesh") {
    volume.mesh = readClosedMesh(field.required(source), assets);
  } else {
    volume.shape = readVolumeShape(field.required(source), light);
  }
  return volume;
}

}  // namespace goldlight
