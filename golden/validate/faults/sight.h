// What a surface sees of a light, for guesses about shadows. Rays serve here, since a guess need only come
// near.
#pragma once

#include "golden/validate/faults/fault_table.h"
#include "shadows/fit.h"

namespace goldlight {

// How a guess changes the range of S.
enum class Sight { kUnchanged, kLit, kDark, kMaybeLit, kMaybeDark, kFree };

// One shadowed light, or all of them.
struct ShadowSuspect {
  std::vector<size_t> lights;
};

// Those whose shadows would account for most of the bad pixels, if they were loosened like this everywhere.
[[nodiscard]] std::vector<ShadowSuspect> shadowSuspects(const Trials& trials, Sight loosened);

[[nodiscard]] Guess guessWithSight(const ShadowSuspect& suspect,
                                   std::function<Sight(size_t light, const ShownSurface&)> sightOf);

[[nodiscard]] std::vector<ShadowView> shadowViewsOf(const Trials& trials, size_t light);

// The view that serves a surface, as fitShadowViews() numbers them.
[[nodiscard]] size_t shadowViewOf(const Trials& trials, size_t light, std::span<const ShadowView> views,
                                  const ShownSurface& surface);

// From just off the surface to where the light's casters begin.
struct LightPath {
  glm::vec3 origin;
  glm::vec3 direction;
  float length;
  glm::vec3 normal;  // of the face, toward the light
  float texel;
};

[[nodiscard]] LightPath pathToLight(const Trials& trials, size_t light, const ShownSurface& surface);

// The caster nearest the surface; and how far from it the one nearest the light is, which is what a map
// holds.
[[nodiscard]] std::optional<RayHit> nearestCaster(const Trials& trials, size_t light,
                                                  const ShownSurface& surface);
[[nodiscard]] std::optional<double> farthestCaster(const Trials& trials, size_t light,
                                                   const ShownSurface& surface);

// Lit or dark where a few rays across the filter's reach, and `wider` metres more, agree; else free.
[[nodiscard]] Sight sightThroughFilter(const Trials& trials, const RayScene& rays, size_t light,
                                       const ShownSurface& surface, float wider = 0);

// The scene's cut-outs alone, cast whole.
struct SolidCasters {
  explicit SolidCasters(const Trials& trials);

  Scene scene;
  MeshCache meshes;
  DrawList list;
  RayScene rays;
};

}  // namespace goldlight
