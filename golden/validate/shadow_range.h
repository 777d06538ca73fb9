// The range of S that a correct shadow map may give a surface. Engines fit and bias their maps differently,
// so it comes from the geometry: S is held only where all that their filter and bias can reach is lit, or all
// occluded.
#pragma once

#include "golden/validate/samples.h"
#include "lighting/stage.h"

namespace goldlight {

// In 255ths.
struct ShadowRange {
  uint32_t light = 0;
  std::array<uint8_t, kTilePixels> low, center, high;
};

// For each tile of the samples, the shadowed lights that reach it, in scene order.
using ShadowRanges = std::vector<std::vector<ShadowRange>>;

[[nodiscard]] ShadowRanges boundShadows(Stage& stage, const Capture& capture, const Samples& samples);

// Those of samplesOfPixels(), picked from those of samplesOfImage() for the same coverage.
[[nodiscard]] ShadowRanges shadowsOfPixels(const Samples& image, const ShadowRanges& ranges,
                                           const Samples& chosen, std::span<const int32_t> pixels);

// Leaves every shadow free, at no cost.
[[nodiscard]] ShadowRanges freeShadows(const Stage& stage, const Samples& samples);

// By slot: whether the reference's surface is the only candidate, and no shadow on it is in doubt.
[[nodiscard]] std::vector<bool> firmSlots(const Samples& samples, const ShadowRanges& shadows);

}  // namespace goldlight
