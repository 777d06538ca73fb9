// A suite file, as a list of cases. docs/suites.md describes it.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/io/scene_file.h"
#include "golden/compare/tolerance.h"

namespace goldlight {

// One scene with its settings. It makes a case of each frame.
struct SuiteEntry {
  std::filesystem::path scene;
  SceneOptions options;
  std::vector<std::string> layers;
  std::vector<std::string> extensions{".exr", ".png"};
  Tolerance tolerance;
  std::string expectedFailure;  // the reason, under `expect: fail`
  bool allowBlank = false;
  std::string problem;  // why the scene can't be read, which fails this entry alone
};

struct SuiteCase {
  std::string name;  // safe as a path below a folder
  int frame = 0;
  std::shared_ptr<const SuiteEntry> entry;
};

struct Suite {
  std::filesystem::path file;
  std::filesystem::path goldens;
  std::vector<SuiteCase> cases;
  bool overridden = false;  // the cases are not as the file has them

  [[nodiscard]] std::vector<std::string> names() const;
};

// Reads each scene's YAML for its number of frames, but no model or texture. The `sets` and the `size` of
// `overrides` apply to every case, after its own. Throws Error.
[[nodiscard]] Suite readSuite(const std::filesystem::path& file, const SceneOptions& overrides = {});

}  // namespace goldlight
