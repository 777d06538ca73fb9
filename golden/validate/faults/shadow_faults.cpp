// Faults of shadow maps. Each says, from the geometry, what a pixel would see of a light.
#include <fmt/core.h>

#include <algorithm>

#include "core/parallel.h"
#include "golden/validate/faults/fault_table.h"
#include "golden/validate/faults/sight.h"
#include "golden/validate/verdict.h"
#include "shadows/sample.h"

namespace goldlight::faults {
namespace {

// The value below which this part of the values lie.
double quantile(std::vector<double> values, double part) {
  const auto place = values.begin() + static_cast<ptrdiff_t>(part * static_cast<double>(values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

// measure(light, surface) of each bad pixel under each of the lights, where it has a value.
template <class Measure>
std::vector<double> measureBadPixels(const Trials& trials, const ShadowSuspect& suspect,
                                     const Measure& measure) {
  std::vector<double> values;
  for (const size_t light : suspect.lights) {
    for (const ShownSurface& surface : trials.badSurfaces()) {
      if (surface.draw == nullptr) continue;
      if (const std::optional<double> value = measure(light, surface)) values.push_back(*value);
    }
  }
  return values;
}

// How unevenly the bad pixels are darkened: the change in darkening between neighbours, over the darkening
// itself.
double speckle(const Trials& trials) {
  const Evidence& evidence = trials.evidence();
  size_t k = 0;
  while (k + 1 < evidence.observed.size() &&
         (evidence.observed[k].image == nullptr || evidence.observed[k].quantity < Quantity::kRadiance))
    ++k;
  if (evidence.observed[k].image == nullptr) return 1;
  const auto darkening = [&](size_t pixel) {
    return 1 - luminanceAt(evidence.observed[k].image->planes, pixel) /
                   (luminanceAt(evidence.ranges[k].center, pixel) + 1e-9F);
  };
  std::vector<double> changes{0};
  for (const size_t pixel : trials.badPixels()) {
    double change = 0;
    for (const size_t other : {pixel + 1, pixel + evidence.size().x})
      if (other < evidence.shown.size() && evidence.shown[other] == evidence.shown[pixel])
        change = std::max<double>(change, std::abs(darkening(other) - darkening(pixel)));
    if (darkening(pixel) > 0) changes.push_back(change / darkening(pixel));
  }
  return quantile(changes, 0.5);
}

// Casters count from the light on: a sun's by their height along its direction, the others' by their
// distance.
double casterNearness(const Trials& trials, size_t light, const ShownSurface& surface, const RayHit& hit) {
  const LightPath path = pathToLight(trials, light, surface);
  return trials.scene().lights[light].type == LightType::kSun
             ? glm::dot(path.origin, path.direction) + hit.distance
             : hit.distance - path.length;
}

// Each split or face has a near plane of its own.
Guess clippedByNearPlanes(const Trials& trials, size_t light) {
  const std::vector<ShadowView> views = shadowViewsOf(trials, light);
  const auto nearness = [&trials, light](const ShownSurface& surface) -> std::optional<double> {
    const std::optional<RayHit> hit = nearestCaster(trials, light, surface);
    return hit ? std::optional(casterNearness(trials, light, surface, *hit)) : std::nullopt;
  };
  std::vector<double> planes;
  for (size_t view = 0; view < views.size(); ++view) {
    const std::vector<double> values =
        measureBadPixels(trials, {{light}}, [&](size_t, const ShownSurface& surface) {
          return shadowViewOf(trials, light, views, surface) == view ? nearness(surface) : std::nullopt;
        });
    planes.push_back(values.size() < 5 ? kInfinity : quantile(values, 0.03));
  }
  return guessWithSight({{light}}, [=, &trials](size_t, const ShownSurface& surface) {
    const std::optional<double> value = nearness(surface);
    return value && *value >= planes[shadowViewOf(trials, light, views, surface)] ? Sight::kLit
                                                                                  : Sight::kUnchanged;
  });
}

Guess culledByTheCamera(const Trials& trials, const ShadowSuspect& suspect) {
  const Stage& stage = trials.evidence().stage;
  auto inView = std::make_shared<std::vector<bool>>(stage.scene.objects.size());
  for (const ViewDraw& draw : Bins(stage.list, {stage.scene.camera, stage.scene.size}).draws)
    (*inView)[stage.list.objectIndex(*draw.draw)] = true;
  Guess guess = guessWithSight(suspect, [&trials, &stage, inView](size_t light, const ShownSurface& surface) {
    const std::optional<RayHit> hit = nearestCaster(trials, light, surface);
    if (!hit || (*inView)[stage.list.objectIndex(stage.list.drawOf(hit->id))]) return Sight::kUnchanged;
    return Sight::kLit;
  });
  guess.detail = "those that the camera does not see cast nothing";
  return guess;
}

// From the least view depth to the greatest. The ends are known less well than the core.
struct DepthBand {
  dvec2 whole, core;
};

// Where the bad pixels lie, in the neighbourhood of each border between splits.
std::vector<DepthBand> bandsAtBorders(const Trials& trials, const ShadowSuspect& sun) {
  const std::vector<ShadowView> views = shadowViewsOf(trials, sun.lights[0]);
  std::vector<DepthBand> bands;
  for (size_t split = 0; split + 1 < views.size(); ++split) {
    const double border = views[split].splitEnd;
    const std::vector<double> depths =
        measureBadPixels(trials, sun, [&](size_t, const ShownSurface& surface) {
          return surface.depth > border / 1.45 && surface.depth < border * 1.45
                     ? std::optional<double>(surface.depth)
                     : std::nullopt;
        });
    if (depths.size() >= 3)
      bands.push_back({{quantile(depths, 0.01), quantile(depths, 0.99)},
                       {quantile(depths, 0.15), quantile(depths, 0.85)}});
  }
  return bands;
}

Guess withBands(const ShadowSuspect& sun, const std::vector<DepthBand>& bands, Sight inCore, Sight atEnds) {
  Guess guess = guessWithSight(sun, [=](size_t, const ShownSurface& surface) {
    const auto holds = [&](dvec2 depths) { return surface.depth >= depths.x && surface.depth <= depths.y; };
    for (const DepthBand& band : bands)
      if (holds(band.whole)) return holds(band.core) ? inCore : atEnds;
    return Sight::kUnchanged;
  });
  for (const DepthBand& band : bands)
    guess.detail += fmt::format("{}from {:.3g} to {:.3g} m deep", guess.detail.empty() ? "" : " and ",
                                band.whole.x, band.whole.y);
  return guess;
}

// The seven ways to mirror or turn a face, and its exchange with the opposite one.
constexpr int kFaceSymmetries = 8;

glm::vec3 acrossSymmetry(glm::vec3 direction, int symmetry) {
  const int axis = cubeFaceOf(direction) / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
  if (symmetry == 0) direction[axis] *= -1;
  if ((symmetry & 1) != 0) direction[u] *= -1;
  if ((symmetry & 2) != 0) direction[v] *= -1;
  if ((symmetry & 4) != 0) std::swap(direction[u], direction[v]);
  return direction;
}

using FaceSymmetries = std::array<std::optional<int>, 6>;

Guess withSymmetries(const Trials& trials, const ShadowSuspect& cubes, const FaceSymmetries& symmetries) {
  return guessWithSight(cubes, [&trials, symmetries](size_t light, ShownSurface surface) {
    const glm::vec3 center = trials.evidence().stage.lights[light].position;
    const std::optional<int> symmetry = symmetries[cubeFaceOf(surface.position - center)];
    if (!symmetry) return Sight::kUnchanged;
    surface.position = center + acrossSymmetry(surface.position - center, *symmetry);
    surface.faceNormal = glm::normalize(center - surface.position);
    return sightThroughFilter(trials, trials.rays(light), light, surface);
  });
}

// Each face takes the symmetry that fits it best, or none. Lights share their code, and so their symmetries.
Guess withFacesFlipped(const Trials& trials, const ShadowSuspect& cubes) {
  std::array<size_t, 6> badPixels{};
  for (const size_t light : cubes.lights)
    for (const ShownSurface& surface : trials.badSurfaces())
      ++badPixels[cubeFaceOf(surface.position - trials.evidence().stage.lights[light].position)];
  std::array<std::array<double, kFaceSymmetries>, 6> remainders{};
  parallelFor(size_t{6} * kFaceSymmetries, [&](size_t i) {
    const size_t face = i / kFaceSymmetries, symmetry = i % kFaceSymmetries;
    FaceSymmetries alone;
    alone[face] = static_cast<int>(symmetry);
    remainders[face][symmetry] =
        badPixels[face] < 5 ? 1 : trials.remainder(*withSymmetries(trials, cubes, alone).trials[0]);
  });
  FaceSymmetries chosen;
  std::string detail;
  for (size_t face = 0; face < chosen.size(); ++face) {
    const auto* best = std::min_element(remainders[face].begin(), remainders[face].end());
    if (*best > 0.98) continue;
    chosen[face] = static_cast<int>(best - remainders[face].begin());
    detail +=
        (detail.empty() ? "face " : " and ") + shadowViewName(trials.scene().lights[cubes.lights[0]], face);
  }
  Guess guess = withSymmetries(trials, cubes, chosen);
  guess.detail = detail;
  return guess;
}

}  // namespace

Guesses shadowMissing(const Trials& trials) {
  Guesses guesses;
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kMaybeLit))
    guesses.push_back(guessWithSight(suspect, [](size_t, const ShownSurface&) { return Sight::kLit; }));
  return guesses;
}

// Any fault that darkens would fit a shadow that is left free, so the darkening must also be uneven.
Guesses shadowAcne(const Trials& trials) {
  constexpr double kSpeckled = 0.1;
  if (speckle(trials) < kSpeckled) return {};
  Guesses guesses;
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kMaybeDark))
    guesses.push_back(guessWithSight(suspect, [](size_t, const ShownSurface&) { return Sight::kMaybeDark; }));
  return guesses;
}

