#include "golden/compare/channel_pairs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "core/error.h"
#include "core/io/text.h"

namespace goldlight {
namespace {

const Channel* channelOrGrey(const Image& image, const std::string& name) {
  const Channel* channel = image.find(name);
  return channel == nullptr && ChannelPair{name}.isColor() ? image.find("Y") : channel;
}

bool isInLayer(const std::string& channel, const std::string& layer) {
  const std::string word = lowerCase(layer);
  if (word == "all" || (word == "lights" && channel.starts_with("light."))) return true;
  if (word == "radiance" || word == "rgb" || word == "rgba") return layerOf(channel).empty();
  return channel == layer || channel.starts_with(layer + ".") || channel.starts_with(word + ".");
}

// The reference's channels, with grey and alpha spelt out where the test image has more.
std::vector<std::string> namesToCompare(const Image& reference, const Image& test) {
  std::vector<std::string> names;
  for (const Channel& channel : reference.channels) {
    if (channel.name == "Y" && reference.find("R") == nullptr && test.find("R") != nullptr) {
      names.insert(names.end(), {"R", "G", "B"});
    } else {
      names.push_back(channel.name);
    }
  }
  if (reference.find("A") == nullptr && test.find("A") != nullptr) names.emplace_back("A");
  return names;
}

void keepLayers(std::vector<std::string>& names, const std::vector<std::string>& layers) {
  for (const std::string& layer : layers) {
    if (std::any_of(names.begin(), names.end(), [&](const auto& name) { return isInLayer(name, layer); }))
      continue;
    std::set<std::string> present;
    for (const std::string& name : names) present.insert(layerOf(name).empty() ? "radiance" : layerOf(name));
    throw Error(
        fmt::format("layers: the reference has no layer '{}'; it has {}", layer, fmt::join(present, ", ")));
  }
  std::erase_if(names, [&](const std::string& name) {
    return std::none_of(layers.begin(), layers.end(),
                        [&](const auto& layer) { return isInLayer(name, layer); });
  });
}

}  // namespace

std::string layerOf(const std::string& channel) {
  if (channel == "A" || ChannelPair{channel}.isColor()) return "";
  const size_t dot = channel.rfind('.');
  return dot != std::string::npos && dot + 2 == channel.size() ? channel.substr(0, dot) : channel;
}

std::optional<ColorPlanes> colorPlanesOf(const Image& image) {
  const Channel *r = channelOrGrey(image, "R"), *g = channelOrGrey(image, "G"),
                *b = channelOrGrey(image, "B");
  if (r == nullptr || g == nullptr || b == nullptr) return std::nullopt;
  return ColorPlanes{r->values.data(), g->values.data(), b->values.data()};
}

ChannelPairs::ChannelPairs(const Image& reference, const Image& test, const std::vector<std::string>& layers)
    : pixels_(reference.pixelCount()) {
  std::vector<std::string> names = namesToCompare(reference, test);
  if (!layers.empty()) keepLayers(names, layers);
  for (const std::string& name : names) {
    const Channel* answer = channelOrGrey(test, name);
    if (answer == nullptr && name != "A") {
      missing_.push_back(name);
    } else {
      add(name, channelOrGrey(reference, name), answer);
    }
  }
}

void ChannelPairs::add(const std::string& name, const Channel* reference, const Channel* test) {
  pairs_.push_back({name, valuesOf(reference), valuesOf(test)});
  if (reference == nullptr || test == nullptr) return;
  if (reference->type != ChannelType::kUint || test->type != ChannelType::kUint) return;
  // Above 2^24, ids that differ can round to one float.
  Buffer<float>& ids = madePlanes_.back();
  for (size_t i = 0; i < pixels_; ++i) {
    const bool differ =
        std::bit_cast<uint32_t>(reference->values[i]) != std::bit_cast<uint32_t>(test->values[i]);
    if (differ && ids[i] == pairs_.back().reference[i]) ids[i] = std::nextafter(ids[i], 0.0F);
  }
}

const float* ChannelPairs::valuesOf(const Channel* channel) {
  if (channel == nullptr) return madePlanes_.emplace_back(pixels_, 1.0F).data();
  if (channel->type != ChannelType::kUint) return channel->values.data();
  Buffer<float>& ids = madePlanes_.emplace_back(pixels_);
  for (size_t i = 0; i < pixels_; ++i)
    ids[i] = static_cast<float>(std::bit_cast<uint32_t>(channel->values[i]));
  return ids.data();
}

}  // namespace goldlight
