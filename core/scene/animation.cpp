#include "core/scene/animation.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "core/math/directions.h"

namespace goldlight {
namespace {

glm::dquat toQuaternion(dvec4 v) { return {v.w, v.x, v.y, v.z}; }
dvec4 fromQuaternion(const glm::dquat& q) { return {q.x, q.y, q.z, q.w}; }

// A value that two keys share is returned bit for bit, so that a static shadow map sees no movement.
template <class Blend>
dvec4 valueAt(const Track& track, int frame, Blend blend) {
  const auto next = std::ranges::upper_bound(track.keys, frame, {}, &Track::Key::frame);
  if (next == track.keys.begin()) return next->value;
  const Track::Key& previous = *(next - 1);
  if (next == track.keys.end() || previous.frame == frame || previous.value == next->value)
    return previous.value;
  return blend(previous.value, next->value,
               static_cast<double>(frame - previous.frame) / (next->frame - previous.frame));
}

dmat3 rotationToward(dvec3 forward, dvec3 up) {
  const auto orElse = [](dvec3 v, dvec3 fallback) { return v == dvec3(0) ? fallback : v; };
  return lookRotation(orElse(unitOrZero(forward), {0, 0, -1}), orElse(unitOrZero(up), {0, 1, 0}));
}

dvec3 towardSun(dvec2 degrees) {
  const double elevation = glm::radians(degrees.x);
  const double azimuth = glm::radians(degrees.y);
  return {-std::cos(elevation) * std::cos(azimuth), std::sin(elevation),
          std::cos(elevation) * std::sin(azimuth)};
}

}  // namespace

dvec4 Track::linearAt(int frame) const {
  return valueAt(*this, frame, [](dvec4 a, dvec4 b, double t) { return a + (b - a) * t; });
}

dmat3 Track::rotationAt(int frame) const {
  return rotationFromQuaternion(valueAt(*this, frame, [](dvec4 a, dvec4 b, double t) {
    return fromQuaternion(glm::slerp(toQuaternion(a), toQuaternion(b), t));
  }));
}

dmat4 ObjectTracks::at(int frame) const {
  return composeTransform(position.linearAt(frame), rotation.rotationAt(frame), scale.linearAt(frame));
}

void LightTracks::apply(int frame, dvec3 offset, Light& light) const {
  light.position = dvec3(position.linearAt(frame)) + offset;
  if (aimedBy == Aim::kRotation) {
    light.rotation = aim.rotationAt(frame);
  } else {
    const dvec3 value = aim.linearAt(frame);
    light.rotation = rotationToward(aimedBy == Aim::kAngles ? -towardSun(value) : value, {0, 1, 0});
  }
  light.color = color.linearAt(frame);
  light.intensity = intensity.linearAt(frame).x;
  light.range = range.linearAt(frame).x;
  light.innerAngle = innerAngle.linearAt(frame).x;
  light.outerAngle = outerAngle.linearAt(frame).x;
}

void CameraTracks::apply(int frame, Camera& camera) const {
  const dvec3 eye = position.linearAt(frame);
  camera.view = viewMatrix(eye, rotationToward(dvec3(target.linearAt(frame)) - eye, up.linearAt(frame)));
  camera.jitter = jitter.linearAt(frame);
  if (lens) camera.halfHeight = halfHeightFromLens(lens->linearAt(frame).x, camera.orthographic);
}

dmat4 Mount::at(int frame) const {
  dmat4 transform = tracks->at(frame);
  transform[3] += dvec4(offset, 0);
  return transform * local;
}

void LightMotion::apply(int frame, Light& posed) const {
  if (tracks) {
    tracks->apply(frame, mount.offset, posed);
    return;
  }
  const dmat4 transform = mount.at(frame);
  posed.position = transform[3];
  posed.rotation = rotationOf(transform);
}

double halfHeightFromLens(double lens, bool orthographic) {
  return orthographic ? lens / 2 : std::tan(glm::radians(lens) / 2);
}

dvec4 quaternionFromAngles(dvec3 degrees) { return fromQuaternion(glm::dquat(glm::radians(degrees))); }

dmat4 composeTransform(dvec3 position, const dmat3& rotation, dvec3 scale) {
  return {dvec4(rotation[0] * scale.x, 0), dvec4(rotation[1] * scale.y, 0), dvec4(rotation[2] * scale.z, 0),
          dvec4(position, 1)};
}

dmat3 rotationFromQuaternion(dvec4 quaternion) {
  return glm::mat3_cast(glm::normalize(toQuaternion(quaternion)));
}

dmat3 rotationOf(const dmat4& transform) { return rotationToward(-transform[2], transform[1]); }

dmat4 viewFrom(const dmat4& transform) { return viewMatrix(transform[3], rotationOf(transform)); }

}  // namespace goldlight
