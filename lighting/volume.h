// The closed shape that a light is limited to.
#pragma once

#include <vector>

#include "core/gbuffer/tile.h"
#include "core/math/box_tree.h"

namespace goldlight {

// Points this near a volume count as inside it, so that a lamp's hemisphere lights the wall that it hangs on.
inline constexpr double kVolumeSkin = 1e-4;

struct PlacedVolume {
  PlacedVolume(const Light& light, dvec3 origin);

  VolumeShape shape;
  Box bounds;  // local, with the skin

  // A built-in shape's: from a local position less `center` to the unit shape.
  glm::vec3 center{0};
  glm::mat3 toShape{1};

  // A mesh's, in local positions. Each triangle's corners rise in y, so two that share an edge compute it
  // alike.
  std::vector<std::array<glm::vec3, 3>> triangles;
  BoxTree tree;
};

// 1 where a position is inside, else 0. `bounds` holds all the positions that matter.
void markInside(const PlacedVolume& volume, const Planes3& positions, const Box& bounds, Plane& inside);

}  // namespace goldlight
