#include "golden/validate/surface_range.h"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/validate/surface_range.cpp"
#include <hwy/foreach_target.h>

#include "golden/validate/allowance-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// Calls visit(plane of one tile, the same of another) for each plane that has a range.
template <class Tile, class Other, class Visit>
void forEachRangedPlane(Tile& a, Other& b, const Visit& visit) {
  for (const auto planes : {&GBufferTile::baseColor, &GBufferTile::emissive, &GBufferTile::specular})
    for (int channel = 0; channel < 3; ++channel) visit((a.*planes)[channel], (b.*planes)[channel]);
  for (const auto plane :
       {&GBufferTile::depth, &GBufferTile::alpha, &GBufferTile::roughness, &GBufferTile::metallic,
        &GBufferTile::occlusion, &GBufferTile::geometricRoughness, &GBufferTile::f0})
    visit(a.*plane, b.*plane);
}

void includeVariant(const GBufferTile& variant, SurfaceRange& range) {
  forEachRangedPlane(range.low, variant, [](Plane& low, const Plane& value) HWY_ATTR {
    for (int i = 0; i < kTilePixels; i += kLanes) store(min(load(low, i), load(value, i)), low, i);
  });
  forEachRangedPlane(range.high, variant, [](Plane& high, const Plane& value) HWY_ATTR {
    for (int i = 0; i < kTilePixels; i += kLanes) store(max(load(high, i), load(value, i)), high, i);
  });
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Floats chord = length(load(variant.normal, i) - load(range.center.normal, i));
    store(max(load(range.normalAngle, i), chord), range.normalAngle, i);
  }
}

// 0 where a lane's material lacks the map; else how much its factor scales a texel's step.
struct MapFlags {
  Plane baseColor{}, emissive{}, specular{}, normal{}, occlusion{}, metallicRoughness{};

  MapFlags(const DrawList& list, const TileIds& ids) {
    DrawCursor draws(list);
    const BoundMaterial* last = nullptr;
    float colorScale = 0;
    for (int i = 0; i < kTilePixels; ++i) {
      if (ids[i] == kNoTriangle) continue;
      const BoundMaterial& material = *draws.at(ids[i]).material;
      // A step of sRGB is reckoned from the product, where it is larger by the factor's power -1 / 2.4.
      if (std::exchange(last, &material) != &material)
        colorScale = std::pow(static_cast<float>(goldlight::largest(material.source->baseColor)), 1 / 2.4F);
      baseColor[i] = material.baseColor ? colorScale : 0;
      emissive[i] = material.emissive ? 1 : 0;
      specular[i] = material.specular ? 1 : 0;
      normal[i] = material.normal ? static_cast<float>(std::abs(material.source->normalScale)) : 0;
      occlusion[i] = material.occlusion ? 1 : 0;
      metallicRoughness[i] = material.metallicRoughness ? 1 : 0;
    }
  }
};

// What filtering may add to a range that is already `spread` wide, where a texel's step is `step`.
HWY_INLINE Floats texelSlack(Floats step, Floats spread, Floats mipLevel) {
  return min(step * (mipLevel * allowance::kTexelStepsPerLevel + allowance::kPlainTexelSteps) + spread * 0.1F,
             step * allowance::kMostTexelSteps);
}

// The least that an sRGB texel may have become by this level.
HWY_INLINE Floats darkestInMips(Floats value, Floats mipLevel) {
  const Floats step = formatStep(Format::kSrgb8, 0);
  return sqrt(max(value * value - step * step * mipLevel * allowance::kDarkLossPerLevel, 0));
}

// Every format holds 0 and 1 exactly.
void widenPlane(Plane& lows, Plane& highs, const Plane& textured, const Plane& mipLevel, Format texels,
                Format stored) {
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Floats low = load(lows, i), high = load(highs, i);
    const Mask exact = (low == high) & ((high == 0) | (high == 1));
    const Floats level = load(mipLevel, i), scale = load(textured, i);
    const Floats filtering = texelSlack(formatStep(texels, high), high - low, level) * scale;
    const Floats storing =
        formatStep(stored, high) * allowance::storedSteps(stored) + high * allowance::kMaterialValue;
    const Floats darkening =
        texels == Format::kSrgb8 ? low - darkestInMips(low, select(scale > 0, level, 0)) : Floats(0);
    const Floats slack = select(exact, 0, filtering + storing);
    store(max(low - select(exact, 0, max(filtering, darkening) + storing), 0), lows, i);
    store(select(high <= 1, min(high + slack, 1), high + slack), highs, i);
    if (stored == Format::kSrgb8 || stored == Format::kUnorm8) store(min(load(lows, i), 1), lows, i);
  }
}

