// Looks for settings under which the capture would be right: a renderer that differs need not be wrong.
#pragma once

#include "golden/validate/faults/trials.h"

namespace goldlight {

struct ManifestFit {
  std::vector<std::string> lines;  // to add to the manifest
  double explains = 0;
};

// Absent unless the settings bring nearly all the bad pixels into bounds.
[[nodiscard]] std::optional<ManifestFit> searchManifest(const Trials& trials);

}  // namespace goldlight
