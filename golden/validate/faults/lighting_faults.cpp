// Faults of the lighting pass.
#include <fmt/ranges.h>

#include <algorithm>
#include <numbers>

#include "golden/validate/faults/fault_table.h"

namespace goldlight::faults {
namespace {

using LightTest = std::function<bool(size_t light)>;

// A guess for all the lights that `applies` to and, if they are several, one for each suspect among them.
Guesses forAllAndEach(const Trials& trials, bool (*applies)(const Light&),
                      const std::function<Change(const LightTest&)>& changeFor) {
  const std::vector<Light>& lights = trials.scene().lights;
  const auto count = std::count_if(lights.begin(), lights.end(), applies);
  Guesses guesses;
  if (count > 1)
    guesses.push_back(
        guessOf(changeFor([&lights, applies](size_t light) { return applies(lights[light]); })));
  for (const size_t suspect : trials.suspectLights()) {
    if (applies(lights[suspect]))
      guesses.push_back({.trials = {trialOf(changeFor([suspect](size_t light) { return light == suspect; }))},
                         .light = suspect});
  }
  return guesses;
}

Change withLights(const LightTest& chosen, const std::function<void(Light&, size_t)>& edit) {
  return {.scene = [=](Scene& scene) {
    for (size_t light = 0; light < scene.lights.size(); ++light)
      if (chosen(light)) edit(scene.lights[light], light);
  }};
}

Change withoutLights(const LightTest& chosen) {
  return withLights(chosen, [](Light& light, size_t) { light.color = dvec3(0); });
}

// Multiplies a light's diffuse and specular terms by factorsAt(tile, light, lane).
Change withTermsScaled(const LightTest& chosen,
                       glm::vec2 (*factorsAt)(const GBufferTile&, const PlacedLight&, int)) {
  return {.edits = [=](const Stage& stage) {
    return Edits{.shade = [=, &stage](const SurfaceRange&, const GBufferTile& tile, const PlacedLight& light,
                                      Incidence incidence, LightTerms& terms) {
      const bool added = stage.accumulator->shade(tile, light, incidence, terms);
      if (!added || !chosen(light.source - stage.scene.lights.data())) return added;
      for (int i = 0; i < kTilePixels; ++i) {
        const glm::vec2 factors = factorsAt(tile, light, i);
        for (int plane = 0; plane < 6; ++plane) terms[plane / 3][plane % 3][i] *= factors[plane / 3];
      }
      return true;
    }};
  }};
}

// Lights a changed copy of the G-buffer, whose own values and bounds stay as they are.
ShadeFunction shadingWith(const Stage& stage, std::function<void(const SurfaceRange&, GBufferTile&)> edit) {
  return [&stage, edit = std::move(edit)](const SurfaceRange& surface, const GBufferTile& tile,
                                          const PlacedLight& light, Incidence incidence, LightTerms& terms) {
    GBufferTile changed = tile;
    edit(surface, changed);
    return stage.accumulator->shade(changed, light, incidence, terms);
  };
}

// Engines clamp n·v where we take its size, so a surface that faces away from the vector proves nothing.
Guess withViewVector(glm::vec3 toEye) {
  const auto setVector = [=](const SurfaceView&, const SampleTile&, GBufferTile& tile) {
    for (int c = 0; c < 3; ++c) tile.toEye[c].fill(toEye[c]);
  };
  Guess guess = guessOf({.edits = [=](const Stage&) { return Edits{.surface = setVector}; }});
  guess.testifies = [=](const ShownSurface& surface) { return glm::dot(surface.normal, toEye) > 0.05F; };
  return guess;
}

// Shaders take n·h for a cosine, so a short normal acts on a highlight as a unit one that is farther from h.
bool shadeWithShortNormals(const Accumulator& accumulator, const SurfaceRange& surface,
                           const GBufferTile& tile, const PlacedLight& light, Incidence incidence,
                           LightTerms& terms) {
  if (!accumulator.shade(tile, light, incidence, terms)) return false;
  GBufferTile tilted = tile;
  for (int i = 0; i < kTilePixels; ++i) {
    const glm::vec3 n = valueAt(tile.normal, i);
    const glm::vec3 l = light.type == LightType::kSun
                            ? light.backward
                            : glm::normalize(light.position - glm::vec3(valueAt(tile.position, i)));
    const glm::vec3 h = glm::normalize(l + glm::vec3(valueAt(tile.toEye, i)));
    const glm::vec3 aside = n - h * glm::dot(n, h) + glm::cross(h, l) * 1e-5F;
    const float cosine = std::min(surface.normalLength[i] * glm::dot(n, h), 1.0F);
    const glm::vec3 moved = h * cosine + glm::normalize(aside) * std::sqrt(1 - cosine * cosine);
    for (int c = 0; c < 3 && std::isfinite(moved.x); ++c) tilted.normal[c][i] = moved[c];
  }
  LightTerms highlights;
  accumulator.shade(tilted, light, incidence, highlights);
  terms[1] = highlights[1];
  for (Plane& plane : terms[0])
    for (int i = 0; i < kTilePixels; ++i) plane[i] *= surface.normalLength[i];
  return true;
}

ShadeFunction shortAsCosines(const Stage& stage) {
  return std::bind_front(shadeWithShortNormals, std::cref(*stage.accumulator));
}

ShadeFunction shortInOurFormulas(const Stage& stage) {
  return shadingWith(stage, [](const SurfaceRange& surface, GBufferTile& tile) {
    for (Plane& plane : tile.normal)
      for (int i = 0; i < kTilePixels; ++i) plane[i] *= surface.normalLength[i];
  });
}

ShadeFunction unitAgain(const Stage& /*stage*/) { return {}; }

std::string timesTooBright(const std::string& subject, double gain) {
  return gain > 1 ? fmt::format("{} {:.3g} times too bright", subject, gain)
                  : fmt::format("{} {:.2g} times as bright as in the scene", subject, gain);
}

Guess withGains(const std::vector<Gain>& gains, std::string detail) {
  Change change = withLights([](size_t) { return true; },
                             [gains](Light& light, size_t index) {
                               for (const Gain& gain : gains)
                                 light.color *= !gain.light || *gain.light == index ? gain.value : 1;
                             });
  return {.trials = {trialOf(std::move(change))},
          .light = gains[0].light,
          .detail = std::move(detail),
          .wholeImage = true};
}

constexpr double kLeastGain = 0.08;  // below this, a light is missing

// The lights whose fitted gain is surely not 1, most surely first.
std::vector<Gain> wrongGains(const Trials& trials) {
  std::vector<Gain> gains = trials.gains(false);
  const auto certainty = [](const Gain& gain) { return std::abs(gain.value - 1) / (gain.doubt + 0.02); };
  std::erase_if(gains, [&](const Gain& gain) { return !gain.light || certainty(gain) < 1; });
  std::stable_sort(gains.begin(), gains.end(),
                   [&](const Gain& a, const Gain& b) { return certainty(a) > certainty(b); });
  return gains;
}

}  // namespace

Guesses normalNotNormalized(const Trials& trials) {
  const std::span<const ShownSurface> bad = trials.badSurfaces();
  const size_t curved = std::count_if(bad.begin(), bad.end(), [](const ShownSurface& s) {
    return s.draw != nullptr && s.normalLength < 0.99999F;
  });
  if (!trials.evidence().stage.accumulator->linear() || 2 * curved < bad.size()) return {};
  Guesses guesses;
  for (const bool underMaps : {true, false}) {
    const auto shorten = [underMaps](const SurfaceView& view, const SampleTile& samples,
                                     SurfaceRange& range) {
      SurfaceDetails details;
      measureDetails(view, samples.patch(), details);
      range.normalLength = details.normalLength;
      DrawCursor draws(*view.list);
      for (int i = 0; i < kTilePixels && !underMaps; ++i)
        if (samples.ids[i] != kNoTriangle && draws.at(samples.ids[i]).material->normal)
          range.normalLength[i] = 1;
    };
    // The highlight depends on how the shader writes its distribution. It may also normalise what it reads.
    for (const auto shadingOf : {shortInOurFormulas, shortAsCosines, unitAgain})
      guesses.push_back(guessOf({.edits = [=](const Stage& stage) {
        return Edits{.surfaceRange = std::bind_front(shorten, std::cref(stage.view)),
                     .shade = shadingOf(stage)};
      }}));
  }
  return guesses;
}

Guesses missingPi(const Trials& trials) {
  if (!trials.evidence().stage.accumulator->linear() || trials.shareTooBright() < 0.5) return {};
  return forAllAndEach(
      trials, [](const Light&) { return true; },
      [](const LightTest& chosen) {
        return withTermsScaled(chosen, [](const GBufferTile& tile, const PlacedLight&, int i) {
          return glm::vec2(
              static_cast<int>(tile.model[i]) == modelCode(ShadingModel::kPbr) ? std::numbers::pi : 1, 1);
        });
      });
}

Guesses roughnessNotSquared(const Trials& /*trials*/) {
  return {guessOf({.edits = [](const Stage& stage) {
    const auto least = static_cast<float>(stage.scene.conventions.minRoughness);
    return Edits{.shade = shadingWith(stage, [least](const SurfaceRange&, GBufferTile& tile) {
                   for (float& roughness : tile.roughness) roughness = std::sqrt(std::max(roughness, least));
                 })};
  }})};
}

Guesses viewVector(const Trials& trials) {
  const Camera& camera = trials.scene().camera;
  return {withViewVector(-camera.forward()), withViewVector({0, 0, 1}),
          withViewVector(glm::normalize(camera.position() + 1e-30))};
}

Guesses volumeClipped(const Trials& trials) {
  const Scene& scene = trials.scene();
  Guesses guesses;
  // A spot's volume may be its sphere or its cone.
  for (const bool cones : {false, true}) {
    const auto holdsCamera = [&scene, cones](size_t index) {
      const Light& light = scene.lights[index];
      const dvec3 toCamera = scene.camera.position() - light.position;
      const bool inCone = glm::dot(toCamera, light.direction()) >=
                          glm::length(toCamera) * std::cos(glm::radians(light.outerAngle));
      return light.type != LightType::kSun && glm::length(toCamera) < light.range &&
             (!cones || light.type == LightType::kPoint || inCone);
    };
    std::vector<size_t> lost;
    for (size_t light = 0; light < scene.lights.size(); ++light)
      if (holdsCamera(light)) lost.push_back(light);
    // A light without a range has no volume to be inside of, unless the engine gives every light one.
    const auto bounded = [&](size_t light) { return std::isfinite(scene.lights[light].range); };
    if (lost.empty() || (lost.size() == 1 && !bounded(lost[0]))) continue;
    guesses.push_back({.trials = {trialOf(withoutLights(holdsCamera))},
                       .light = lost.size() == 1 ? std::optional(lost[0]) : std::nullopt,
                       .wholeImage = true});
  }
  return guesses;
}

Guesses lightMissing(const Trials& trials) {
  if (trials.shareTooBright() > 0.5) return {};
  std::vector<size_t> suspects(trials.suspectLights().begin(), trials.suspectLights().end());
  std::vector<Gain> lost = wrongGains(trials);
  std::erase_if(lost, [](const Gain& gain) { return gain.value >= kLeastGain + gain.doubt; });
  std::vector<std::string> names;
  for (Gain& gain : lost) {
    gain.value = 0;
    names.push_back(trials.scene().lights[*gain.light].name);
    if (std::find(suspects.begin(), suspects.end(), *gain.light) == suspects.end())
      suspects.push_back(*gain.light);
  }
  Guesses guesses;
  guesses.reserve(suspects.size() + 1);
  for (const size_t light : suspects) guesses.push_back(withGains({{light, Term::kBoth, 0}}, ""));
  if (lost.size() > 1)
    guesses.push_back(withGains(lost, fmt::format("{} are missing", fmt::join(names, ", "))));
  return guesses;
}

Guesses lightGain(const Trials& trials) {
  std::vector<Gain> gains = wrongGains(trials);
  std::erase_if(gains, [](const Gain& gain) { return gain.value < kLeastGain; });
  if (gains.empty()) return {};
  const std::vector<Light>& lights = trials.scene().lights;
  const auto describe = [&](const Gain& gain) {
    return timesTooBright(lights[*gain.light].name + " is", gain.value);
  };
  const auto finding = [](const std::vector<Gain>& applied, std::string detail) {
    Guess guess = withGains(applied, std::move(detail));
    guess.detailLeads = true;
    return guess;
  };
  Guesses guesses{finding({gains[0]}, describe(gains[0]))};
  if (gains.size() == 1) return guesses;
  guesses.push_back(
      finding({{{}, Term::kBoth, gains[0].value}}, timesTooBright("every light is", gains[0].value)));
  // More gains than two would fit faults of other kinds too.
  guesses.push_back(
      finding({gains[0], gains[1]}, fmt::format("{}, and {}", describe(gains[0]), describe(gains[1]))));
  return guesses;
}

Guesses falloff(const Trials& trials) {
  const auto isLocal = [](const Light& light) { return light.type != LightType::kSun; };
  Guesses guesses = forAllAndEach(trials, isLocal, [](const LightTest& chosen) {
    return withTermsScaled(chosen, [](const GBufferTile& tile, const PlacedLight& light, int i) {
      return glm::vec2(glm::distance(light.position, glm::vec3(valueAt(tile.position, i))));
    });
  });
  guesses.push_back(guessOf({.capture = [](Capture& capture) {
    capture.conventions.falloff = {FalloffCurve::kPolynomial, 0, 1, 0};
  }}));
  return guesses;
}

Guesses spotAngle(const Trials& trials) {
  if (trials.shareTooBright() > 0.5) return {};
  return forAllAndEach(
      trials, [](const Light& light) { return light.type == LightType::kSpot; },
      [](const LightTest& chosen) {
        return withLights(chosen, [](Light& light, size_t) {
          light.innerAngle /= 2;
          light.outerAngle /= 2;
        });
      });
}

}  // namespace goldlight::faults
