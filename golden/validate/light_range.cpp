#include "golden/validate/light_range.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/validate/light_range.cpp"
#include <hwy/foreach_target.h>

#include "core/math/formats-inl.h"
#include "golden/validate/allowance-inl.h"
#include "lighting/brdf-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

constexpr float kFree = 1e30F;

// Turns the normal by up to its allowed angle: toward the light or the halfway vector, or away from it.
void tiltNormals(const SurfaceRange& surface, const PlacedLight& light, bool halfway, bool toward,
                 Planes3& normals) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Vec3s n = load(surface.center.normal, i);
    Vec3s goal = light.type == LightType::kSun
                     ? Vec3s(light.backward)
                     : normalize(Vec3s(light.position) - load(surface.center.position, i));
    if (halfway) goal = normalize(goal + load(surface.center.toEye, i));
    // A goal on the normal itself leaves any way open.
    const Vec3s aside = goal - n * dot(n, goal);
    const Vec3s way =
        normalize(select(lengthSquared(aside) > 1e-10F, aside, cross(n, Vec3s(0.48, 0.6, 0.64))));
    const Floats chord = min(load(surface.normalAngle, i), 1.9F), cosine = 1 - square(chord) * 0.5F;
    const Vec3s tilted = n * cosine + way * (sqrt(1 - square(cosine)) * (toward ? 1 : -1));
    store(select(everyLane(toward) & (dot(n, goal) > cosine), goal, tilted), normals, i);
  }
}

void includeTerms(const LightTerms& terms, Ranged<LightTerms>& range) {
  for (int k = 0; k < 2; ++k) {
    for (int i = 0; i < kTilePixels; i += kLanes) {
      store(min(load(range.low[k], i), load(terms[k], i)), range.low[k], i);
      store(max(load(range.high[k], i), load(terms[k], i)), range.high[k], i);
    }
  }
}

// `first` to `end` are the planes of the terms that hold highlights.
void loosenHighlights(const Conventions& conventions, const SurfaceRange& surface, int first, int end,
                      Ranged<LightTerms>& terms, Plane& additions) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Floats roughness = lobeRoughness(conventions, load(surface.low.roughness, i), Floats(0));
    const Floats cancelled = allowance::kGgxCancellation / square(square(roughness));
    const Mask pbr = hasModel(surface.center, i, ShadingModel::kPbr);
    const Floats slack =
        select(pbr, min(cancelled, 1) + (conventions.multipleScattering ? allowance::kAlbedoTable : 0), 0);
    // Renderers clamp or mirror a normal that faces away from the eye, each in its own way.
    const Mask away =
        dot(load(surface.center.normal, i), load(surface.center.toEye, i)) <= load(surface.normalAngle, i);
    const Mask lit = largest(max(load(terms.high[0], i), load(terms.high[1], i))) > 0;
    for (int plane = first; plane < end; ++plane) {
      Plane &low = terms.low[plane / 3][plane % 3], &high = terms.high[plane / 3][plane % 3];
      store(select(away, 0, load(low, i) * max(1 - slack, 0)), low, i);
      store(select(away & lit, kFree, load(high, i) * (1 + slack)), high, i);
    }
    store(load(additions, i) + select(lit, 1, 0), additions, i);
  }
}

