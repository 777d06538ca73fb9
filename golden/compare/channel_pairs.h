// Which channel of the test image answers to each of the reference's.
#pragma once

#include <array>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "core/image/image.h"

namespace goldlight {

struct ChannelPair {
  std::string name;
  const float* reference = nullptr;
  const float* test = nullptr;

  // R, G, B or grey.
  [[nodiscard]] bool isColor() const { return name == "R" || name == "G" || name == "B" || name == "Y"; }
};

// "normal" for "normal.X", "shadow.sun" for itself, and "" for R, G, B, Y and A.
[[nodiscard]] std::string layerOf(const std::string& channel);

using ColorPlanes = std::array<const float*, 3>;

// R, G and B, or grey three times.
[[nodiscard]] std::optional<ColorPlanes> colorPlanesOf(const Image& image);

// Grey stands for equal R, G and B, and absent alpha for 1. Both images must outlive this.
class ChannelPairs {
 public:
  // The images have one size. With `layers`, takes only those, and throws Error for one that the reference
  // lacks.
  ChannelPairs(const Image& reference, const Image& test, const std::vector<std::string>& layers);

  [[nodiscard]] const std::vector<ChannelPair>& pairs() const { return pairs_; }
  // The reference's channels that the test image lacks.
  [[nodiscard]] const std::vector<std::string>& missing() const { return missing_; }

 private:
  void add(const std::string& name, const Channel* reference, const Channel* test);
  const float* valuesOf(const Channel* channel);

  size_t pixels_;
  std::vector<ChannelPair> pairs_;
  std::vector<std::string> missing_;
  std::list<Buffer<float>> madePlanes_;
};

}  // namespace goldlight
