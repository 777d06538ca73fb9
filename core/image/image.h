// Images in memory. Rows run from the top, with no padding.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/image/buffer.h"

namespace goldlight {

enum class ChannelType {
  kFloat,
  kFullFloat,  // never stored as half: depth and position
  kUint,       // each value holds the bits of a uint32_t: ids
};

struct Channel {
  std::string name;  // "R", "normal.X"
  Buffer<float> values;
  ChannelType type = ChannelType::kFloat;
};

// Named planes of floats.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Channel> channels;
  std::map<std::string, std::string> metadata;

  [[nodiscard]] size_t pixelCount() const { return static_cast<size_t>(width) * height; }
  // Null when there is no such channel.
  [[nodiscard]] const Channel* find(std::string_view name) const;
  // Appends a channel of undefined values, and returns them.
  float* add(std::string name, ChannelType type = ChannelType::kFloat);
};

// What a screen shows: encoded 8-bit R, G and B, interleaved.
struct Picture {
  int width = 0;
  int height = 0;
  Buffer<uint8_t> rgb;
};

}  // namespace goldlight
