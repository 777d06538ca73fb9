// A scene as one .glb. Does not pose it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

// How the file samples one of a material's maps.
struct ExportedMap {
  int texture = -1;  // in the file's `textures`; -1: no map
  int uvSet = 0;
  glm::dmat3x2 uvTransform{1};  // what could not be baked into the UVs
};

using ExportedMaps = std::array<ExportedMap, kMaterialMaps.size()>;

struct Glb {
  std::string bytes;
  std::vector<ExportedMaps> maps;  // by material; also those that no glTF material can name
  std::vector<std::string> lost;   // what the materials, meshes, lights and camera have that glTF lacks
};

// Material i and node i are the scene's material i and object i; the lights' nodes and the camera's follow.
// Nodes have no children and a translation, rotation and scale each. Every primitive has normals, float
// attributes and 32-bit indices, all tightly packed; every image is a PNG or a JPEG. Throws Error.
[[nodiscard]] Glb encodeGlb(const Scene& scene);

// Whether the bytes are a .glb that encodeGlb did not make.
[[nodiscard]] bool isAnotherProgramsGlb(std::string_view bytes);

}  // namespace goldlight