float formatStepKernel(Format format, float value) { return firstLane(formatStep(format, value)); }

void formatStepsKernel(Format format, const Plane& values, Plane& steps) {
  for (int i = 0; i < kTilePixels; i += kLanes) store(formatStep(format, load(values, i)), steps, i);
}

void addAllowances(const SurfaceView& view, const Capture& capture, const SampleTile& tile,
                   const Plane& mipLevel, SurfaceRange& range) {
  const MapFlags maps(*view.list, tile.ids);
  const auto widen = [&](Plane& lows, Plane& highs, const Plane& textured, Format texels, Format stored) {
    widenPlane(lows, highs, textured, mipLevel, texels, stored);
  };
  const Formats& formats = capture.formats;
  GBufferTile &low = range.low, &high = range.high;
  for (int c = 0; c < 3; ++c) {
    widen(low.baseColor[c], high.baseColor[c], maps.baseColor, Format::kSrgb8, formats.baseColor);
    widen(low.emissive[c], high.emissive[c], maps.emissive, Format::kSrgb8, Format::kF16);
    widen(low.specular[c], high.specular[c], maps.specular, Format::kSrgb8,
          formats.material == Format::kF32 ? Format::kF32 : Format::kUnorm10);
  }
  widen(low.roughness, high.roughness, maps.metallicRoughness, Format::kUnorm8, formats.material);
  widen(low.metallic, high.metallic, maps.metallicRoughness, Format::kUnorm8, formats.material);
  widen(low.occlusion, high.occlusion, maps.occlusion, Format::kUnorm8, formats.material);
  widen(low.alpha, high.alpha, maps.baseColor, Format::kUnorm8, Format::kF16);

  const Camera& camera = view.list->scene->camera;
  for (int i = 0; i < kTilePixels; i += kLanes) {
    store(load(low.geometricRoughness, i) * (1 - allowance::kGeometricRoughness), low.geometricRoughness, i);
    store(load(high.geometricRoughness, i) * (1 + allowance::kGeometricRoughness), high.geometricRoughness,
          i);
    const Floats spread = load(range.normalAngle, i);
    const Floats steps = load(mipLevel, i) * allowance::kNormalStepsPerLevel + allowance::kPlainNormalSteps;
    store(spread + steps * (2.0F / 255) * load(maps.normal, i) +
              (allowance::normalFormatAngle(formats.normal) + allowance::kNormalAngle),
          range.normalAngle, i);

    const Floats error =
        select(isDrawn(range.center, i),
               depthError(camera, allowance::windowDepth(formats.depth), load(high.depth, i)), 0);
    store(load(low.depth, i) - error, low.depth, i);
    store(load(high.depth, i) + error, high.depth, i);
    const Vec3s deeper = perMetreOfDepth(load(range.center.toEye, i), view.forward) * error;
    for (size_t k = 0; k < range.corners.size(); ++k)
      store(load(range.corners[k], i) + (k % 2 == 0 ? deeper : -deeper), range.corners[k], i);
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(includeVariant);
HWY_EXPORT(addAllowances);
HWY_EXPORT(formatStepKernel);
HWY_EXPORT(formatStepsKernel);

namespace {

struct SurfaceVariant {
  glm::vec2 offset;
  float lodBias;
};

void fillVariant(const SurfaceView& view, const SampleTile& tile, SurfaceVariant variant,
                 const SurfaceEdit& edit, GBufferTile& into) {
  SurfaceView biased = view;
  biased.lodBias = variant.lodBias;
  into.specular = {};
  into.f0 = {};
  fillGBuffer(biased, tile.patch(variant.offset), into);
  if (edit) edit(view, tile, into);
}

constexpr float kNoLevel = 99;

// The last level of any of the material's maps that is still made by halving exactly.
float lastEvenLevel(const BoundMaterial& material) {
  float level = kNoLevel;
  for (const auto slot : kBoundMaps) {
    const BoundMap& map = material.*slot;
    if (!map) continue;
    for (const float size : {map.chain->levels[0].width, map.chain->levels[0].height})
      if (const auto side = static_cast<unsigned>(size); !std::has_single_bit(side))
        level = std::min(level, static_cast<float>(std::countr_zero(side)));
  }
  return level;
}

// By lane, in pixels. Absent when no lane's textures have an odd level.
std::optional<Plane> oddMipShifts(const SurfaceView& view, const SampleTile& tile, const Plane& mipLevel) {
  Plane levels;
  DrawCursor draws(*view.list);
  const BoundMaterial* last = nullptr;
  float level = kNoLevel;
  for (int i = 0; i < kTilePixels; ++i) {
    const BoundMaterial* material = tile.ids[i] == kNoTriangle ? last : draws.at(tile.ids[i]).material;
    if (std::exchange(last, material) != material) level = lastEvenLevel(*material);
    levels[i] = level;
  }
  if (*std::min_element(levels.begin(), levels.end()) == kNoLevel) return {};
  Plane shifts;
  for (int i = 0; i < kTilePixels; ++i)
    shifts[i] = allowance::kOddMipShift * std::clamp(mipLevel[i] - levels[i], 0.0F, 1.0F);
  return shifts;
}

// The first four nudge the sample along each diagonal.
std::vector<SurfaceVariant> surfaceVariants(const Capture& capture) {
  const float nudge = allowance::subpixel(capture);
  std::vector<SurfaceVariant> variants{{{nudge, nudge}, -allowance::kLod},
                                       {{-nudge, -nudge}, allowance::kLod},
                                       {{nudge, -nudge}, 0},
                                       {{-nudge, nudge}, 0}};
  // An anisotropic filter averages sharper taps from across the pixel.
  const float sharpest = allowance::leastLodBias(capture);
  const int steps = static_cast<int>(std::ceil(-allowance::kLod - sharpest));
  for (int step = 1; step <= steps; ++step) {
    const float bias = std::max(-allowance::kLod - static_cast<float>(step), sharpest);
    for (const glm::vec2 offset : {glm::vec2(0, 0), {0.3, 0}, {-0.3, 0}, {0, 0.3}, {0, -0.3}})
      variants.push_back({offset, bias});
  }
  return variants;
}

}  // namespace

float formatStepNear(Format format, float value) {
  return HWY_DYNAMIC_DISPATCH(formatStepKernel)(format, value);
}

Plane formatSteps(Format format, const Plane& values) {
  Plane steps;
  HWY_DYNAMIC_DISPATCH(formatStepsKernel)(format, values, steps);
  return steps;
}

void centerSurface(const SurfaceView& view, const SampleTile& tile, const SurfaceEdit& edit,
                   SurfaceRange& range) {
  fillVariant(view, tile, {{0, 0}, 0}, edit, range.center);
  range.low = range.high = range.center;
  range.normalAngle = {};
  range.normalLength.fill(1);
  range.corners.fill(range.center.position);
}

void widenSurface(const SurfaceView& view, const Capture& capture, const SampleTile& tile,
                  const SurfaceEdit& edit, SurfaceRange& range) {
  if (range.center.models.empty()) return;

  GBufferTile variant;
  const std::vector<SurfaceVariant> variants = surfaceVariants(capture);
  for (size_t k = 0; k < variants.size(); ++k) {
    fillVariant(view, tile, variants[k], edit, variant);
    if (k < range.corners.size()) {
      range.corners[k] = variant.position;
    } else {
      variant.depth = range.center.depth;  // these move the taps, and not the pixel
    }
    HWY_DYNAMIC_DISPATCH(includeVariant)(variant, range);
  }
  SurfaceDetails details;
  measureDetails(view, tile.patch(), details);
  if (const std::optional<Plane> shifts = oddMipShifts(view, tile, details.mipLevel)) {
    for (const glm::vec2 way : {glm::vec2(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
      std::array<Plane, 2> positions = tile.positions;
      for (int i = 0; i < kTilePixels; ++i)
        for (const int axis : {0, 1}) positions[axis][i] += way[axis] * (*shifts)[i];
      fillGBuffer(view, {.ids = &tile.ids, .positions = &positions}, variant);
      if (edit) edit(view, tile, variant);
      variant.depth = range.center.depth;
      HWY_DYNAMIC_DISPATCH(includeVariant)(variant, range);
    }
  }
  HWY_DYNAMIC_DISPATCH(addAllowances)(view, capture, tile, details.mipLevel, range);
}

}  // namespace goldlight
#endif
