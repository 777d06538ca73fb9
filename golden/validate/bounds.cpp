#include "golden/validate/bounds.h"

#include <algorithm>

#include "core/parallel.h"
#include "golden/validate/file_range.h"

namespace goldlight {
namespace {

constexpr float kUnjudged = std::numeric_limits<float>::infinity();

// Bounds the tiles of one group, and gathers each slot's candidates into its range.
class TileBounder {
 public:
  TileBounder(const BoundsJob& job, std::vector<ImageRange>& ranges) : job_(job), ranges_(ranges) {}

  void run(size_t index) {
    tile_ = &job_.samples.tiles[index];
    const Stage& stage = job_.stage;
    centerSurface(stage.view, *tile_, job_.edits.surface, surface_);
    if (!job_.centersOnly) widenSurface(stage.view, job_.capture, *tile_, job_.edits.surface, surface_);
    if (job_.edits.surfaceRange) job_.edits.surfaceRange(*tile_, surface_);
    DrawCursor draws(stage.list);
    for (int i = 0; i < kTilePixels; ++i) {
      const int32_t id = tile_->ids[i];
      blended_[i] =
          !tile_->shown && id != kNoTriangle && draws.at(id).material->source->alphaMode == AlphaMode::kBlend;
    }
    lights_ = tile_->lightsReaching(stage.lights);
    shadows_ = &job_.shadows[index];
    light();
    for (size_t k = 0; k < job_.observed.size(); ++k) gather(job_.observed[k], ranges_[k]);
  }

 private:
  // False for a light that has no shadow here.
  bool readShadow(size_t light, Ranged<Plane>& visibility) const {
    const auto found = std::lower_bound(shadows_->begin(), shadows_->end(), light,
                                        [](const ShadowRange& r, size_t l) { return r.light < l; });
    if (found == shadows_->end() || found->light != light) return false;
    for (int i = 0; i < kTilePixels; ++i) {
      visibility.low[i] = static_cast<float>(found->low[i]) / 255;
      visibility.center[i] = static_cast<float>(found->center[i]) / 255;
      visibility.high[i] = static_cast<float>(found->high[i]) / 255;
    }
    if (job_.edits.shadow) job_.edits.shadow(*tile_, surface_.center, light, visibility);
    return true;
  }

  void light() {
    Box bounds;
    for (const Slab& extent : tile_->extents) bounds.add(extent.bounds);
    LightRanger ranger(job_.stage, job_.capture, surface_, job_.edits.shade);
    Ranged<Plane> visibility;
    for (const uint32_t light : lights_) {
      const bool shadowed = readShadow(light, visibility);
      const Ranged<LightTerms>* terms =
          ranger.add({job_.stage.lights[light], shadowed ? &visibility : nullptr, bounds}, job_.centersOnly);
      if (terms != nullptr && job_.onLight) job_.onLight(*tile_, light, terms->center);
    }
    ranger.finish(radiance_);
  }

  // valuesAt(i) gives the low, centre and high of lane i.
  template <class Values>
  void include(ImageRange& range, int channel, const Values& valuesAt) const {
    float *lows = range.low[channel].data(), *centers = range.center[channel].data(),
          *highs = range.high[channel].data();
    for (int i = 0; i < kTilePixels; ++i) {
      const int32_t slot = tile_->slots[i];
      if (slot == kNoPixel || blended_[i]) continue;
      const Ranged<float> values = valuesAt(i);
      if (tile_->shown) centers[slot] = values.center;
      lows[slot] = tile_->shown ? values.low : std::min(lows[slot], values.low);
      highs[slot] = tile_->shown ? values.high : std::max(highs[slot], values.high);
    }
  }

  void includeDrawn(ImageRange& range, int channel, const Plane& low, const Plane& center,
                    const Plane& high) const {
    include(range, channel, [&](int i) {
      return tile_->ids[i] == kNoTriangle ? Ranged<float>{-kUnjudged, 0, kUnjudged}
                                          : Ranged<float>{low[i], center[i], high[i]};
    });
  }

  void gather(const Observed& observed, ImageRange& range) const {
    const auto &low = surface_.low, &center = surface_.center, &high = surface_.high;
    switch (observed.quantity) {
      case Quantity::kDepth:
        return include(range, 0, [&](int i) {
          return Ranged<float>{low.depth[i], center.depth[i], high.depth[i]};
        });
      case Quantity::kNormal:
        return gatherNormals(range);
      case Quantity::kBaseColor:
        for (int c = 0; c < 3; ++c)
          includeDrawn(range, c, low.baseColor[c], center.baseColor[c], high.baseColor[c]);
        return;
      case Quantity::kRoughness:
        return gatherPbr(range, &GBufferTile::roughness);
      case Quantity::kMetallic:
        return gatherPbr(range, &GBufferTile::metallic);
      case Quantity::kShadow:
        return gatherShadow(observed.light, range);
      case Quantity::kRadiance:
        return gatherRadiance(range);
      case Quantity::kPicture:
        return;
    }
  }

  void gatherNormals(ImageRange& range) const {
    for (int c = 0; c < 3; ++c) {
      include(range, c, [&](int i) {
        const float value = surface_.center.normal[c][i] * surface_.normalLength[i],
                    angle = lit(i) ? surface_.normalAngle[i] : kUnjudged;
        return Ranged<float>{value - angle, value, value + angle};
      });
    }
  }

  [[nodiscard]] bool is(int i, ShadingModel model) const {
    return static_cast<int>(surface_.center.model[i]) == modelCode(model);
  }
  [[nodiscard]] bool lit(int i) const { return tile_->ids[i] != kNoTriangle && !is(i, ShadingModel::kUnlit); }