// A bias toward the light loses the casters that are nearer than it. One along the normal looks from above
// the surface.
Guesses shadowDetached(const Trials& trials) {
  Guesses guesses;
  const auto gapOf = [&trials](size_t light, const ShownSurface& surface) {
    return farthestCaster(trials, light, surface);
  };
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kMaybeLit)) {
    const std::vector<double> gaps = measureBadPixels(trials, suspect, gapOf);
    if (gaps.empty()) continue;
    for (const double part : {0.5, 0.8, 0.96}) {
      const double bias = quantile(gaps, part);
      guesses.push_back(guessWithSight(suspect, [=](size_t light, const ShownSurface& surface) {
        const double gap = gapOf(light, surface).value_or(kInfinity);
        return gap < 0.4 * bias ? Sight::kLit : gap < 1.3 * bias ? Sight::kMaybeLit : Sight::kUnchanged;
      }));
      guesses.back().detail = fmt::format("casters within about {:.2g} m are lost", bias);
    }
  }
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kFree)) {
    for (const float lift : {0.05F, 0.1F, 0.15F, 0.2F, 0.3F, 0.4F, 0.5F, 0.7F, 1.0F}) {
      guesses.push_back(guessWithSight(suspect, [&trials, lift](size_t light, ShownSurface surface) {
        surface.position += pathToLight(trials, light, surface).normal * lift;
        return sightThroughFilter(trials, trials.rays(light), light, surface, 0.15F * lift);
      }));
      guesses.back().detail = fmt::format("lookups are about {} m above the surface", lift);
    }
  }
  return guesses;
}

