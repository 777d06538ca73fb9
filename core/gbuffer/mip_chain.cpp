#include "core/gbuffer/mip_chain.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "core/math/geometry.h"
#include "core/math/srgb.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

// How each layout holds a texel, and the value that is averaged.

struct AlphaTexel {
  static constexpr TexelLayout kLayout = TexelLayout::kAlpha;
  float alpha;

  [[nodiscard]] float value() const { return alpha; }
  static AlphaTexel of(float value) { return {value}; }
};

struct PackedTexel {
  static constexpr TexelLayout kLayout = TexelLayout::kPacked;
  uint64_t bits;

  [[nodiscard]] int32_t field(int index) const {
    return static_cast<int32_t>(bits >> (index * kPackedBits)) & ((1 << kPackedBits) - 1);
  }
  [[nodiscard]] glm::vec3 value() const { return {field(0), field(1), field(2)}; }
  static PackedTexel of(uint64_t r, uint64_t g, uint64_t b) {
    return {r | g << kPackedBits | b << (2 * kPackedBits)};
  }
  static PackedTexel of(glm::vec3 value) {
    const glm::ivec3 whole(value + 0.5F);
    return of(whole.r, whole.g, whole.b);
  }
};

struct FloatTexel {
  static constexpr TexelLayout kLayout = TexelLayout::kFloat;
  glm::vec4 rgb;

  [[nodiscard]] glm::vec3 value() const { return rgb; }
  static FloatTexel of(glm::vec3 value) { return {{value, 0}}; }
};

template <class Texel>
Texel averageOfFour(Texel a, Texel b, Texel c, Texel d) {
  return Texel::of(((a.value() + b.value()) + (c.value() + d.value())) * 0.25F);
}

// All three fields at once: quarters cannot carry into the next field, and the remainders are summed apart.
PackedTexel averageOfFour(PackedTexel a, PackedTexel b, PackedTexel c, PackedTexel d) {
  const uint64_t low = PackedTexel::of(3, 3, 3).bits;
  const uint64_t quarters =
      ((a.bits & ~low) >> 2) + ((b.bits & ~low) >> 2) + ((c.bits & ~low) >> 2) + ((d.bits & ~low) >> 2);
  const uint64_t rest =
      (a.bits & low) + (b.bits & low) + (c.bits & low) + (d.bits & low) + PackedTexel::of(2, 2, 2).bits;
  return {quarters + (rest >> 2 & low)};
}

// The shares of texels 2i, 2i + 1 and 2i + 2 in texel i of the next level: a box over an odd size spans
// three.
glm::vec3 boxWeights(int i, int size) {
  if (size == 1) return {1, 0, 0};
  if (size % 2 == 0) return {0.5, 0.5, 0};
  const int half = size / 2;
  return glm::vec3(half - i, half, i + 1) / static_cast<float>(size);
}

template <class Texel>
class ChainBuilder {
 public:
  explicit ChainBuilder(ivec2 size) {
    constexpr int kWords = static_cast<int>(Texel::kLayout);
    chain_.layout = Texel::kLayout;
    int32_t words = 0;
    for (;; size = glm::max(size / 2, 1)) {
      sizes_.push_back(size);
      chain_.levels.push_back(
          {static_cast<float>(size.x), static_cast<float>(size.y), words, (size.x + 1) * kWords});
      words += (size.x + 1) * (size.y + 1) * kWords;
      if (size == ivec2(1)) break;
    }
    chain_.words.resize(words);
  }

  // texelAt(i) is texel i of the file.
  template <class Source>
  MipChain build(const Source& texelAt) && {
    const size_t width = sizes_[0].x;
    fill(0, [&](int x, int y) { return texelAt(y * width + x); });
    for (size_t level = 1; level < sizes_.size(); ++level) {
      const ivec2 above = sizes_[level - 1];
      const MipLevel from = chain_.levels[level - 1];
      if (above % 2 == ivec2(0)) {
        fill(level, [&](int x, int y) {
          return averageOfFour(get(from, 2 * x, 2 * y), get(from, 2 * x + 1, 2 * y),
                               get(from, 2 * x, 2 * y + 1), get(from, 2 * x + 1, 2 * y + 1));
        });
      } else {
        fill(level, [&](int x, int y) { return boxFiltered(from, above, x, y); });
      }
    }
    return std::move(chain_);
  }

 private:
  float* place(const MipLevel& level, int x, int y) {
    return chain_.words.data() + (level.first + y * level.row + x * static_cast<int>(Texel::kLayout));
  }

