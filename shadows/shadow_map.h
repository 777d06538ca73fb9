// One light's shadow maps, drawn only where visible pixels will read them.
#pragma once

#include <span>
#include <vector>

#include "core/gbuffer/surfaces.h"
#include "core/image/image.h"
#include "shadows/fit.h"

namespace goldlight {

// A texel holds the distance from the light to the nearest caster; a sun's holds the view depth.
struct ShadowMap {
  ShadowView view;
  std::vector<BinDepths> binDepths;

  // The rectangle around the wanted bins, which is all that is stored.
  ivec2 corner{0};
  ivec2 extent{0};
  float* texels = nullptr;

  // Rows are padded, since a power of two would put a whole column in one set of the cache.
  [[nodiscard]] int rowLength() const { return extent.x + 16; }
  [[nodiscard]] size_t texelCount() const { return static_cast<size_t>(rowLength()) * extent.y; }
};

struct LightShadow {
  const Light* light = nullptr;
  std::vector<ShadowMap> maps;  // none for traced shadows

  [[nodiscard]] size_t texelCount() const;
  // Gives each map its part of `memory`, which holds texelCount() floats.
  void place(float* memory);
};

// Where the surfaces lie that shadows fall on.
struct Receivers {
  Receivers(std::vector<Slab> surfaces, const DrawList& list);

  std::vector<Slab> slabs;
  dvec3 origin;
  BoxTree tree;
};

// A light's maps, of which nothing is wanted yet.
[[nodiscard]] LightShadow fitShadow(const DrawList& list, const Light& light);
// Wants what the receivers' lookups will read; or every texel, out to any distance.
void wantLookups(LightShadow& shadow, const Receivers& receivers);
void wantWholeMaps(LightShadow& shadow);

// The maps must be placed. Returns how many were wanted at all.
size_t drawShadow(const DrawList& casters, const LightShadow& shadow);

// A whole map as one channel, Z: 0 where it is empty, and a sun's depth measured from its near plane.
[[nodiscard]] Image shadowMapImage(const ShadowMap& map, int size);

}  // namespace goldlight
