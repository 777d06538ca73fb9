// How lights combine into radiance, a tile at a time. It cannot tell where the G-buffer came from, and it
// does not sample shadows, cull lights or resolve.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/gbuffer/tile.h"
#include "lighting/light_rig.h"

namespace goldlight {

// What one light adds to each pixel, or many lights together. The accumulator says what the planes mean.
using LightTerms = std::array<Planes3, 2>;

// The accumulation buffer, as its format holds it.
struct Sums {
  std::array<Plane, 5> planes;
  Plane overflow;  // 1 where the format has clipped
};

struct Reflected {
  Planes3 diffuse;
  Planes3 specular;
};

// What stands between a light and a tile. Null planes hide nothing.
struct Incidence {
  const Plane* shadow = nullptr;    // S
  const Plane* inVolume = nullptr;  // 1 or 0
};

// Planes of Sums that users may ask for as a layer.
struct SumLayer {
  std::string_view name;
  int first;
  int count;
};

class Accumulator {
 public:
  virtual ~Accumulator() = default;

  // The sums before any light.
  virtual void start(const GBufferTile& tile, Sums& sums) const = 0;
  // False when the light adds nothing to any pixel. No term is negative, and none falls as S rises.
  virtual bool shade(const GBufferTile& tile, const PlacedLight& light, Incidence incidence,
                     LightTerms& terms) const = 0;
  virtual void add(const LightTerms& terms, Sums& sums) const = 0;
  // Radiance, with the background where nothing is drawn.
  virtual void finish(const GBufferTile& tile, const Sums& sums, Planes3& radiance) const = 0;

  // The light that these terms reflect if they are alone, before any rounding.
  virtual void reflect(const GBufferTile& tile, const LightTerms& terms, Reflected& reflected) const = 0;
  // The part of the light's strength that arrives at each pixel, shadows aside.
  virtual void attenuate(const GBufferTile& tile, const PlacedLight& light, const Plane* inVolume,
                         Plane& attenuation) const = 0;
  // Whether shadows matter only where the shading normal faces the light.
  [[nodiscard]] virtual bool lightsFacingOnly() const = 0;
  // The first plane of the terms that holds highlights, and the one after the last.
  [[nodiscard]] virtual std::pair<int, int> highlightPlanes() const = 0;
  // Whether radiance is a sum over the lights.
  [[nodiscard]] virtual bool linear() const = 0;
  [[nodiscard]] virtual std::vector<SumLayer> layers() const = 0;
};

// The scene must outlive it.
[[nodiscard]] std::unique_ptr<Accumulator> makeAccumulator(const Scene& scene);
[[nodiscard]] std::unique_ptr<Accumulator> makeAdditiveAccumulator(const Scene& scene);
[[nodiscard]] std::unique_ptr<Accumulator> makeSkyxAccumulator(const Scene& scene);

}  // namespace goldlight
