// An image that materials map onto surfaces. It is decoded when first needed, and once.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <variant>

#include "core/image/buffer.h"

namespace goldlight {

// Texels as the file holds them: rows from the top, channels interleaved, alpha not premultiplied.
struct Texels {
  int width = 0;
  int height = 0;
  int channels = 0;                                                       // grey, grey and alpha, RGB or RGBA
  std::variant<Buffer<uint8_t>, Buffer<uint16_t>, Buffer<float>> values;  // floats are finite, and linear
};

struct MipChain;  // core/gbuffer/mip_chain.h

enum class TextureUse { kSrgbColor, kLinearColor, kAlpha };

struct Texture {
  std::string name;   // for messages
  std::string bytes;  // the encoded file, for exporting and hashing
  int width = 0;      // from the file's header
  int height = 0;
  std::function<Texels(const Texture&)> decode;  // throws Error

  // Filled by mipChain(), by TextureUse.
  mutable std::mutex chainsMutex;
  mutable std::array<std::shared_ptr<const MipChain>, 3> chains;
};

}  // namespace goldlight
