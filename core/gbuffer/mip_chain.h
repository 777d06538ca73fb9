// A texture's levels in linear light, laid out so that two neighbouring texels are one load.
#pragma once

#include <cstdint>
#include <vector>

#include "core/image/buffer.h"
#include "core/scene/texture.h"

namespace goldlight {

enum class TexelLayout {
  kAlpha = 1,   // one float; the value is the number of 32-bit words
  kPacked = 2,  // R, G and B in 21 bits each, from the lowest bit
  kFloat = 4,   // R, G, B and a spare, for textures that were floats
};

inline constexpr int kPackedBits = 21;
// A multiple of 255 and 65,535, so that linear texels are exact. Decoded sRGB is off by 2.4e-7 at most.
inline constexpr int32_t kPackedOne = 65'535 * 32;

struct MipLevel {
  float width;
  float height;
  int32_t first;  // words before the level
  int32_t row;    // words per row
};

// Each level has one more column and row, which repeat its first ones.
struct MipChain {
  TexelLayout layout = TexelLayout::kPacked;
  std::vector<MipLevel> levels;
  Buffer<float> words;
};

// Decodes and filters at the first call for each use. Thread-safe. Throws Error for a damaged file.
[[nodiscard]] const MipChain& mipChain(const Texture& texture, TextureUse use);

// About what the chain takes, if its texels are integers.
[[nodiscard]] size_t mipChainBytes(const Texture& texture, TextureUse use);

}  // namespace goldlight
