// From a file's interleaved samples to planes of floats.
#pragma once

#include <span>

#include "core/io/image_file.h"
#include "core/math/geometry.h"

namespace goldlight {

[[nodiscard]] constexpr size_t bytesPerSample(SampleType type) {
  if (type == SampleType::kUint8) return 1;
  return type == SampleType::kUint16 || type == SampleType::kHalf ? 2 : 4;
}

struct SampleRows {
  const void* samples = nullptr;  // need not be aligned
  SampleType type = SampleType::kUint8;
  ivec2 size{0};
  size_t rowBytes = 0;  // 0: rows have no padding
};

// One plane for each channel. Integers of 8 and 16 bits become 0..1.
void spreadSamples(const SampleRows& rows, std::span<float* const> planes);

}  // namespace goldlight
