// Texture filtering as OpenGL defines it, without anisotropy (docs/formulas.md#textures).
#if defined(GOLDLIGHT_TEXTURE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_TEXTURE_INL_H
#undef GOLDLIGHT_TEXTURE_INL_H
#else
#define GOLDLIGHT_TEXTURE_INL_H
#endif

#include "core/gbuffer/bound_material.h"
#include "core/math/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

struct Uvs {
  Floats u, v;
};

// A pixel's texture coordinates, and how they change to the next pixel across and down.
struct UvFootprint {
  Uvs center, across, down;
};

// The four texels around a point of one level, and the weights of the right and the lower ones.
struct TexelQuad {
  LaneArray<int32_t> upper, lower;  // where the left texel of each row starts
  Floats right, below;
};

// Where a map is read. Maps of one size, sampler and transform share it.
struct TextureTaps {
  TexelQuad fine, coarse;
  Floats coarseWeight;
  bool twoLevels;
};

struct AxisTaps {
  Ints first;
  Floats weight;
};

// To 0..1.
HWY_INLINE Floats wrapped(Floats coordinate, Wrap wrap) {
  if (wrap == Wrap::kRepeat) coordinate = coordinate - floor(coordinate);
  if (wrap == Wrap::kMirror) coordinate = abs(coordinate - 2 * round(coordinate * 0.5F));
  return saturate(coordinate);
}

HWY_INLINE AxisTaps tapsAlong(Floats texels, Floats size, Wrap wrap, Mask nearest) {
  Floats position = texels - 0.5F;
  if (any(nearest)) position = select(nearest, min(floor(texels), size - 1), position);
  if (wrap != Wrap::kRepeat) position = clamp(position, 0, size - 1);
  const Floats whole = floor(position);
  return {toInts(select(whole < 0, size - 1, whole)), position - whole};
}

// A MipLevel for each lane.
using LevelLanes = std::array<Floats, 4>;

HWY_INLINE LevelLanes lanesOfLevel(const MipLevel& level) {
  return {level.width, level.height, asFloats(Ints(level.first)), asFloats(Ints(level.row))};
}

HWY_INLINE LevelLanes lanesOfLevels(const MipChain& chain, Floats level) {
  if (all(level == firstLane(level))) return lanesOfLevel(chain.levels[static_cast<int>(firstLane(level))]);
  return gatherFour(reinterpret_cast<const float*>(chain.levels.data()),
                    lanesOf(shiftLeft<2>(toInts(level))).data());
}

// `uv` is wrapped.
HWY_INLINE void findQuad(const BoundMap& map, Uvs uv, const LevelLanes& level, Mask nearest,
                         TexelQuad& quad) {
  const auto& [width, height, first, row] = level;
  const AxisTaps x = tapsAlong(uv.u * width, width, map.sampler.wrapU, nearest);
  const AxisTaps y = tapsAlong(uv.v * height, height, map.sampler.wrapV, nearest);
  const Ints upper = asInts(first) + y.first * asInts(row) + x.first * static_cast<int>(map.chain->layout);
  storeForIndexing(upper, quad.upper);
  storeForIndexing(upper + asInts(row), quad.lower);
  quad.right = x.weight;
  quad.below = y.weight;
}

HWY_INLINE Uvs transformUvStep(const BoundMap& map, Uvs step) {
  const glm::mat3x2& m = map.uvTransform;
  return {step.u * m[0].x + step.v * m[1].x, step.u * m[0].y + step.v * m[1].y};
}

HWY_INLINE Uvs transformUv(const BoundMap& map, Uvs uv) {
  const Uvs turned = transformUvStep(map, uv);
  return {turned.u + map.uvTransform[2].x, turned.v + map.uvTransform[2].y};
}

// LOD = log2 of the longer side of the pixel's footprint in texels, plus the bias.
HWY_INLINE Floats levelOfDetail(const BoundMap& map, const UvFootprint& footprint, float bias) {
  const MipLevel& base = map.chain->levels[0];
  const Uvs across = transformUvStep(map, footprint.across), down = transformUvStep(map, footprint.down);
  const Floats longest = max(square(across.u * base.width) + square(across.v * base.height),
                             square(down.u * base.width) + square(down.v * base.height));
  // Every level of detail up to 0 reads the same texels.
  if (bias <= 0 && all(longest <= 1)) return 0;
  return 0.5F * log2(clamp(longest, 1e-30F, 1e30F)) + bias;
}

