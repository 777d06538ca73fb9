// Unit vectors and normals, where a vector or a transform may be degenerate.
#pragma once

#include "core/math/geometry.h"

namespace goldlight {

// The angle between two edges that leave a corner, in radians; 0 if one has no length.
[[nodiscard]] double cornerAngle(dvec3 first, dvec3 second);

// `v` at unit length, or zero if it has no direction.
[[nodiscard]] dvec3 unitOrZero(dvec3 v);

// Some unit vector at right angles to a unit or zero normal.
[[nodiscard]] dvec3 anyAcross(dvec3 normal);

// What turns normals: the inverse transpose up to a positive factor, which exists even where `m` flattens.
[[nodiscard]] dmat3 normalTransform(const dmat3& m);

}  // namespace goldlight
