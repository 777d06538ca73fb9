#include "shadows/pool.h"

#include "core/parallel.h"

namespace goldlight {
namespace {

bool hasMaps(const Light& light) { return light.shadow && light.shadow->method == ShadowMethod::kMap; }

struct PlannedShadow {
  size_t light;
  LightShadow shadow;
  const DrawList* casters = nullptr;
};

// Plans in parallel, and only a little ahead of what a batch takes.
std::vector<PlannedShadow> planGroup(ShadowJob& job, std::span<const size_t> lights) {
  const DrawList& list = *job.view.list;
  if (!job.receivers) job.receivers.emplace(job.findReceivers(), list);
  std::vector<PlannedShadow> group(lights.size());
  parallelFor(lights.size(), [&](size_t i) {
    group[i] = {lights[i], fitShadow(list, list.scene->lights[lights[i]])};
    if (job.onWholeShadow) return wantWholeMaps(group[i].shadow);
    wantLookups(group[i].shadow, *job.receivers);
  });
  return group;
}

}  // namespace

const LightShadow* ShadowPool::keptShadow(ShadowJob& job, size_t light, size_t& mapsDrawn) {
  const Light& source = job.view.list->scene->lights[light];
  if (source.shadow->update != ShadowUpdate::kStatic || !job.casters.hasOtherFrames() || job.onWholeShadow)
    return nullptr;
  const int frame = job.casters.frameOf(light);
  if (const auto found = kept_.find(light); found != kept_.end()) {
    if (found->second.frame == frame && found->second.outerAngle == source.outerAngle)
      return &found->second.shadow;
    keptTexels_ -= found->second.texels.size();
    kept_.erase(found);
  }
  LightShadow shadow = fitShadow(*job.view.list, source);
  wantWholeMaps(shadow);
  const size_t texels = shadow.texelCount();
  if ((keptTexels_ + texels) * sizeof(float) > job.poolBytes) return nullptr;
  keptTexels_ += texels;
  KeptShadow& kept = kept_[light] = {frame, source.outerAngle, std::move(shadow), Buffer<float>(texels)};
  kept.shadow.place(kept.texels.data());
  mapsDrawn += drawShadow(job.casters.listOf(light), kept.shadow);
  return &kept.shadow;
}

ShadowBatch ShadowPool::drawBatch(ShadowJob& job, size_t begin) {
  constexpr size_t kGroup = 32;
  const std::vector<Light>& lights = job.view.list->scene->lights;
  ShadowBatch batch{.begin = begin, .end = lights.size()};
  const auto serve = [&](size_t light, const LightShadow& shadow, const RayScene* rays) {
    batch.lookups.resize(std::max(batch.lookups.size(), light - begin + 1));
    batch.lookups[light - begin] = std::make_unique<ShadowLookup>(shadow, lights[light], job.view, rays);
  };

  std::vector<PlannedShadow> planned;
  size_t texels = 0;
  for (size_t next = begin; next < batch.end;) {
    std::vector<size_t> group;
    for (; next < batch.end && group.size() < kGroup; ++next) {
      if (!lights[next].shadow) continue;
      if (!hasMaps(lights[next])) {
        serve(next, {}, &job.casters.raysOf(next));
      } else if (const LightShadow* kept = keptShadow(job, next, batch.mapsDrawn)) {
        serve(next, *kept, nullptr);
      } else {
        group.push_back(next);
      }
    }
    if (group.empty()) continue;
    for (PlannedShadow& plan : planGroup(job, group)) {
      if (texels > 0 && (texels + plan.shadow.texelCount()) * sizeof(float) > job.poolBytes) {
        batch.end = plan.light;
        break;
      }
      texels += plan.shadow.texelCount();
      if (plan.shadow.texelCount() > 0) plan.casters = &job.casters.listOf(plan.light);
      planned.push_back(std::move(plan));
    }
  }

  if (texels > texels_.size()) {
    texels_ = {};
    texels_.shrink_to_fit();
    texels_.resize(texels);
  }
  float* memory = texels_.data();
  for (PlannedShadow& plan : planned) {
    plan.shadow.place(memory);
    memory += plan.shadow.texelCount();
  }
  std::vector<size_t> drawn(planned.size());
  parallelFor(planned.size(), [&](size_t i) {
    if (planned[i].casters != nullptr) drawn[i] = drawShadow(*planned[i].casters, planned[i].shadow);
  });
  for (size_t i = 0; i < planned.size(); ++i) {
    batch.mapsDrawn += drawn[i];
    serve(planned[i].light, planned[i].shadow, nullptr);
    if (job.onWholeShadow) job.onWholeShadow(planned[i].shadow);
  }
  batch.lookups.resize(batch.end - begin);
  return batch;
}

void ShadowPool::forEachBatch(ShadowJob& job, const std::function<void(const ShadowBatch&)>& use) {
  size_t next = 0;
  do {
    const ShadowBatch batch = drawBatch(job, next);
    use(batch);
    next = batch.end;
  } while (next < job.view.list->scene->lights.size());
}

}  // namespace goldlight
