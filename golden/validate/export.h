// A scene for another renderer: a .glb, and a JSON file with every matrix and setting (docs/export.md).
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

struct Export {
  std::filesystem::path json;          // jsonBeside(glb)
  std::vector<std::string> notInGltf;  // what only the JSON holds, or neither file
};

[[nodiscard]] inline std::filesystem::path jsonBeside(std::filesystem::path glb) {
  return glb.replace_extension(".json");
}

// Poses the scene at the frame and writes both files. Throws Error, also for a frame that the scene lacks
// and a name that does not end in .glb.
Export exportScene(const Scene& scene, int frame, const std::filesystem::path& glb);

}  // namespace goldlight
