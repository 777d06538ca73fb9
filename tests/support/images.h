// Small images for tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/io/image_file.h"

namespace goldlight::test {

// As if read from a float EXR. `value` gets x, y and the channel's index.
inline StoredImage floatImage(int width, int height, const std::function<float(int, int, int)>& value,
                              const std::vector<std::string>& channels = {"R", "G", "B"}) {
  StoredImage stored{{width, height}, std::vector(channels.size(), SampleType::kFloat)};
  for (int c = 0; c < std::ssize(channels); ++c) {
    float* to = stored.image.add(channels[c]);
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x) *to++ = value(x, y, c);
  }
  return stored;
}

inline StoredImage flatImage(int width, int height, float value,
                             const std::vector<std::string>& channels = {"R", "G", "B"}) {
  return floatImage(
      width, height, [&](int, int, int) { return value; }, channels);
}

inline float& valueAt(StoredImage& stored, int x, int y, int channel) {
  return stored.image.channels[channel].values[y * stored.image.width + x];
}

}  // namespace goldlight::test
