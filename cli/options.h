// Options that several commands share, and the words that they take.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "core/io/scene_file.h"

namespace goldlight::cli {

// Throws Error, saying what it expected.
[[nodiscard]] int parseInteger(const std::string& word, int least, int most);
// Adds the items of "a,b".
[[nodiscard]] TakeWord appendCommaList(std::vector<std::string>& list);

// --max-memory, --threads and --simd, which take effect as they are read.
void declareMachine(Command& command);

struct SceneArguments {
  std::filesystem::path file;
  SceneOptions options;

  // Prints the scene's warnings.
  [[nodiscard]] Scene read() const;
};

// SCENE, --set, --size, --max-memory, --threads and --simd.
void declareScene(Command& command, SceneArguments& scene);

struct SuiteArguments {
  std::filesystem::path file = "golden/suite.yaml";
  SceneOptions overrides;
};

// SUITE, --set and --size.
void declareSuite(Command& command, SuiteArguments& suite);

// --frame.
void declareFrame(Command& command, std::optional<int>& frame);

}  // namespace goldlight::cli
