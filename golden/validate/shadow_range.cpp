#include "golden/validate/shadow_range.h"

#include <algorithm>
#include <deque>
#include <glm/matrix.hpp>
#include <map>

#include "core/parallel.h"
#include "golden/validate/allowance.h"
#include "golden/validate/shadow_survey.h"
#include "shadows/pool.h"

namespace goldlight {
namespace {

// One light's survey maps. It must stay where it is made.
struct Survey {
  uint32_t index = 0;
  Light light;
  ShadowLimits limits;
  LightShadow shadow;
  ShadowLookup lookup;
};

// The scene's settings are what the renderer was asked for, even where the reference traces rays.
void turnToMaps(Shadow& shadow, float farthestDepth) {
  if (shadow.method == ShadowMethod::kTraced && farthestDepth > 0.9 * shadow.distance) {
    shadow.distance = 1.2 * farthestDepth;
    shadow.splitDistances.clear();
  }
  shadow.method = ShadowMethod::kMap;
}

// What the offset along the normal leaves of the filter's dip, the depth bias must make up, with half a texel
// to spare.
double steepestWithoutAcne(const Shadow& shadow) {
  const double spare = shadow.depthBias - 0.5;
  if (spare < 0) return -1;
  return shadow.normalBias >= 1 ? kInfinity : spare / ((1 - shadow.normalBias) * filterReach(shadow));
}

ShadowLimits limitsOf(const DrawList& list, const Light& light, const Capture& capture) {
  const auto declared = capture.shadowAllowances.find(light.name);
  const ShadowAllowance given =
      declared == capture.shadowAllowances.end() ? ShadowAllowance{} : declared->second;
  Shadow settings = *light.shadow;
  settings.filter = given.filter.value_or(settings.filter);
  ShadowLimits limits{
      .fixedTexel = given.texel,
      .reach = static_cast<float>(filterReach(settings)),
      .normalOffset = static_cast<float>(std::max(settings.normalBias, 1.0) * filterReach(settings)),
      .depthOffset = static_cast<float>(std::max(settings.depthBias, 1.0) + 1),
      .bias = static_cast<float>(given.bias.value_or(0)),
      .ownDepth =
          static_cast<float>(0.5 * std::clamp(std::min(settings.depthBias, settings.normalBias), 0.1, 1.0)),
      .steepest = static_cast<float>(steepestWithoutAcne(*light.shadow)),
      .windowDepth = allowance::windowDepth(capture.formats.depth)};
  for (const ShadowView& view : fitShadowViews(*list.scene, light, list.tree.bounds()))
    limits.texels.push_back(static_cast<float>(view.texel));
  return limits;
}

// Turns the maps off the world's axes, along which a thin caster could slip between two rows of texels.
void turnMaps(Survey& survey) {
  const dmat3 roll = lookRotation({0, 0, -1}, {0.37, 0.93, 0});
  const dmat3 cubeTurn = lookRotation({0.31, 0.42, -0.85}, {0.37, 0.93, 0});
  const bool cube = survey.light.type != LightType::kSun && survey.shadow.maps.size() > 1;
  if (cube) survey.limits.toCube = glm::transpose(cubeTurn);
  for (ShadowMap& map : survey.shadow.maps) {
    Camera& camera = map.view.camera;
    const dmat3 rotation = glm::transpose(dmat3(camera.view));
    camera.view = viewMatrix(camera.position(), cube ? cubeTurn * rotation : rotation * roll);
  }
}

// A little finer than the engine's maps, and with a margin for the footprint. A footprint of declared metres
// may be any number of texels, so then the maps are whole.
void planSurvey(const DrawList& list, const Receivers& receivers, Survey& survey) {
  constexpr int kLargestRefined = 2048;
  Shadow& settings = *survey.light.shadow;
  const ShadowLimits& limits = survey.limits;
  const bool declared = limits.fixedTexel || limits.bias > 0;
  const int size = std::max({settings.size, std::min(settings.size * 3 / 2, kLargestRefined), 512});
  const double footprint =
      allowance::kShadowTexel * (limits.reach + limits.normalOffset) * size / settings.size;
  const double widest =
      survey.light.type == LightType::kSun ? 3 : 1.5;  // the next split's texel, or a face's corner
  settings.size = size;
  settings.filter = static_cast<int>(std::min(2 * widest * footprint, size / 4.0));
  settings.normalBias = settings.depthBias = 0;
  // The band in which an engine may already use the next split.
  settings.blend = std::min(settings.blend + 0.02, 1.0);
  survey.shadow = fitShadow(list, survey.light);
  turnMaps(survey);
  if (declared) return wantWholeMaps(survey.shadow);
  wantLookups(survey.shadow, receivers);
  // Footprints on a slope reach far behind their receivers.
  for (ShadowMap& map : survey.shadow.maps)
    std::ranges::replace_if(map.binDepths, &BinDepths::wanted, BinDepths(kInfinity));
}

// An engine that rebuilds positions from depth looks its shadows up that far along the pixel's ray.
std::vector<Slab> withDepthErrors(std::vector<Slab> slabs, const Scene& scene, DepthFormat format) {
  const auto [constant, linear, quadratic] =
      allowance::viewDepthError(scene.camera, allowance::windowDepth(format));
  const double longestRay =
      scene.camera.orthographic ? 1 : glm::length(dvec3(halfExtent(scene.camera, scene.size), 1));
  for (Slab& slab : slabs)
    slab.bounds =
        slab.bounds.grown(longestRay * (constant + slab.farDepth * (linear + slab.farDepth * quadratic)));
  return slabs;
}

// A footprint that strays from the drawn bins finds nothing there.
void clearUnwantedBins(const ShadowMap& map, int size) {
  const int across = binCount(ivec2(size)).x;
  for (int y = 0; y < map.extent.y; ++y) {
    for (int x = 0; x < map.extent.x; x += kBinSize) {
      const ivec2 bin = (map.corner + ivec2(x, y)) / kBinSize;
      if (!map.binDepths[bin.y * across + bin.x].wanted())
        std::fill_n(map.texels + static_cast<ptrdiff_t>(y) * map.rowLength() + x, kBinSize, kInfinity);
    }
  }
}

void runSurveys(Stage& stage, const Samples& samples, std::deque<Survey>& surveys, Buffer<float>& memory,
                ShadowRanges& ranges) {
  size_t texels = 0;
  for (const Survey& survey : surveys) texels += survey.shadow.texelCount();
  if (texels > memory.size()) Buffer<float>(texels).swap(memory);
  std::vector<const DrawList*> casters;
  for (float* next = memory.data(); Survey & survey : surveys) {
    survey.shadow.place(std::exchange(next, next + survey.shadow.texelCount()));
    survey.lookup = ShadowLookup(survey.shadow, survey.light, stage.view, nullptr);
    casters.push_back(&stage.casters.listOf(survey.index));
  }
  parallelFor(surveys.size(), [&](size_t i) {
    const LightShadow& shadow = surveys[i].shadow;
    parallelFor(shadow.maps.size(),
                [&](size_t map) { clearUnwantedBins(shadow.maps[map], shadow.light->shadow->size); });
    drawShadow(*casters[i], shadow);
  });
  parallelFor(samples.tiles.size(), [&](size_t index) {
    const std::vector<uint32_t> lights = samples.tiles[index].lightsReaching(stage.lights);
    std::optional<GBufferTile> tile;
    for (const Survey& survey : surveys) {
      if (!std::binary_search(lights.begin(), lights.end(), survey.index)) continue;
      if (!tile) fillGBuffer(stage.view, samples.tiles[index].patch(), tile.emplace());
      surveyShadow(survey.lookup, survey.limits, *tile,
                   ranges[index].emplace_back(ShadowRange{survey.index}));
    }
  });
  surveys.clear();
}

// The reference is a correct renderer too, and its own S is the centre. It also finds what is too thin for
// the survey.
void includeOwnShadows(Stage& stage, const Samples& samples, const std::vector<Slab>& extents,
                       ShadowRanges& ranges) {
  constexpr size_t kPoolBytes = size_t{64} << 20;
  ShadowJob job{stage.view, [&] { return extents; }, stage.casters, kPoolBytes};
  ShadowPool().forEachBatch(job, [&](const ShadowBatch& batch) {
    parallelFor(samples.tiles.size(), [&](size_t index) {
      const Patch patch = samples.tiles[index].patch();
      std::optional<GBufferTile> tile;
      ShadowTile own;
      for (ShadowRange& range : ranges[index]) {
        if (range.light < batch.begin || range.light >= batch.end) continue;
        if (!tile) fillGBuffer(stage.view, patch, tile.emplace());
        sampleShadow(*batch.lookupOf(range.light), patch, *tile, false, own);
        for (int i = 0; i < kTilePixels; ++i) {
          const float value = own.visibility[i] * 255;
          const auto below = static_cast<uint8_t>(value);
          range.center[i] = below;
          range.low[i] = std::min(range.low[i], below);
          range.high[i] =
              std::max<uint8_t>(range.high[i], below + (value > static_cast<float>(below) ? 1 : 0));
        }
      }
    });
  });
}

}  // namespace

ShadowRanges boundShadows(Stage& stage, const Capture& capture, const Samples& samples) {
  constexpr size_t kPoolTexels = size_t{4}
                                 << 20;  // small, since memory that is used again costs no page faults
  std::vector<Slab> extents;
  float farthest = 0;
  for (const SampleTile& tile : samples.tiles)
    extents.insert(extents.end(), tile.extents.begin(), tile.extents.end());
  for (const Slab& extent : extents) farthest = std::max(farthest, extent.farDepth);
  const Receivers receivers(withDepthErrors(extents, stage.scene, capture.formats.depth), stage.list);

  ShadowRanges ranges(samples.tiles.size());
  std::deque<Survey> surveys;
  Buffer<float> memory(4 * kPoolTexels);
  size_t texels = 0;
  for (uint32_t index = 0; index < stage.lights.size(); ++index) {
    if (!stage.scene.lights[index].shadow) continue;
    Survey& survey = surveys.emplace_back(Survey{index, stage.scene.lights[index]});
    const bool traced = survey.light.shadow->method == ShadowMethod::kTraced;
    turnToMaps(*survey.light.shadow, farthest);
    survey.limits = limitsOf(stage.list, survey.light, capture);
    if (traced) survey.limits.ownDepth = 0.01F;  // rays need no bias
    planSurvey(stage.list, receivers, survey);
    texels += survey.shadow.texelCount();
    if (texels < kPoolTexels) continue;
    runSurveys(stage, samples, surveys, memory, ranges);
    texels = 0;
  }
  if (!surveys.empty()) runSurveys(stage, samples, surveys, memory, ranges);
  Buffer<float>().swap(memory);
  includeOwnShadows(stage, samples, extents, ranges);
  return ranges;
}

ShadowRanges shadowsOfPixels(const Samples& image, const ShadowRanges& ranges, const Samples& chosen,
                             std::span<const int32_t> pixels) {
  std::vector<bool> wanted(image.slotCount);
  for (const int32_t pixel : pixels) wanted[pixel] = true;
  // Both list their candidates in one order: those that are shown, or the others, bin by bin.
  std::vector<std::map<uint32_t, ShadowRange>> byLight(chosen.tiles.size());
  std::array<size_t, 2> next{(pixels.size() + kTilePixels - 1) / kTilePixels * kTilePixels, 0};
  ShadowRange lit{};
  for (auto* values : {&lit.low, &lit.center, &lit.high}) values->fill(255);
  for (size_t tile = 0; tile < image.tiles.size(); ++tile) {
    for (int i = 0; i < kTilePixels; ++i) {
      const int32_t pixel = image.tiles[tile].slots[i];
      if (pixel == kNoPixel || !wanted[pixel]) continue;
      const size_t place = next[image.tiles[tile].shown ? 1 : 0]++, lane = place % kTilePixels;
      for (const ShadowRange& from : ranges[tile]) {
        lit.light = from.light;
        ShadowRange& to = byLight[place / kTilePixels].try_emplace(from.light, lit).first->second;
        std::tie(to.low[lane], to.center[lane], to.high[lane]) =
            std::tie(from.low[i], from.center[i], from.high[i]);
      }
    }
  }
  ShadowRanges picked(chosen.tiles.size());
  for (size_t tile = 0; tile < picked.size(); ++tile)
    for (const auto& [light, range] : byLight[tile]) picked[tile].push_back(range);
  return picked;
}

ShadowRanges freeShadows(const Stage& stage, const Samples& samples) {
  ShadowRange free{};
  free.center.fill(255);
  free.high.fill(255);
  ShadowRanges ranges(samples.tiles.size());
  for (size_t tile = 0; tile < ranges.size(); ++tile) {
    for (const uint32_t light : samples.tiles[tile].lightsReaching(stage.lights)) {
      free.light = light;
      if (stage.scene.lights[light].shadow) ranges[tile].push_back(free);
    }
  }
  return ranges;
}

std::vector<bool> firmSlots(const Samples& samples, const ShadowRanges& shadows) {
  constexpr int kFirm = static_cast<int>(allowance::kAcne * 255) + 1;
  std::vector<bool> firm(samples.slotCount);
  for (size_t index = 0; index < samples.tiles.size(); ++index) {
    const SampleTile& tile = samples.tiles[index];
    for (int i = 0; i < kTilePixels; ++i) {
      if (tile.slots[i] == kNoPixel) continue;
      firm[tile.slots[i]] = tile.shown && tile.ids[i] != kNoTriangle &&
                            std::all_of(shadows[index].begin(), shadows[index].end(),
                                        [&](const ShadowRange& r) { return r.high[i] - r.low[i] <= kFirm; });
    }
  }
  return firm;
}

}  // namespace goldlight
