#include "core/math/directions.h"

#include <cmath>

namespace goldlight {

double cornerAngle(dvec3 first, dvec3 second) {
  return std::atan2(glm::length(glm::cross(first, second)), glm::dot(first, second) + 0.0);
}

dvec3 unitOrZero(dvec3 v) {
  const double length = glm::length(v);
  return length > 1e-150 && length < kInfinity ? v / length : dvec3(0);
}

dvec3 anyAcross(dvec3 normal) {
  const dvec3 axis = std::abs(normal.x) < 0.9 ? dvec3(1, 0, 0) : dvec3(0, 0, 1);
  return glm::normalize(axis - normal * glm::dot(axis, normal));
}

dmat3 normalTransform(const dmat3& m) {
  const dmat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
  return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

}  // namespace goldlight
