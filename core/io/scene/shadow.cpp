#include <fmt/core.h>

#include "core/io/image_file.h"
#include "core/io/scene/lights.h"
#include "core/io/scene/profile.h"
#include "core/io/scene/settings.h"

namespace goldlight {
namespace {

constexpr int kMaxSplits = 8;
constexpr int kLeastMapSize = 16;
constexpr Range kBiases{0, 1000};

std::vector<double> readSplitDistances(const Field& list) {
  std::vector<double> distances;
  for (const Field& item : list.items()) {
    const double distance = item.number(kPositive);
    if (!distances.empty() && distance <= distances.back())
      throw item.expected("a distance above the one before");
    distances.push_back(distance);
  }
  if (distances.empty() || distances.size() > kMaxSplits) throw list.expected("1 to 8 distances");
  return distances;
}

// Makes `splits`, `distance` and the list agree. Of two that clash, the one laid over the other wins.
void applySplitDistances(const Field& field, Shadow& shadow) {
  std::vector<double>& distances = shadow.splitDistances;
  if (field.find("splits")) {
    if (std::cmp_less_equal(shadow.splits, distances.size())) {
      distances.resize(shadow.splits);
    } else if (!field.overrides("split_distances", "splits")) {
      throw field.required("splits").expected(
          fmt::format("at most the {} that split_distances lists", distances.size()));
    }
  }
  if (field.overrides("distance", "split_distances")) {
    distances.back() = shadow.distance;
    std::erase_if(distances, [&](double distance) { return distance >= shadow.distance; });
    distances.push_back(shadow.distance);
  } else if (!field.overrides("split_distances", "distance") && field.find("distance") &&
             shadow.distance != distances.back()) {
    throw field.required("distance")
        .error(fmt::format("split_distances already ends shadows at {}", distances.back()));
  }
  shadow.splits = static_cast<int>(distances.size());
  shadow.distance = distances.back();
}

void readSunShadow(const Field& field, bool skyx, Shadow& shadow) {
  refuseKeys(field, {"update", "near", "far"}, "this is for a point or spot light",
             "a sun's shadow ends at its `distance`");
  field.read("splits", shadow.splits, skyx ? 3 : 1, skyx ? 4 : kMaxSplits);
  field.read("lambda", shadow.lambda, kZeroToOne);
  field.read("distance", shadow.distance, kPositive);
  field.read("blend", shadow.blend, kZeroToOne);
  const std::string_view spacing = field.oneOf({"lambda", "split_distances"});
  if (spacing == "lambda") shadow.splitDistances.clear();
  if (spacing == "split_distances") shadow.splitDistances = readSplitDistances(field.required(spacing));
  if (!shadow.splitDistances.empty()) applySplitDistances(field, shadow);
}

void readLocalShadow(const Field& field, Shadow& shadow) {
  refuseKeys(field, {"splits", "lambda", "split_distances", "distance", "blend"}, "this is for a sun",
             "a point or spot light's shadow ends at its `far`");
  field.read("update", shadow.update);
  field.read("near", shadow.near, kPositive);
  field.read("far", shadow.far, {.low = shadow.near, .aboveLow = true});
}

}  // namespace

std::optional<Shadow> readShadow(const Field& field, const Scene& scene, LightType type) {
  if (!field.isMap() && !field.boolean()) return std::nullopt;
  const Field settings = field.isMap() ? field : parseYaml("{}", field.place());
  settings.allowKeys({"method", "size", "filter", "intensity", "floor", "normal_bias", "depth_bias", "splits",
                      "lambda", "split_distances", "distance", "blend", "update", "near", "far"});
  Shadow shadow = defaultShadow(scene, type);
  settings.read("method", shadow.method);
  settings.read("size", shadow.size, kLeastMapSize, kMaxImageSide);
  if (const auto filter = settings.find("filter")) shadow.filter = readShadowFilter(*filter);
  settings.read("intensity", shadow.intensity, kZeroToOne);
  settings.read("floor", shadow.floor, kZeroToOne);
  settings.read("normal_bias", shadow.normalBias, kBiases);
  settings.read("depth_bias", shadow.depthBias, kBiases);
  if (type == LightType::kSun) {
    readSunShadow(settings, isSkyx(scene), shadow);
  } else {
    readLocalShadow(settings, shadow);
  }
  return shadow;
}

}  // namespace goldlight