// A GPU may truncate at each addition, so each may cost a whole step. An integer target rounds, but rounds
// the light before adding it too.
void widenSums(Format format, float arithmetic, const Plane& additions, Ranged<Sums>& sums) {
  for (size_t plane = 0; plane < sums.low.planes.size(); ++plane) {
    const int channel = static_cast<int>(plane % 3);
    for (int i = 0; i < kTilePixels; i += kLanes) {
      const Floats low = load(sums.low.planes[plane], i), high = load(sums.high.planes[plane], i),
                   count = load(additions, i) + 1;
      const Floats lowest = low * (1 - arithmetic) - formatStep(format, low, channel) * count;
      const Floats highest = high * (1 + arithmetic) + formatStep(format, high, channel) * count;
      store(clamp(lowest, 0, largestOf(format, channel)), sums.low.planes[plane], i);
      store(min(highest, format == Format::kUnorm8 ? 1 : kFree), sums.high.planes[plane], i);
    }
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(tiltNormals);
HWY_EXPORT(includeTerms);
HWY_EXPORT(loosenHighlights);
HWY_EXPORT(widenSums);

namespace {

void takeColors(const GBufferTile& from, GBufferTile& to) {
  to.baseColor = from.baseColor;
  to.specular = from.specular;
  to.emissive = from.emissive;
  to.occlusion = from.occlusion;
  to.f0 = from.f0;
}

void takeRoughness(const GBufferTile& from, GBufferTile& to) {
  to.roughness = from.roughness;
  to.geometricRoughness = from.geometricRoughness;
}

void includePlane(const Plane& value, Plane& low, Plane& high) {
  for (int i = 0; i < kTilePixels; ++i) {
    low[i] = std::min(low[i], value[i]);
    high[i] = std::max(high[i], value[i]);
  }
}

}  // namespace

LightRanger::LightRanger(const Stage& stage, const Capture& capture, const SurfaceRange& surface,
                         const ShadeFunction& shade)
    : variant_(surface.center), sums_{}, stage_(stage), capture_(capture), surface_(surface), shade_(shade) {
  stage.accumulator->start(surface.center, sums_.center);
  sums_.low = sums_.high = sums_.center;
  Sums other = sums_.center;
  for (const GBufferTile* colors : {&surface.low, &surface.high}) {
    takeColors(*colors, variant_);
    for (const GBufferTile* metal : {&surface.low, &surface.high}) {
      variant_.metallic = metal->metallic;
      stage.accumulator->start(variant_, other);
      for (int plane = 0; plane < 3; ++plane)
        includePlane(other.planes[plane], sums_.low.planes[plane], sums_.high.planes[plane]);
    }
  }
}

bool LightRanger::shade(const GBufferTile& tile, const Lamp& lamp, Plane Ranged<Plane>::*end,
                        LightTerms& terms) const {
  const PlacedLight& light = lamp.light;
  Plane inVolume;
  if (light.volume) markInside(*light.volume, tile.position, lamp.bounds, inVolume);
  const Incidence incidence{lamp.shadow != nullptr ? &(lamp.shadow->*end) : nullptr,
                            light.volume ? &inVolume : nullptr};
  return shade_ ? shade_(surface_, tile, light, incidence, terms)
                : stage_.accumulator->shade(tile, light, incidence, terms);
}

bool LightRanger::includeVariants(const Lamp& lamp, bool brighter) {
  takeColors(brighter ? surface_.high : surface_.low, variant_);
  LightTerms terms;
  size_t corner = 0;
  bool added = false;
  for (const bool halfway : {true, false}) {
    HWY_DYNAMIC_DISPATCH(tiltNormals)(surface_, lamp.light, halfway, brighter, variant_.normal);
    for (const GBufferTile* rough : {&surface_.low, &surface_.center, &surface_.high}) {
      // Only a highlight's flank is brightest at a roughness between the ends.
      if (rough == &surface_.center && !(brighter && halfway)) continue;
      takeRoughness(*rough, variant_);
      for (const GBufferTile* metal : {&surface_.low, &surface_.high}) {
        variant_.metallic = metal->metallic;
        variant_.position = surface_.corners[corner++ % surface_.corners.size()];
        added |= shade(variant_, lamp, brighter ? &Ranged<Plane>::high : &Ranged<Plane>::low, terms);
        HWY_DYNAMIC_DISPATCH(includeTerms)(terms, terms_);
      }
    }
  }
  return added;
}

const Ranged<LightTerms>* LightRanger::add(const Lamp& lamp, bool centerOnly) {
  const bool addsAtCenter = shade(surface_.center, lamp, &Ranged<Plane>::center, terms_.center);
  terms_.low = terms_.high = terms_.center;
  if ((centerOnly || !includeVariants(lamp, true)) && !addsAtCenter) return nullptr;
  if (!centerOnly) includeVariants(lamp, false);
  const Accumulator& accumulator = *stage_.accumulator;
  const auto [first, end] = accumulator.highlightPlanes();
  HWY_DYNAMIC_DISPATCH(loosenHighlights)(stage_.scene.conventions, surface_, first, end, terms_, additions_);
  accumulator.add(terms_.low, sums_.low);
  accumulator.add(terms_.center, sums_.center);
  accumulator.add(terms_.high, sums_.high);
  return &terms_;
}

void LightRanger::finish(Ranged<Planes3>& radiance) {
  const Accumulator& accumulator = *stage_.accumulator;
  const bool fromTable = stage_.scene.conventions.ambient == AmbientTerm::kAlbedo;
  HWY_DYNAMIC_DISPATCH(widenSums)
  (capture_.formats.accumulation, fromTable ? allowance::kAlbedoTable : allowance::kArithmetic, additions_,
   sums_);
  accumulator.finish(surface_.center, sums_.center, radiance.center);
  accumulator.finish(surface_.low, sums_.low, radiance.low);
  accumulator.finish(surface_.high, sums_.high, radiance.high);
  if (!accumulator.linear()) includeMixedSums(radiance);
  // The capture's formats may clip what the reference holds.
  for (int channel = 0; channel < 3; ++channel) {
    for (int i = 0; i < kTilePixels; ++i)
      radiance.center[channel][i] = std::max(std::min(radiance.center[channel][i], radiance.high[channel][i]),
                                             radiance.low[channel][i]);
  }
}

// Where sums are multiplied, more of one may give less of a channel.
void LightRanger::includeMixedSums(Ranged<Planes3>& radiance) {
  const Accumulator& accumulator = *stage_.accumulator;
  for (size_t plane = 3; plane < sums_.low.planes.size(); ++plane) {
    std::swap(sums_.low.planes[plane], sums_.high.planes[plane]);
    for (const auto& [tile, sums] :
         {std::pair(&surface_.low, &sums_.low), std::pair(&surface_.high, &sums_.high)}) {
      Planes3 mixed;
      accumulator.finish(*tile, *sums, mixed);
      for (int channel = 0; channel < 3; ++channel)
        includePlane(mixed[channel], radiance.low[channel], radiance.high[channel]);
    }
    std::swap(sums_.low.planes[plane], sums_.high.planes[plane]);
  }
  // Radiance is then a buffer of its own.
  const float slack = 2 * allowance::kArithmetic;
  for (int channel = 0; channel < 3; ++channel) {
    for (float& value : radiance.low[channel]) value *= 1 - slack;
    for (float& value : radiance.high[channel]) value *= 1 + slack;
  }
}

}  // namespace goldlight
#endif
