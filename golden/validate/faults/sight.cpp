#include "golden/validate/faults/sight.h"

#include <algorithm>

#include "shadows/sample.h"

namespace goldlight {
namespace {

void applySight(Sight sight, float& low, float& center, float& high) {
  if (sight == Sight::kLit || sight == Sight::kDark) low = center = high = sight == Sight::kLit ? 1 : 0;
  if (sight == Sight::kMaybeLit || sight == Sight::kFree) high = 1;
  if (sight == Sight::kMaybeDark || sight == Sight::kFree) low = 0;
  if (sight >= Sight::kMaybeLit) center = (low + high) / 2;
}

Scene withSolidCutOutsAlone(Scene scene) {
  for (Object& object : scene.objects)
    std::erase_if(object.parts, [&](const Part& part) {
      return scene.materials[part.material].alphaMode != AlphaMode::kMask;
    });
  for (Material& material : scene.materials) material = {};
  return scene;
}

std::vector<ShadowSuspect> findShadowSuspects(const Trials& trials, Sight loosened) {
  constexpr double kPromising = 0.65;
  const std::vector<Light>& lights = trials.scene().lights;
  const auto explains = [&](const ShadowSuspect& suspect) {
    return trials.explains(
        guessWithSight(suspect, [loosened](size_t, const ShownSurface&) { return loosened; }));
  };
  ShadowSuspect all;
  for (size_t light = 0; light < lights.size(); ++light)
    if (lights[light].shadow) all.lights.push_back(light);
  const double byAll = all.lights.empty() ? 0 : explains(all);
  if (byAll < kPromising) return {};

  std::vector<std::pair<double, size_t>> singles;
  for (const size_t light : trials.suspectLights())
    if (lights[light].shadow) singles.emplace_back(explains({{light}}), light);
  std::sort(singles.rbegin(), singles.rend());
  std::vector<ShadowSuspect> suspects;
  for (const auto& [explained, light] : singles)
    if (explained >= std::max(kPromising, singles[0].first - 0.1) && suspects.size() < 3)
      suspects.push_back({{light}});
  if (all.lights.size() > 1 && (singles.empty() || byAll > singles[0].first + 0.02)) suspects.push_back(all);
  return suspects;
}

}  // namespace

std::vector<ShadowSuspect> shadowSuspects(const Trials& trials, Sight loosened) {
  return trials.remembered<std::vector<ShadowSuspect>>(static_cast<int>(loosened),
                                                       [&] { return findShadowSuspects(trials, loosened); });
}

Guess guessWithSight(const ShadowSuspect& suspect,
                     std::function<Sight(size_t, const ShownSurface&)> sightOf) {
  const auto edit = [lights = suspect.lights, sightOf = std::move(sightOf)](
                        const SampleTile& samples, const GBufferTile& tile, size_t light, Ranged<Plane>& s) {
    if (!std::binary_search(lights.begin(), lights.end(), light)) return;
    for (int i = 0; i < kTilePixels; ++i) {
      if (samples.ids[i] == kNoTriangle) continue;
      const ShownSurface surface{samples.ids[i], nullptr, valueAt(tile.position, i),
                                 valueAt(tile.faceNormal, i), tile.depth[i]};
      applySight(sightOf(light, surface), s.low[i], s.center[i], s.high[i]);
    }
  };
  return {.trials = {trialOf({.edits = [edit](const Stage&) { return Edits{.shadow = edit}; }})},
          .light = suspect.lights.size() == 1 ? std::optional(suspect.lights[0]) : std::nullopt,
          .wholeImage = true};
}

std::vector<ShadowView> shadowViewsOf(const Trials& trials, size_t light) {
  return fitShadowViews(trials.scene(), trials.scene().lights[light],
                        trials.evidence().stage.list.tree.bounds());
}

size_t shadowViewOf(const Trials& trials, size_t light, std::span<const ShadowView> views,
                    const ShownSurface& surface) {
  const PlacedLight& placed = trials.evidence().stage.lights[light];
  if (placed.type != LightType::kSun)
    return views.size() == 1 ? 0 : cubeFaceOf(surface.position - placed.position);
  return std::count_if(views.begin(), views.end() - 1,
                       [&](const ShadowView& view) { return surface.depth > view.splitEnd; });
}

LightPath pathToLight(const Trials& trials, size_t light, const ShownSurface& surface) {
  const Stage& stage = trials.evidence().stage;
  const PlacedLight& placed = stage.lights[light];
  const Shadow& shadow = *placed.source->shadow;
  const bool sun = placed.type == LightType::kSun;
  const float distance = sun ? static_cast<float>(2.1 * glm::length(stage.list.tree.bounds().halfSize()))
                             : glm::distance(placed.position, surface.position);
  const glm::vec3 direction = sun ? placed.backward : (placed.position - surface.position) / distance;
  const glm::vec3 normal =
      glm::dot(surface.faceNormal, direction) < 0 ? -surface.faceNormal : surface.faceNormal;
  // Roughly: a split is about four times as wide as its pixels are deep.
  const float texel =
      (sun ? 4 * std::max(std::abs(surface.depth), 2.0F) : 2 * distance) / static_cast<float>(shadow.size);
  return {surface.position + normal * texel, direction,
          distance - static_cast<float>(sun ? 0 : shadow.near + texel), normal, texel};
}

std::optional<RayHit> nearestCaster(const Trials& trials, size_t light, const ShownSurface& surface) {
  const LightPath path = pathToLight(trials, light, surface);
  if (!(path.length > 0)) return {};
  return trials.rays(light).firstHit(path.origin, path.direction, path.length);
}

std::optional<double> farthestCaster(const Trials& trials, size_t light, const ShownSurface& surface) {
  const LightPath path = pathToLight(trials, light, surface);
  if (!(path.length > 0)) return {};
  const std::optional<RayHit> hit =
      trials.rays(light).firstHit(path.origin + path.direction * path.length, -path.direction, path.length);
  return hit ? std::optional(path.length - hit->distance) : std::nullopt;
}

Sight sightThroughFilter(const Trials& trials, const RayScene& rays, size_t light,
                         const ShownSurface& surface, float wider) {
  const LightPath path = pathToLight(trials, light, surface);
  if (!(path.length > 0)) return Sight::kUnchanged;
  const float reach =
      path.texel * static_cast<float>(filterReach(*trials.scene().lights[light].shadow) + 1) + wider;
  const glm::mat3 across(lookRotation(path.direction, {0.37, 0.93, 0}));
  const bool sun = trials.scene().lights[light].type == LightType::kSun;
  RayPacket packet;
  constexpr std::array<glm::vec2, 7> kTaps{
      {{0, 0}, {1, 0}, {0.5, 0.87}, {-0.5, 0.87}, {-1, 0}, {-0.5, -0.87}, {0.5, -0.87}}};
  for (size_t tap = 0; tap < kTaps.size(); ++tap) {
    // Each ray starts above the surface's plane, and a bias toward the light.
    const glm::vec3 aside = across * glm::vec3(kTaps[tap] * reach, 0);
    const float rise = std::max(-glm::dot(aside, path.normal), 0.0F) /
                           std::max(glm::dot(path.direction, path.normal), 0.1F) +
                       path.texel;
    const glm::vec3 start = aside + path.direction * rise;
    packet.set(static_cast<int>(tap), path.origin + start,
               path.direction * path.length - (sun ? glm::vec3(0) : start), 1);
  }
  const uint32_t occluded = rays.occluded(packet);
  return occluded == 0 ? Sight::kLit : occluded == packet.active ? Sight::kDark : Sight::kFree;
}

SolidCasters::SolidCasters(const Trials& trials)
    : scene(withSolidCutOutsAlone(trials.scene())),
      list(scene, meshes, trials.evidence().stage.list.origin),
      rays(list) {}

}  // namespace goldlight
