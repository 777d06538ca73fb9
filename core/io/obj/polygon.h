#pragma once

#include <span>
#include <vector>

#include "core/math/geometry.h"

namespace goldlight::obj {

// Twice the area, along the normal.
[[nodiscard]] dvec3 areaVector(std::span<const dvec3> corners);

// Appends n - 2 triangles with the polygon's winding, as indices of its n corners. It may be concave, and
// reach its holes along doubled edges. A convex one becomes a fan from its first corner.
void triangulate(std::span<const dvec3> corners, std::vector<glm::uvec3>& triangles);

}  // namespace goldlight::obj
