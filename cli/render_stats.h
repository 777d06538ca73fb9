// What a render took, as text and as JSON.
#pragma once

#include <filesystem>

#include "lighting/frame.h"

namespace goldlight::cli {

struct FrameRecord {
  int frame = 0;
  FrameStats stats;
  double renderMilliseconds = 0;
  double writeMilliseconds = 0;
  std::vector<std::filesystem::path> files;
};

void sayFrameStats(const FrameRecord& record);
void sayPeakMemory();
[[nodiscard]] std::string statsJson(const Scene& scene, double loadMilliseconds,
                                    const std::vector<FrameRecord>& records);

}  // namespace goldlight::cli
