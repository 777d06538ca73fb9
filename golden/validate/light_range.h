// Carries the ranges of a surface and of its shadows through the renderer's own shading code. Interval
// arithmetic would be far too loose. Each lobe is monotonic in one angle, so its ends are found by tilting
// the normal.
#pragma once

#include "golden/validate/shadow_range.h"
#include "golden/validate/surface_range.h"

namespace goldlight {

template <class T>
struct Ranged {
  T low, center, high;
};

// Stands in for Accumulator::shade(). The tile is one of those that the range allows.
using ShadeFunction =
    std::function<bool(const SurfaceRange&, const GBufferTile&, const PlacedLight&, Incidence, LightTerms&)>;

// Adds up the lights of one tile. Its arguments must outlive it.
class LightRanger {
 public:
  LightRanger(const Stage& stage, const Capture& capture, const SurfaceRange& surface,
              const ShadeFunction& shade);

  struct Lamp {
    const PlacedLight& light;
    const Ranged<Plane>* shadow;  // null without one
    const Box& bounds;            // of the tile
  };

  // Returns what the light adds, or null for nothing.
  const Ranged<LightTerms>* add(const Lamp& lamp, bool centerOnly);
  void finish(Ranged<Planes3>& radiance);

 private:
  // Both return whether the light adds anything.
  bool shade(const GBufferTile& tile, const Lamp& lamp, Plane Ranged<Plane>::*end, LightTerms& terms) const;
  bool includeVariants(const Lamp& lamp, bool brighter);

  void includeMixedSums(Ranged<Planes3>& radiance);

  GBufferTile variant_;
  Ranged<Sums> sums_;
  Ranged<LightTerms> terms_;
  Plane additions_{};  // how often the accumulation format has rounded
  const Stage& stage_;
  const Capture& capture_;
  const SurfaceRange& surface_;
  const ShadeFunction& shade_;
};

}  // namespace goldlight
