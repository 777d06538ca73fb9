// KHR_draco_mesh_compression.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/io/gltf/accessor.h"

namespace draco {
class Mesh;
}

namespace goldlight::gltf {

class DracoMesh {
 public:
  // Decodes the data that a primitive's extension names.
  DracoMesh(const Document& document, Field extension);

  [[nodiscard]] std::vector<uint32_t> indices() const;
  // Nothing for an attribute that was not compressed.
  [[nodiscard]] std::optional<Accessor> attribute(std::string_view name, const Field& accessor,
                                                  const Words& types) const;

 private:
  const Document& document_;
  Field extension_;
  std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace goldlight::gltf
