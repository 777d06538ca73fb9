#include "lighting/layer_plan.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/io/text.h"
#include "lighting/accumulator.h"

namespace goldlight {
namespace {

struct LayerKind {
  std::string name;
  LayerSource source;
  std::vector<std::string> components;
  ChannelType type = ChannelType::kFloat;
  int firstComponent = 0;
};

std::vector<LayerKind> layerKinds(const Scene& scene) {
  const std::vector<std::string> rgb{"R", "G", "B"}, xyz{"X", "Y", "Z"}, grey{"Y"};
  std::vector<LayerKind> kinds{{"depth", LayerSource::kDepth, {"Z"}, ChannelType::kFullFloat},
                               {"position", LayerSource::kPosition, xyz, ChannelType::kFullFloat},
                               {"normal", LayerSource::kNormal, xyz},
                               {"base_color", LayerSource::kBaseColor, rgb},
                               {"emissive", LayerSource::kEmissive, rgb},
                               {"material", LayerSource::kMaterial, {"roughness", "metallic", "occlusion"}},
                               {"id", LayerSource::kId, {"object", "triangle"}, ChannelType::kUint},
                               {"diffuse", LayerSource::kDiffuse, rgb},
                               {"specular", LayerSource::kSpecular, rgb},
                               {"overflow", LayerSource::kOverflow, grey}};
  for (const SumLayer& sum : makeAccumulator(scene)->layers())
    kinds.push_back({std::string(sum.name), LayerSource::kSum, sum.count == 1 ? grey : rgb,
                     ChannelType::kFloat, sum.first});
  kinds.push_back({"shadow", LayerSource::kShadow});
  kinds.push_back({"split", LayerSource::kSplit});
  kinds.push_back({"lights", LayerSource::kLight, rgb});
  return kinds;
}

bool hasLayer(const Light& light, LayerSource source) {
  if (source == LayerSource::kLight) return true;
  if (!light.shadow) return false;
  return source == LayerSource::kShadow ||
         (light.type == LightType::kSun && light.shadow->method == ShadowMethod::kMap);
}

// The names asked for, and which of them have been met.
class Wishes {
 public:
  explicit Wishes(std::span<const std::string> names) {
    for (const std::string& name : names) {
      const size_t dot = std::min(name.find('.'), name.size());
      const std::string kind = lowerCase(name.substr(0, dot));
      asked_.insert((kind == "lights" && dot < name.size() ? "light" : kind) + name.substr(dot));
    }
    unmet_ = asked_;
  }

  bool take(const std::string& name) {
    unmet_.erase(name);
    return asked_.contains(name);
  }
  [[nodiscard]] const std::set<std::string>& unmet() const { return unmet_; }

 private:
  std::set<std::string> asked_, unmet_;
};

[[noreturn]] void refuseLayer(const Scene& scene, const std::string& name, std::span<const LayerKind> kinds) {
  constexpr size_t kMostNames = 12;
  std::vector<std::string> names;
  for (const LayerKind& kind : kinds) {
    const std::string prefix = kind.source == LayerSource::kLight ? "light." : kind.name + ".";
    if (kind.source < LayerSource::kShadow || !name.starts_with(prefix)) continue;
    for (const Light& light : scene.lights)
      if (hasLayer(light, kind.source) && names.size() < kMostNames) names.push_back(prefix + light.name);
    throw Error(fmt::format("layers: the scene has no layer '{}'; of that kind it has {}", name,
                            names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
  }
  for (const LayerKind& kind : kinds) names.push_back(kind.name);
  throw Error(
      fmt::format("layers: the scene has no layer '{}'; expected all, {}", name, fmt::join(names, ", ")));
}

}  // namespace

std::vector<LayerChannel> planLayers(const Scene& scene, std::span<const std::string> names) {
  std::vector<LayerChannel> channels;
  if (names.empty()) return channels;
  Wishes wishes(names);
  const bool all = wishes.take("all");
  const std::vector<LayerKind> kinds = layerKinds(scene);
  for (const LayerKind& kind : kinds) {
    const auto add = [&](const std::string& layer, size_t light) {
      if (kind.components.empty()) channels.push_back({layer, kind.source, 0, light});
      for (size_t i = 0; i < kind.components.size(); ++i)
        channels.push_back({layer + "." + kind.components[i], kind.source,
                            kind.firstComponent + static_cast<int>(i), light, kind.type});
    };
    const bool whole = wishes.take(kind.name) || (all && kind.source != LayerSource::kLight);
    if (kind.source < LayerSource::kShadow) {
      if (whole) add(kind.name, 0);
      continue;
    }
    for (size_t light = 0; light < scene.lights.size(); ++light) {
      const std::string layer =
          (kind.source == LayerSource::kLight ? "light" : kind.name) + "." + scene.lights[light].name;
      if (hasLayer(scene.lights[light], kind.source) && (wishes.take(layer) || whole)) add(layer, light);
    }
  }
  if (!wishes.unmet().empty()) refuseLayer(scene, *wishes.unmet().begin(), kinds);
  return channels;
}

}  // namespace goldlight