// A level of detail of 0 reads the first level with the magnification filter.
HWY_INLINE void findTaps(const BoundMap& map, Uvs meshUv, Floats lod, TextureTaps& taps) {
  const Sampler& sampler = map.sampler;
  const Uvs placed = transformUv(map, meshUv);
  const Uvs uv{wrapped(placed.u, sampler.wrapU), wrapped(placed.v, sampler.wrapV)};
  const Mask minified = lod > 0;
  if (!any(minified)) {
    taps.twoLevels = false;
    return findQuad(map, uv, lanesOfLevel(map.chain->levels[0]),
                    everyLane(sampler.magnify == Filter::kNearest), taps.fine);
  }
  const Mask nearest = (minified & everyLane(sampler.minify == Filter::kNearest)) |
                       ((!minified) & everyLane(sampler.magnify == Filter::kNearest));
  const auto last = static_cast<float>(sampler.mips == MipFilter::kNone ? 0 : map.chain->levels.size() - 1);
  Floats level = clamp(lod, 0, last);
  if (sampler.mips == MipFilter::kNearest) level = abs(floor(0.5F - level));
  const Floats fine = floor(level);
  findQuad(map, uv, lanesOfLevels(*map.chain, fine), nearest, taps.fine);
  taps.coarseWeight = level - fine;
  taps.twoLevels = any(taps.coarseWeight > 0);
  if (taps.twoLevels) findQuad(map, uv, lanesOfLevels(*map.chain, min(fine + 1, last)), nearest, taps.coarse);
}

HWY_INLINE bool sameTaps(const BoundMap& a, const BoundMap& b) {
  const MipLevel &first = a.chain->levels[0], &second = b.chain->levels[0];
  return first.row == second.row && first.width == second.width && first.height == second.height &&
         a.sampler == b.sampler && a.uvSet == b.uvSet && a.uvTransform == b.uvTransform;
}

// A vector's pixels are neighbours, so a few lanes meet most of the lines that all read.
HWY_INLINE void prefetchTexels(const MipChain& chain, const TextureTaps& taps) {
  for (int lane = 0; lane < kLanes; lane += 5) {
    __builtin_prefetch(chain.words.data() + taps.fine.upper[lane]);
    __builtin_prefetch(chain.words.data() + taps.fine.lower[lane]);
    if (taps.twoLevels)
      __builtin_prefetch(chain.words.data() + (lane % 2 == 0 ? taps.coarse.upper : taps.coarse.lower)[lane]);
  }
}

HWY_INLINE Vec3s unpackTexel(Floats lowWord, Floats highWord) {
  constexpr int32_t kField = (1 << kPackedBits) - 1;
  constexpr int kGreenInLow = 32 - kPackedBits;
  constexpr int32_t kLowGreen = (1 << kGreenInLow) - 1;
  const Ints low = asInts(lowWord), high = asInts(highWord);
  const Ints green =
      (shiftRight<kPackedBits>(low) & kLowGreen) | (shiftLeft<kGreenInLow>(high) & (kField - kLowGreen));
  return {toFloats(low & kField), toFloats(green), toFloats(shiftRight<2 * kPackedBits - 32>(high))};
}

HWY_INLINE Vec3s filterColorRow(const MipChain& chain, const LaneArray<int32_t>& index, Floats right) {
  const auto words = gatherFour(chain.words.data(), index.data());
  if (chain.layout == TexelLayout::kPacked)
    return mix(unpackTexel(words[0], words[1]), unpackTexel(words[2], words[3]), right);
  const auto next = gatherFour(chain.words.data() + 4, index.data());
  return mix(Vec3s(words[0], words[1], words[2]), Vec3s(next[0], next[1], next[2]), right);
}

HWY_INLINE Vec3s filterColor(const MipChain& chain, const TexelQuad& quad) {
  return mix(filterColorRow(chain, quad.upper, quad.right), filterColorRow(chain, quad.lower, quad.right),
             quad.below);
}

HWY_INLINE Floats filterAlpha(const MipChain& chain, const TexelQuad& quad) {
  const auto upper = gatherFour(chain.words.data(), quad.upper.data());
  const auto lower = gatherFour(chain.words.data(), quad.lower.data());
  return mix(mix(upper[0], upper[1], quad.right), mix(lower[0], lower[1], quad.right), quad.below);
}

HWY_INLINE Vec3s sampleColor(const MipChain& chain, const TextureTaps& taps) {
  constexpr float kPackedStep = 1.0F / kPackedOne;
  static_assert(kPackedStep * kPackedOne == 1, "white stays exactly 1");
  Vec3s color = filterColor(chain, taps.fine);
  if (taps.twoLevels) color = mix(color, filterColor(chain, taps.coarse), taps.coarseWeight);
  return chain.layout == TexelLayout::kPacked ? color * kPackedStep : color;
}

HWY_INLINE Floats sampleAlpha(const MipChain& chain, const TextureTaps& taps) {
  const Floats fine = filterAlpha(chain, taps.fine);
  return taps.twoLevels ? mix(fine, filterAlpha(chain, taps.coarse), taps.coarseWeight) : fine;
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
