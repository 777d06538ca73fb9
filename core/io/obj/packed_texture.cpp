#include "core/io/obj/packed_texture.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "core/io/image_file.h"

namespace goldlight::obj {
namespace {

constexpr uint16_t kWhite = UINT16_MAX;

template <class T>
uint16_t toSixteenBits(T value) {
  if constexpr (std::is_integral_v<T>) return value * (kWhite / std::numeric_limits<T>::max());
  return static_cast<uint16_t>(std::lround(std::clamp<float>(value, 0, 1) * kWhite));
}

int storedChannel(const Texels& texels, int channel) {
  if (channel == 3) return texels.channels % 2 == 0 ? texels.channels - 1 : 0;
  return texels.channels < 3 ? 0 : channel;
}

void copyChannel(const Texels& from, int fromChannel, Texels& to, size_t toChannel) {
  auto& packed = std::get<Buffer<uint16_t>>(to.values);
  const auto copy = [&](const auto& values) {
    for (int64_t y = 0; y < to.height; ++y) {
      for (int64_t x = 0; x < to.width; ++x) {
        const int64_t nearest = y * from.height / to.height * from.width + x * from.width / to.width;
        packed[4 * (y * to.width + x) + toChannel] =
            toSixteenBits(values[nearest * from.channels + fromChannel]);
      }
    }
  };
  std::visit(copy, from.values);
}

}  // namespace

std::shared_ptr<const Texture> packTexture(const std::array<ChannelSource, 4>& sources) {
  Texels packed{.channels = 4};
  std::map<const Texture*, Texels> decoded;
  std::string name;
  for (const auto& [texture, channel] : sources) {
    if (texture == nullptr || decoded.contains(texture)) continue;
    decoded[texture] = texture->decode(*texture);
    name += (name.empty() ? "" : " with ") + texture->name;
    packed.width = std::max(packed.width, texture->width);
    packed.height = std::max(packed.height, texture->height);
  }
  packed.values = Buffer<uint16_t>(size_t{4} * packed.width * packed.height, kWhite);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (sources[i].texture == nullptr) continue;
    const Texels& texels = decoded[sources[i].texture];
    copyChannel(texels, storedChannel(texels, sources[i].channel), packed, i);
  }
  return makeTexture(name, encodePng(packed));
}

}  // namespace goldlight::obj
