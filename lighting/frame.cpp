#include "lighting/frame.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/stopwatch.h"
#include "lighting/frame_writer.h"

namespace goldlight {
namespace {

void addTime(FrameStats& stats, const std::string& name, double milliseconds) {
  const auto found = std::find_if(stats.passes.begin(), stats.passes.end(),
                                  [&](const PassTime& pass) { return pass.name == name; });
  (found == stats.passes.end() ? stats.passes.emplace_back(PassTime{name}) : *found).milliseconds +=
      milliseconds;
}

// These three run tile by tile together, so each gets its share of their time.
void addTimes(FrameStats& stats, TileTimes times, double milliseconds) {
  const double scale = milliseconds / std::max(times.gbuffer + times.accumulation + times.resolve, 1e-12);
  addTime(stats, "g-buffer", times.gbuffer * scale);
  addTime(stats, "accumulation", times.accumulation * scale);
  addTime(stats, "resolve", times.resolve * scale);
}

void noteShadows(const Stage& stage, const ShadowBatch& batch, std::span<const Patch> patches, Frame& frame) {
  frame.stats.shadowMapsDrawn += batch.mapsDrawn;
  ++frame.stats.shadowBatches;
  for (size_t index = batch.begin; index < batch.end; ++index) {
    const ShadowLookup* lookup = batch.lookupOf(index);
    if (lookup == nullptr || lookup->maps.empty()) continue;
    const std::string& name = stage.scene.lights[index].name;
    ShadowStats& stats = frame.stats.shadows.emplace_back(ShadowStats{name});
    for (size_t i = 0; i < (lookup->sun ? lookup->maps.size() : 1); ++i)
      stats.texels.push_back(lookup->maps[i].texel);
    if (!lookup->sun) continue;
    float farthest = 0;
    for (const Patch& patch : patches) farthest = std::max(farthest, patch.farDepth);
    if (farthest > lookup->far * 1.001F) {
      frame.warnings.push_back(fmt::format(
          "the shadows of '{}' end at its `distance` of {:.4g} m, but pixels are drawn out to {:.4g} m", name,
          lookup->far, farthest));
    }
  }
}

std::function<void(const LightShadow&)> shadowMapSender(const FrameRequest& request) {
  if (!request.onShadowMap) return {};
  return [&request](const LightShadow& shadow) {
    const Light& light = *shadow.light;
    for (size_t i = 0; i < shadow.maps.size(); ++i)
      request.onShadowMap(light, shadowViewName(light, i),
                          shadowMapImage(shadow.maps[i], light.shadow->size));
  };
}

}  // namespace

struct Renderer::State {
  const Scene& scene;
  MeshCache meshes;
  std::optional<Stage> stage;
  Visibility visibility;
  ShadowPool shadows;
};

Renderer::Renderer(const Scene& scene) : state_(new State{scene}) {}
Renderer::~Renderer() = default;

Frame Renderer::render(const FrameRequest& request) {
  State& state = *state_;
  Frame frame;
  Stopwatch clock;
  const auto lap = [&] { return std::exchange(clock, {}).milliseconds(); };

  requireFrame(state.scene, request.frame);
  if (!state.stage || (state.scene.animation && state.stage->frame != request.frame))
    state.stage.emplace(state.scene, request.frame, state.meshes);
  Stage& stage = *state.stage;
  FrameWriter writer(stage, request, frame);
  frame.stats.triangles = stage.list.triangleCount();
  addTime(frame.stats, "prepare", lap());

  state.visibility.draw(stage.view);
  addTime(frame.stats, "visibility", lap());

  ShadowJob job{stage.view, [&] { return slabsOf(state.visibility.patches()); }, stage.casters,
                request.shadowPoolBytes, shadowMapSender(request)};
  LightPass pass(stage, state.visibility, writer, request.cullLights);
  state.shadows.forEachBatch(job, [&](const ShadowBatch& batch) {
    noteShadows(stage, batch, state.visibility.patches(), frame);
    addTime(frame.stats, "shadows", lap());
    const TileTimes times = pass.run(batch);
    addTimes(frame.stats, times, lap());
  });
  return frame;
}

}  // namespace goldlight
