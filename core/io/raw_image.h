// Pixels with no header, as a GPU read-back leaves them.
#pragma once

#include <filesystem>

#include "core/io/image_file.h"
#include "core/math/geometry.h"

namespace goldlight {

struct RawLayout {
  ivec2 size{0};
  int channels = 4;                      // interleaved, and named R, G, B and A
  SampleType type = SampleType::kUint8;  // little-endian; not kUint32
  size_t rowBytes = 0;                   // 0: rows have no padding
};

// Throws Error, also when the file's length does not fit the layout.
[[nodiscard]] StoredImage readRawImage(const std::filesystem::path& file, const RawLayout& layout);

}  // namespace goldlight
