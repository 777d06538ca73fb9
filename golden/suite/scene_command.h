// Commands for the user to paste.
#pragma once

#include "core/io/scene_file.h"

namespace goldlight {

// "goldlight probe SCENE --set ... --size ... --frame ...", to which the command's other arguments can be
// added.
[[nodiscard]] std::string sceneCommand(const std::string& command, const std::filesystem::path& scene,
                                       const SceneOptions& options, int frame);

}  // namespace goldlight
