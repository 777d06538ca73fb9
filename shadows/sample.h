// How much of a light each pixel of a tile sees: S, which is 1 when lit and 0 when occluded.
// Does not apply the shadow's `intensity` or `floor`: that is lighting's work.
#pragma once

#include "core/rays/ray_scene.h"
#include "shadows/shadow_map.h"

namespace goldlight {

// A light's shadow in local floats, ready for lookups. Its maps' texels, and the rays, must outlive it.
struct ShadowLookup {
  struct Map {
    const float* texels;  // null where no pixel reads the map
    glm::mat4x3 toTexels;
    ivec2 first, end;  // the texels that are stored
    int rowLength;
    float texel, splitEnd, blendStart;
  };

  ShadowLookup() = default;
  // `rayScene` is needed for traced shadows alone.
  ShadowLookup(const LightShadow& shadow, const Light& light, const SurfaceView& view,
               const RayScene* rayScene);

  Shadow settings;
  std::vector<Map> maps;
  const RayScene* rays = nullptr;
  const DrawList* list = nullptr;
  bool sun = false;
  glm::vec3 position{0};
  glm::vec3 toSun{0};  // against the light's direction
  float far = 0;       // shadows end at this distance from the light; a sun's at this view depth
  glm::vec3 eye{0};
  glm::vec3 forward{0};
};

struct ShadowTile {
  Plane visibility;
  Plane map;  // the split, cube face or spot map that was read, from 1; 0 for none
};

// With `facingOnly`, pixels whose shading normal faces away from the light may be left at 1.
void sampleShadow(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile, bool facingOnly,
                  ShadowTile& result);

// How wide a texel of one of the light's maps is at a local position, in metres.
[[nodiscard]] float texelAt(const ShadowLookup& lookup, size_t map, glm::vec3 position);

// The cube face, as fitShadowViews() numbers them, that a direction from the light leaves through.
[[nodiscard]] int cubeFaceOf(glm::vec3 direction);

// The ray of a traced shadow from one pixel: it starts just off the surface, on the light's side.
struct ShadowRay {
  glm::vec3 origin;
  glm::vec3 direction;
  float length;  // 0 or less where the shadow does not reach
};

[[nodiscard]] ShadowRay shadowRay(const ShadowLookup& lookup, const Patch& patch, const GBufferTile& tile,
                                  int index);

}  // namespace goldlight
