// From a file's interleaved samples to a plane of floats.
#pragma once

#include "core/io/image_file.h"

namespace goldlight {

struct SampleRow {
  const void* samples = nullptr;
  SampleType type = SampleType::kUint8;
  size_t first = 0;
  int stride = 1;  // in samples
};

// Integers of 8 and 16 bits become 0..1. Those of 32 keep their bits.
void unpackSamples(const SampleRow& row, int count, float* to);

}  // namespace goldlight
