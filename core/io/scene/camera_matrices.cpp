// From an engine's own matrices to Camera. They are indexed [column][row].
#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>

#include "core/io/scene/camera.h"

namespace goldlight {
namespace {

// Matrices are often printed with three or four decimals.
constexpr double kPrintedError = 3e-3;
constexpr double kNegligible = 1e-6;
constexpr std::string_view kOrderHint =
    "matrices are column-major, so the translation is items 13 to 15; is this one transposed?";

// Sixteen numbers, or four columns of four.
dmat4 readMatrix(const Field& field) {
  if (!field.isList() || field.items().size() != 4) return glm::make_mat4(field.numbers(16).data());
  dmat4 matrix;
  for (int column = 0; column < 4; ++column)
    matrix[column] = glm::make_vec4(field.items()[column].numbers(4).data());
  return matrix;
}

// Scaled so that w is 1, or the distance along the axis.
dmat4 normalizedProjection(const Field& field) {
  dmat4 p = readMatrix(field);
  const bool perspective = std::abs(p[2][3]) > kNegligible * std::abs(p[3][3]);
  const double scale = perspective ? std::abs(p[2][3]) : p[3][3];
  const auto zero = [&](double value) { return std::abs(value) <= kNegligible * std::abs(scale); };
  if (scale == 0 || !zero(p[0][3]) || !zero(p[1][3]) || (perspective && !zero(p[3][3])))
    throw field.error("this is neither a perspective nor an orthographic projection",
                      "give the projection alone, without the view, and column-major");
  if (perspective && std::abs(scale - 1) > kPrintedError && std::abs(std::abs(p[3][2]) - 1) < kNegligible)
    throw field.error("this projection is transposed",
                      "matrices are column-major, so its -1 or 1 is item 12");
  if (!zero(p[0][2]) || !zero(p[1][2])) throw field.error("an oblique near plane is not supported");
  const dvec2 shear = p[perspective ? 3 : 2];
  if (!zero(p[0][1]) || !zero(p[1][0]) || !zero(shear.x) || !zero(shear.y))
    throw field.error("a sheared or rotated projection is not supported",
                      "rotations and translations belong in `view`");
  p /= scale;
  const auto tiny = [](double value) { return std::abs(value) < 1 / Range::kLargest; };
  if (tiny(p[0][0]) || tiny(p[1][1]) || tiny(perspective ? p[3][2] : p[2][2]))
    throw field.error("this projection is singular");
  if (!perspective) p[2][3] = 0;
  return p;
}

// Each of these sets near and far from the two ends of the clip range, in either order, and returns the sign
// that makes the view look along -Z.
double readOrthographicDepth(const dmat4& p, double clipLow, Camera& camera) {
  const double low = (p[3][2] - clipLow) / p[2][2];
  const double high = (p[3][2] - 1) / p[2][2];
  // A reversed range and a left-handed view look alike: take the one that sees more ahead than behind.
  const bool centred = std::abs(low + high) <= kNegligible * std::abs(high - low);
  const double sign = (centred ? high : low + high) < 0 ? -1 : 1;
  camera.near = std::min(sign * low, sign * high);
  camera.far = std::max(sign * low, sign * high);
  return sign;
}

double readPerspectiveDepth(const Field& field, const dmat4& p, double clipLow, Camera& camera) {
  const double sign = p[2][3] < 0 ? 1 : -1;
  const auto inverseDepth = [&](double clipZ) { return (clipZ + sign * p[2][2]) / p[3][2]; };
  const double nearest = std::max(inverseDepth(clipLow), inverseDepth(1));
  const double farthest = std::min(inverseDepth(clipLow), inverseDepth(1));
  // Infinite projections are often nudged a little past infinity.
  if (nearest <= 0 || farthest < -kPrintedError * nearest)
    throw field.error("this projection has no near and far planes ahead of the camera",
                      "is clip_depth right?");
  camera.near = 1 / nearest;
  camera.far = farthest > 0 ? 1 / farthest : kInfinity;
  return sign;
}

}  // namespace

dmat4 readViewMatrix(const Field& field) {
  const dmat4 view = readMatrix(field);
  if (glm::length(glm::transpose(view)[3] - dvec4(0, 0, 0, 1)) > kNegligible)
    throw field.error("a view matrix's last row is 0, 0, 0, 1", kOrderHint);
  dmat3 rotation(view);
  const dmat3 excess = glm::transpose(rotation) * rotation - dmat3(1);
  if (largest(glm::abs(excess[0]) + glm::abs(excess[1]) + glm::abs(excess[2])) > 3 * kPrintedError)
    throw field.error("a view matrix that scales or shears is not supported");
  // Newton's steps to the nearest orthonormal matrix.
  for (int step = 0; step < 4; ++step) rotation = (rotation + glm::transpose(glm::inverse(rotation))) / 2.0;
  return composeTransform(view[3], rotation, dvec3(1));
}

dvec3 readProjection(const Field& section, Camera& camera) {
  const Field field = section.required("projection");
  const dmat4 p = normalizedProjection(field);
  ClipDepth clipDepth = ClipDepth::kZeroToOne;
  section.read("clip_depth", clipDepth);
  const double clipLow = clipDepth == ClipDepth::kZeroToOne ? 0 : -1;
  // Vulkan's clip space has +Y down, which engines meet by negating this element.
  const auto clipY = section.find("clip_y");
  const dvec2 upright{1, (clipY ? clipY->indexIn(names("up", "down")) == 1 : p[1][1] < 0) ? -1 : 1};

  camera.orthographic = p[2][3] == 0;
  const double zSign = camera.orthographic ? readOrthographicDepth(p, clipLow, camera)
                                           : readPerspectiveDepth(field, p, clipLow, camera);
  const dvec2 scale = dvec2(p[0][0], p[1][1]) * upright;
  camera.halfWidth = 1 / std::abs(scale.x);
  camera.halfHeight = 1 / std::abs(scale.y);
  camera.shift = upright * (camera.orthographic ? dvec2(p[3]) : -zSign * dvec2(p[2]));
  return {glm::sign(scale), zSign};
}

}  // namespace goldlight
