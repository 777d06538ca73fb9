// Two image files, or two folders of them.
#pragma once

#include <filesystem>

#include "golden/suite/case_run.h"

namespace goldlight {

struct DiffJob {
  std::filesystem::path reference;
  std::filesystem::path test;
  Tolerance tolerance;
  bool reportFlip = false;
  // For two files, an .exr of differences or a .png heat map. For two folders, a folder of the failures' heat
  // maps.
  std::filesystem::path errorImage;
};

[[nodiscard]] RunResult runDiff(const DiffJob& job, const RunSettings& settings);

}  // namespace goldlight
