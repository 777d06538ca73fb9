#pragma once

#include "tests/support/sandbox.h"

namespace goldlight::test {

// The OpenGL example on llvmpipe, whatever GPU the machine has.
[[nodiscard]] inline std::vector<std::string> openGlExample() {
  return {"env", "LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=llvmpipe", binaryDir() / "goldlight-opengl"};
}

// Runs `check --renderer` with it.
[[nodiscard]] inline Outcome checkWithOpenGl(const std::filesystem::path& suite,
                                             const std::string& options = "") {
  std::string command;
  for (const std::string& word : openGlExample()) command += "'" + word + "' ";
  return Sandbox().goldlight({"check", suite, "--renderer", command + "{gltf} {json} {out} " + options});
}

}  // namespace goldlight::test
