#include "core/scene/camera.h"

#include <cmath>

namespace goldlight {

dmat3 lookRotation(dvec3 forward, dvec3 up) {
  const dvec3 back = -glm::normalize(forward);
  dvec3 right = glm::cross(up, back);
  // Along `up`, take the basis that a camera facing -Z reaches by pitching there.
  if (glm::length(right) <= 1e-9 * glm::length(up))
    right = glm::cross(std::abs(back.z) < 0.9 ? dvec3(0, 0, back.y > 0 ? -1 : 1) : dvec3(0, 1, 0), back);
  right = glm::normalize(right);
  return {right, glm::cross(back, right), back};
}

dmat4 viewMatrix(dvec3 position, const dmat3& rotation) {
  dmat4 view(glm::transpose(rotation));
  view[3] = dvec4(-(position * rotation), 1);
  return view;
}

dvec2 halfExtent(const Camera& camera, ivec2 size) {
  return {camera.halfWidth.value_or(camera.halfHeight * size.x / size.y), camera.halfHeight};
}

dmat4 projectionMatrix(const Camera& camera, ivec2 size, ClipDepth clipDepth) {
  const dvec2 half = halfExtent(camera, size);
  const dvec2 shift = camera.shift + dvec2(2, -2) * camera.jitter / dvec2(size);
  dmat4 m(0);
  m[0][0] = 1 / half.x;
  m[1][1] = 1 / half.y;
  if (camera.orthographic) {
    m[2][2] = -1 / (camera.far - camera.near);
    m[3] = {shift, camera.near * m[2][2], 1};
  } else {
    m[2] = {-shift, -1 / (1 - camera.near / camera.far), -1};
    m[3][2] = camera.near * m[2][2];
  }
  if (clipDepth == ClipDepth::kMinusOneToOne)
    for (int column = 0; column < 4; ++column) m[column][2] = 2 * m[column][2] - m[column][3];
  return m;
}

dmat4 pixelMatrix(const Camera& camera, ivec2 size) {
  const dvec2 halfSize = dvec2(size) / 2.0;
  const dvec2 scale = halfSize / halfExtent(camera, size);
  const dvec2 center = halfSize * (1.0 + dvec2(1, -1) * camera.shift) + camera.jitter;
  dmat4 m(1);
  m[0][0] = scale.x;
  m[1][1] = -scale.y;
  m[2] = {camera.orthographic ? dvec2(0) : -center, -1, 0};
  m[3] = {camera.orthographic ? center : dvec2(0), 0, 1};
  return m * camera.view;
}

}  // namespace goldlight
