// A glTF file's node tree, and the cameras, lights, skins and instances that hang on it.
#pragma once

#include <vector>

#include "core/io/gltf/document.h"
#include "core/io/model.h"

namespace goldlight::gltf {

struct NodeTree {
  std::vector<dmat4> transforms;  // of every node, into the model's space
  std::vector<size_t> shown;      // the nodes of the default scene, depth first
};

// Refuses a cycle, and a node with two parents.
[[nodiscard]] NodeTree readNodeTree(const Document& document);

// From the bind pose to the model's space.
[[nodiscard]] std::vector<dmat4> readJoints(const Document& document, const Field& skin,
                                            const NodeTree& tree);

// EXT_mesh_gpu_instancing. Without it a node has one instance, and no transforms for them.
[[nodiscard]] size_t instanceCount(const Document& document, const Field& node);
[[nodiscard]] std::vector<dmat4> readInstances(const Document& document, const Field& node);

[[nodiscard]] Camera readLens(const Field& camera);
[[nodiscard]] Light readLight(const Field& field, const dmat4& transform);

}  // namespace goldlight::gltf
