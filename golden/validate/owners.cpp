#include "golden/validate/owners.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "golden/validate/faults/sight.h"

namespace goldlight {
namespace {

// "wall (80%), floor (15%)", by what nameOf(surface) calls each bad pixel.
template <class NameOf>
std::string sharesOf(const Trials& trials, const NameOf& nameOf) {
  constexpr size_t kMostNames = 4;
  std::map<std::string, size_t> counts;
  for (const ShownSurface& surface : trials.badSurfaces()) ++counts[nameOf(surface)];
  std::vector<std::pair<std::string, size_t>> ranked(counts.begin(), counts.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  std::vector<std::string> parts;
  for (const auto& [name, count] : ranked) {
    const size_t percent = 100 * count / trials.badSurfaces().size();
    if (parts.empty() || (parts.size() < kMostNames && percent >= 3))
      parts.push_back(fmt::format("{} ({}%)", name, percent));
  }
  return fmt::format("{}{}", fmt::join(parts, ", "), parts.size() < ranked.size() ? " and others" : "");
}

}  // namespace

std::vector<std::string> describeOwners(const Trials& trials, std::optional<size_t> light) {
  const Scene& scene = trials.scene();
  std::vector<std::string> lines{"the bad pixels lie on " + sharesOf(trials, [](const ShownSurface& surface) {
                                   return surface.draw != nullptr ? surface.draw->object->name
                                                                  : "the background";
                                 })};
  if (!light) {
    constexpr size_t kMostLights = 4;
    std::vector<std::string> names;
    for (const size_t suspect : trials.suspectLights())
      if (names.size() < kMostLights) names.push_back(scene.lights[suspect].name);
    if (!names.empty())
      lines.push_back(fmt::format("the lights that are strongest there: {}", fmt::join(names, ", ")));
  } else if (scene.lights[*light].shadow && shadowViewCount(scene.lights[*light]) > 1) {
    const std::vector<ShadowView> views = shadowViewsOf(trials, *light);
    lines.push_back(fmt::format("in the maps of {} they fall in {}", scene.lights[*light].name,
                                sharesOf(trials, [&](const ShownSurface& surface) {
                                  return shadowViewName(scene.lights[*light],
                                                        shadowViewOf(trials, *light, views, surface));
                                })));
  }
  return lines;
}

}  // namespace goldlight
