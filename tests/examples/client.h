// Running another renderer on a scene, and judging what it drew.
#pragma once

#include <string>
#include <vector>

#include "tests/support/sandbox.h"

namespace goldlight::test {

struct Judgement {
  bool passed = false;
  std::string stage;                // the first wrong one, or empty
  std::vector<std::string> faults;  // best first
  std::string text;                 // the whole result
};

[[nodiscard]] std::filesystem::path conformanceScene(const std::string& name);

// Exports the scene into the sandbox, and runs `client scene.glb scene.json capture` there.
Outcome drawWith(const Sandbox& box, std::vector<std::string> client, const std::filesystem::path& scene,
                 const std::vector<std::string>& sets = {});

// Validates the sandbox's capture.
[[nodiscard]] Judgement judge(const Sandbox& box, const std::filesystem::path& scene,
                              const std::vector<std::string>& sets = {});

}  // namespace goldlight::test
