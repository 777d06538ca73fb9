// A glTF primitive as a Mesh, in its default pose.
#pragma once

#include <vector>

#include "core/io/gltf/document.h"
#include "core/scene/mesh.h"

namespace goldlight::gltf {

struct Deformation {
  std::vector<double> weights;  // of the morph targets
  std::vector<dmat4> joints;    // from the bind pose to the model's space; empty without a skin
};

[[nodiscard]] bool isPointsOrLines(const Field& primitive);
// As its accessors declare it, without reading them.
[[nodiscard]] size_t declaredTriangles(const Document& document, const Field& primitive);

[[nodiscard]] Mesh readPrimitive(const Document& document, const Field& primitive,
                                 const Deformation& deformation);

}  // namespace goldlight::gltf