  Texel get(const MipLevel& level, int x, int y) {
    Texel texel;
    std::memcpy(static_cast<void*>(&texel), place(level, x, y), sizeof texel);
    return texel;
  }

  Texel boxFiltered(const MipLevel& from, ivec2 size, int x, int y) {
    const glm::vec3 across = boxWeights(x, size.x), down = boxWeights(y, size.y);
    // Summed as differences from one texel, so that a plain area keeps its value exactly.
    const auto first = get(from, 2 * x, 2 * y).value();
    auto change = first * 0.0F;
    for (int j = 0; j < 3 && down[j] > 0; ++j)
      for (int i = 0; i < 3 && across[i] > 0; ++i)
        change += (get(from, 2 * x + i, 2 * y + j).value() - first) * (across[i] * down[j]);
    return Texel::of(first + change);
  }

  template <class Source>
  void fill(size_t index, const Source& texelAt) {
    constexpr size_t kTexelsPerTask = 1 << 18;
    const ivec2 size = sizes_[index];
    const MipLevel level = chain_.levels[index];
    parallelRanges(size.y, kTexelsPerTask / size.x, [&](size_t begin, size_t end) {
      for (int y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
        float* row = place(level, 0, y);
        for (int x = 0; x < size.x; ++x) {
          const Texel texel = texelAt(x, y);
          std::memcpy(row + x * static_cast<size_t>(Texel::kLayout), &texel, sizeof texel);
        }
        std::memcpy(place(level, size.x, y), row, sizeof(Texel));
      }
    });
    std::copy_n(place(level, 0, 0), level.row, place(level, 0, size.y));
  }

  MipChain chain_;
  std::vector<ivec2> sizes_;
};

// The packed value of each integer that a file can hold.
template <class T>
std::vector<uint32_t> packedValues(bool srgb) {
  std::vector<uint32_t> table(size_t{std::numeric_limits<T>::max()} + 1);
  for (size_t i = 0; i < table.size(); ++i) {
    double value = static_cast<double>(i) / std::numeric_limits<T>::max();
    if (srgb) value = srgbDecoded(value);
    table[i] = std::lround(value * kPackedOne);
  }
  return table;
}

template <class T>
MipChain buildChain(const Texels& texels, const T* values, TextureUse use) {
  const ivec2 size(texels.width, texels.height);
  const size_t channels = texels.channels;
  if (use == TextureUse::kAlpha) {
    constexpr float kOne = std::is_integral_v<T> ? std::numeric_limits<T>::max() : 1;
    if (channels % 2 == 1)
      return ChainBuilder<AlphaTexel>(ivec2(1)).build([](size_t) { return AlphaTexel{1}; });
    return ChainBuilder<AlphaTexel>(size).build(
        [=](size_t i) { return AlphaTexel{static_cast<float>(values[(i + 1) * channels - 1]) / kOne}; });
  }
  const size_t step = channels >= 3 ? 1 : 0;  // grey stands for R, G and B
  if constexpr (std::is_integral_v<T>) {
    const std::vector<uint32_t> table = packedValues<T>(use == TextureUse::kSrgbColor);
    return ChainBuilder<PackedTexel>(size).build([=, packed = table.data()](size_t i) {
      const T* texel = values + i * channels;
      return PackedTexel::of(packed[texel[0]], packed[texel[step]], packed[texel[2 * step]]);
    });
  } else {
    return ChainBuilder<FloatTexel>(size).build([=](size_t i) {
      const T* texel = values + i * channels;
      return FloatTexel::of({texel[0], texel[step], texel[2 * step]});
    });
  }
}

}  // namespace

const MipChain& mipChain(const Texture& texture, TextureUse use) {
  const std::scoped_lock lock(texture.chainsMutex);
  std::shared_ptr<const MipChain>& chain = texture.chains[static_cast<size_t>(use)];
  if (!chain) {
    const Texels texels = texture.decode(texture);
    chain = std::make_shared<MipChain>(std::visit(
        [&](const auto& values) { return buildChain(texels, values.data(), use); }, texels.values));
  }
  return *chain;
}

size_t mipChainBytes(const Texture& texture, TextureUse use) {
  const size_t texel = use == TextureUse::kAlpha ? sizeof(AlphaTexel) : sizeof(PackedTexel);
  return (texture.width + size_t{1}) * (texture.height + size_t{1}) * texel * 4 / 3;
}

}  // namespace goldlight