  // What a model does not read, an engine may store as it likes. It may also raise roughness before storing
  // it.
  void gatherPbr(ImageRange& range, Plane GBufferTile::*plane) const {
    const bool roughness = plane == &GBufferTile::roughness;
    const auto least = static_cast<float>(roughness ? job_.capture.conventions.minRoughness + 1.0 / 255 : 0);
    include(range, 0, [&](int i) {
      const float center = (surface_.center.*plane)[i];
      if (!is(i, ShadingModel::kPbr) && !(roughness && is(i, ShadingModel::kSkyx)))
        return Ranged<float>{-kUnjudged, center, kUnjudged};
      const float raised = roughness ? surface_.high.geometricRoughness[i] : 0;
      return Ranged<float>{(surface_.low.*plane)[i], center,
                           std::max((surface_.high.*plane)[i], least) + raised};
    });
  }

  // An engine need not look S up where the light would add nothing.
  void gatherShadow(size_t index, ImageRange& range) const {
    const PlacedLight& light = job_.stage.lights[index];
    Ranged<Plane> visibility;
    if (!readShadow(index, visibility))
      for (Plane* plane : {&visibility.low, &visibility.center, &visibility.high}) plane->fill(1);
    Plane attenuation{}, inVolume;
    if (light.volume) markInside(*light.volume, surface_.center.position, light.bounds, inVolume);
    if (std::binary_search(lights_.begin(), lights_.end(), index))
      job_.stage.accumulator->attenuate(surface_.center, light, light.volume ? &inVolume : nullptr,
                                        attenuation);
    include(range, 0, [&](int i) {
      const dvec3 toLight =
          light.type == LightType::kSun
              ? dvec3(light.backward)
              : glm::normalize(dvec3(light.position) - valueAt(surface_.center.position, i));
      const bool matters = lit(i) && attenuation[i] > 0 &&
                           glm::dot(valueAt(surface_.center.normal, i), toLight) > surface_.normalAngle[i];
      constexpr float kWeightRounding = 0.01F;  // a hardware filter's weights need not add up to exactly 1
      const float slack = matters ? kWeightRounding : kUnjudged;
      return Ranged<float>{visibility.low[i] - slack, lit(i) ? visibility.center[i] : 0,
                           visibility.high[i] + slack};
    });
  }

  void gatherRadiance(ImageRange& range) const {
    for (int c = 0; c < 3; ++c) {
      include(range, c, [&](int i) {
        return Ranged<float>{radiance_.low[c][i], radiance_.center[c][i], radiance_.high[c][i]};
      });
      for (int i = 0; i < kTilePixels && !tile_->shown; ++i) {
        if (!blended_[i]) continue;
        const int32_t slot = tile_->slots[i];
        const auto over = [&](const Planes3& front, float behind, const GBufferTile& surface) {
          return glm::mix(behind, front[c][i], surface.alpha[i]);
        };
        float &low = range.low[c][slot], &center = range.center[c][slot], &high = range.high[c][slot];
        const float rounding =
            formatStepNear(job_.capture.formats.accumulation, std::max(high, radiance_.high[c][i]));
        low = std::min(over(radiance_.low, low, surface_.low), over(radiance_.low, low, surface_.high)) -
              rounding;
        center = over(radiance_.center, center, surface_.center);
        high = std::max(over(radiance_.high, high, surface_.low), over(radiance_.high, high, surface_.high)) +
               rounding;
      }
    }
  }

  SurfaceRange surface_;
  Ranged<Planes3> radiance_;
  std::array<bool, kTilePixels> blended_{};
  const BoundsJob& job_;
  std::vector<ImageRange>& ranges_;
  const SampleTile* tile_ = nullptr;
  const std::vector<ShadowRange>* shadows_ = nullptr;
  std::vector<uint32_t> lights_;
};

void applyCurve(const std::function<float(float)>& curve, ImageRange& range) {
  if (!curve) return;
  for (auto* planes : {&range.low, &range.center, &range.high})
    for (Buffer<float>& plane : *planes) std::transform(plane.begin(), plane.end(), plane.begin(), curve);
}

}  // namespace

std::vector<ImageRange> boundImages(const BoundsJob& job) {
  std::vector<ImageRange> ranges(job.observed.size());
  for (size_t k = 0; k < ranges.size(); ++k) {
    for (size_t c = 0;
         c < job.observed[k].channels().size() && job.observed[k].quantity != Quantity::kPicture; ++c)
      for (auto* planes : {&ranges[k].low, &ranges[k].center, &ranges[k].high})
        planes->emplace_back(job.samples.slotCount);
  }
  parallelFor(job.samples.groupCount(), [&](size_t group) {
    const auto bounder = std::make_unique<TileBounder>(job, ranges);
    for (size_t tile = job.samples.groupStarts[group]; tile < job.samples.groupStarts[group + 1]; ++tile)
      bounder->run(tile);
  });

  const size_t radiance = indexOf(job.observed, Quantity::kRadiance);
  applyCurve(job.edits.radiance, ranges[radiance]);
  if (job.observed.back().quantity == Quantity::kPicture) {
    const CapturedImage* own = job.observed[radiance].image;
    ranges.back() = own != nullptr ? resolveRange(job.capture.resolve, rangeOfCaptured(*own))
                                   : resolveRange(job.capture.resolve, ranges[radiance]);
    applyCurve(job.edits.picture, ranges.back());
  }
  for (size_t k = 0; k < ranges.size(); ++k)
    if (job.observed[k].image != nullptr)
      addFileError(job.stage.scene.camera, job.capture, job.observed[k], ranges[k]);
  return ranges;
}

}  // namespace goldlight