Guesses cascadeGap(const Trials& trials) {
  Guesses guesses;
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kFree)) {
    if (suspect.lights.size() > 1 || trials.scene().lights[suspect.lights[0]].type != LightType::kSun)
      continue;
    const std::vector<DepthBand> bands = bandsAtBorders(trials, suspect);
    guesses.push_back(withBands(suspect, bands, Sight::kLit, Sight::kMaybeLit));
    guesses.push_back(withBands(suspect, bands, Sight::kDark, Sight::kMaybeDark));
  }
  return guesses;
}

Guesses casterClipped(const Trials& trials) {
  Guesses guesses;
  for (const ShadowSuspect& suspect : shadowSuspects(trials, Sight::kMaybeLit)) {
    guesses.push_back(culledByTheCamera(trials, suspect));
    if (suspect.lights.size() == 1) guesses.push_back(clippedByNearPlanes(trials, suspect.lights[0]));
  }
  return guesses;
}

Guesses cubeFaceFlipped(const Trials& trials) {
  const std::vector<Light>& lights = trials.scene().lights;
  Guesses guesses;
  for (ShadowSuspect suspect : shadowSuspects(trials, Sight::kFree)) {
    std::erase_if(suspect.lights, [&](size_t light) {
      return lights[light].type == LightType::kSun || shadowViewCount(lights[light]) != 6;
    });
    if (!suspect.lights.empty()) guesses.push_back(withFacesFlipped(trials, suspect));
  }
  return guesses;
}

Guesses cutoutCastsSolid(const Trials& trials) {
  const std::vector<Material>& materials = trials.scene().materials;
  if (std::none_of(materials.begin(), materials.end(),
                   [](const Material& m) { return m.alphaMode == AlphaMode::kMask; }))
    return {};
  const std::vector<ShadowSuspect> suspects = shadowSuspects(trials, Sight::kMaybeDark);
  if (suspects.empty()) return {};
  const auto solid = std::make_shared<SolidCasters>(trials);
  Guesses guesses;
  for (const ShadowSuspect& suspect : suspects) {
    guesses.push_back(guessWithSight(suspect, [&trials, solid](size_t light, const ShownSurface& surface) {
      const Sight sight = sightThroughFilter(trials, solid->rays, light, surface);
      return sight == Sight::kLit ? Sight::kUnchanged : sight == Sight::kFree ? Sight::kMaybeDark : sight;
    }));
  }
  return guesses;
}

}  // namespace goldlight::faults
