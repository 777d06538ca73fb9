// From the layers that a user names to the channels of an image.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/image/image.h"
#include "core/scene/scene.h"

namespace goldlight {

enum class LayerSource {
  kDepth,
  kPosition,
  kNormal,
  kBaseColor,
  kEmissive,
  kMaterial,
  kId,
  kDiffuse,
  kSpecular,
  kOverflow,
  kSum,
  kShadow,
  kSplit,
  kLight,
};

struct LayerChannel {
  std::string name;
  LayerSource source;
  int component = 0;  // of the layer; for kSum, the plane of the sums
  size_t light = 0;   // for the last three sources
  ChannelType type = ChannelType::kFloat;
};

// In one order, whatever that of the names, and without R, G and B. Throws Error for a name that the scene
// has no layer of.
[[nodiscard]] std::vector<LayerChannel> planLayers(const Scene& scene, std::span<const std::string> names);

}  // namespace goldlight
