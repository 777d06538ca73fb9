// What the readers refuse, before they take the memory for it. Images have theirs in image_file.h.
#pragma once

#include <cstddef>

namespace goldlight {

inline constexpr size_t kMaxYamlBytes = size_t{32} << 20;
inline constexpr size_t kMaxIncludeDepth = 16;
inline constexpr size_t kMaxTriangles = 100'000'000;
inline constexpr size_t kMaxObjects = 1'000'000;
inline constexpr size_t kMaxLights = 65'536;
inline constexpr int kMaxFrames = 100'000;

}  // namespace goldlight
