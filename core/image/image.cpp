#include "core/image/image.h"

#include <algorithm>

namespace goldlight {

const Channel* Image::find(std::string_view name) const {
  const auto found =
      std::find_if(channels.begin(), channels.end(), [&](const Channel& c) { return c.name == name; });
  return found == channels.end() ? nullptr : &*found;
}

float* Image::add(std::string name, ChannelType type) {
  channels.push_back({std::move(name), Buffer<float>(pixelCount()), type});
  return channels.back().values.data();
}

}  // namespace goldlight
