// Where a light's shadow maps look. Does not draw or sample them.
#pragma once

#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

// One square map, of the shadow's `size`.
struct ShadowView {
  // A sun's is orthographic, and its near plane lies before every caster. Otherwise near and far are view
  // depths that enclose the shadow's own, which are distances.
  Camera camera;
  // A sun's: the map serves pixels up to this view depth in the scene's camera, and from `blendStart` on it
  // fades into the next.
  double splitEnd = 0;
  double blendStart = 0;
  // A texel's width in metres; for a perspective map, at a view depth of 1.
  double texel = 0;
};

// A sun's splits from near to far, a narrow spot's one map, or cube faces toward the world's +X, -X, +Y, -Y,
// +Z and -Z. Each reaches a little past what it serves, so that filter and bias never leave it.
// `light` must have a shadow. `casters` is boundsOf(scene).
[[nodiscard]] std::vector<ShadowView> fitShadowViews(const Scene& scene, const Light& light,
                                                     const Box& casters);

[[nodiscard]] size_t shadowViewCount(const Light& light);
// "split1", "spot" or "+x".
[[nodiscard]] std::string shadowViewName(const Light& light, size_t view);

// In texels: how far the filter reads along an axis, and toward a corner; and the most that bias moves a
// lookup.
[[nodiscard]] double filterRadius(const Shadow& shadow);
[[nodiscard]] double filterReach(const Shadow& shadow);
[[nodiscard]] double lookupOffset(const Shadow& shadow);

}  // namespace goldlight
