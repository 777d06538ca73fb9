#include "core/gbuffer/mip_chain.h"

#include <gtest/gtest.h>

#include <random>

#include "core/math/geometry.h"

namespace goldlight {
namespace {

// The mean of a level over the area of one texel of the next.
double boxMean(const MipChain& chain, size_t level, ivec2 texel) {
  const MipLevel from = chain.levels[level];
  const dvec2 scale =
      dvec2(from.width, from.height) / dvec2(chain.levels[level + 1].width, chain.levels[level + 1].height);
  double sum = 0;
  for (int y = 0; y < static_cast<int>(from.height); ++y) {
    for (int x = 0; x < static_cast<int>(from.width); ++x) {
      const dvec2 overlap = glm::max(
          glm::min(dvec2(x, y) + 1.0, dvec2(texel + 1) * scale) - glm::max(dvec2(x, y), dvec2(texel) * scale),
          0.0);
      sum += overlap.x * overlap.y * chain.words[from.first + y * from.row + x];
    }
  }
  return sum / (scale.x * scale.y);
}

TEST(MipChains, EachTexelIsTheMeanOfTheAreaThatItCoversAtAnySize) {
  for (const ivec2 size : {ivec2(16, 16), ivec2(7, 5), ivec2(13, 2), ivec2(1, 11), ivec2(12, 9)}) {
    Texture texture;
    texture.decode = [size](const Texture&) {
      std::minstd_rand random(1);
      Buffer<uint8_t> greyAndAlpha(2 * size.x * size.y);
      for (uint8_t& value : greyAndAlpha) value = random();
      return Texels{size.x, size.y, 2, std::move(greyAndAlpha)};
    };
    const MipChain& chain = mipChain(texture, TextureUse::kAlpha);
    ASSERT_EQ(chain.levels.size(), 1 + std::floor(std::log2(std::max(size.x, size.y))));
    for (size_t level = 1; level < chain.levels.size(); ++level) {
      const MipLevel to = chain.levels[level];
      const ivec2 expected = glm::max(size / (1 << level), 1);
      ASSERT_EQ(ivec2(to.width, to.height), expected);
      for (int y = 0; y < expected.y; ++y)
        for (int x = 0; x < expected.x; ++x)
          EXPECT_NEAR(chain.words[to.first + y * to.row + x], boxMean(chain, level - 1, {x, y}), 1e-6);
    }
  }
}

}  // namespace
}  // namespace goldlight
