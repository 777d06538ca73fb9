// The built-in shapes. Each fills the box from -0.5 to 0.5, and has normals and one set of UVs.
#pragma once

#include "core/scene/mesh.h"
#include "core/scene/names.h"

namespace goldlight {

enum class Shape { kPlane, kBox, kSphere, kCylinder, kCone, kTorus };

template <>
inline constexpr auto kNames<Shape> = names("plane", "box", "sphere", "cylinder", "cone", "torus");

[[nodiscard]] constexpr bool isRound(Shape shape) { return shape != Shape::kPlane && shape != Shape::kBox; }

// `segments` counts the steps around a round shape's Y axis (3 or more), or along each edge of the others.
[[nodiscard]] Mesh makeShape(Shape shape, int segments);
[[nodiscard]] size_t triangleCount(Shape shape, int segments);

}  // namespace goldlight
