// MTL keeps in separate images what a Material keeps in the channels of one.
#pragma once

#include <array>
#include <memory>

#include "core/scene/texture.h"

namespace goldlight::obj {

struct ChannelSource {
  const Texture* texture = nullptr;  // null: 1 everywhere
  int channel = 0;                   // R, G, B or A; an image without alpha gives its first channel for it
};

// An RGBA texture as large as the largest of its sources, of which there must be one.
[[nodiscard]] std::shared_ptr<const Texture> packTexture(const std::array<ChannelSource, 4>& sources);

}  // namespace goldlight::obj
