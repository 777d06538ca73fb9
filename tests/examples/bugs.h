// Real bugs for the OpenGL example, which stays clean: they are patched into copies of its shaders and
// inputs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace goldlight::test {

struct Patch {
  std::string file;
  std::string from;  // every occurrence
  std::string to;
};

// Throws if the text is not there, so that a bug cannot quietly stop being one.
void applyPatches(const std::filesystem::path& folder, const std::vector<Patch>& patches);

struct Bug {
  std::string id;
  std::string scene;              // in scenes/conformance
  std::vector<Patch> patches;     // to the example's source
  std::vector<std::string> sets;  // what the renderer misreads of the scene
  void (*readBack)(const std::filesystem::path& capture) = nullptr;
};

// One for each fault that `validate` can name, under that fault's id.
[[nodiscard]] std::vector<Bug> knownBugs();
// Bugs that are none of those.
[[nodiscard]] std::vector<Bug> otherBugs();

}  // namespace goldlight::test
