#include "core/io/gltf/draco.h"

#include <draco/compression/decode.h>

#include <cstring>

namespace goldlight::gltf {
namespace {

Component componentOf(const draco::PointAttribute& attribute, const Field& id) {
  switch (attribute.data_type()) {
    case draco::DT_INT8:
      return Component::kInt8;
    case draco::DT_UINT8:
      return Component::kUint8;
    case draco::DT_INT16:
      return Component::kInt16;
    case draco::DT_UINT16:
      return Component::kUint16;
    case draco::DT_UINT32:
      return Component::kUint32;
    case draco::DT_FLOAT32:
      return Component::kFloat;
    default:
      throw id.error("the compressed attribute has a type that glTF lacks");
  }
}

}  // namespace

DracoMesh::DracoMesh(const Document& document, Field extension)
    : document_(document), extension_(std::move(extension)) {
  const std::string_view bytes = document.view(extension_.required("bufferView"));
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok())
    throw extension_.error("the compressed mesh is damaged: " + decoded.status().error_msg_string());
  mesh_ = std::move(decoded).value();
}

std::vector<uint32_t> DracoMesh::indices() const {
  std::vector<uint32_t> corners;
  corners.reserve(3 * size_t{mesh_->num_faces()});
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face)
    for (const draco::PointIndex& point : mesh_->face(face)) corners.push_back(point.value());
  return corners;
}

std::optional<Accessor> DracoMesh::attribute(std::string_view name, const Field& accessor,
                                             const Words& types) const {
  const auto id = extension_.required("attributes").find(name);
  if (!id) return std::nullopt;
  const draco::PointAttribute* values = mesh_->GetAttributeByUniqueId(id->integer(0, INT32_MAX));
  if (values == nullptr) throw id->error("the compressed mesh has no such attribute");
  const Component component = componentOf(*values, *id);
  const size_t stride = sizeOf(component) * values->num_components();
  std::string packed(stride * mesh_->num_points(), '\0');
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    const bool mapped = values->is_mapping_identity() || point.value() < values->indices_map_size();
    if (!mapped || values->mapped_index(point).value() >= values->size())
      throw id->error("the compressed mesh is damaged");
    std::memcpy(packed.data() + stride * point.value(), values->GetAddressOfMappedIndex(point), stride);
  }
  return Accessor(document_, accessor, types, std::move(packed), component, values->num_components());
}

}  // namespace goldlight::gltf
