// What a scene's keys say. pose.h applies them.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

// Up to four numbers over time, held before the first key and after the last.
struct Track {
  struct Key {
    int frame = 0;
    dvec4 value{0};
  };
  std::vector<Key> keys;  // one or more, in rising frames

  [[nodiscard]] dvec4 linearAt(int frame) const;
  // Of unit quaternions (x, y, z, w), by the shorter arc.
  [[nodiscard]] dmat3 rotationAt(int frame) const;
};

struct ObjectTracks {
  Track position;
  Track rotation;
  Track scale;

  [[nodiscard]] dmat4 at(int frame) const;
};

enum class Aim { kRotation, kDirection, kAngles };

struct LightTracks {
  Track position;
  Aim aimedBy = Aim::kRotation;
  Track aim;
  Track color;
  Track intensity;
  Track range;
  Track innerAngle;
  Track outerAngle;

  void apply(int frame, dvec3 offset, Light& light) const;
};

struct CameraTracks {
  Track position;
  Track target;
  Track up;
  std::optional<Track> lens;  // fov_y, or ortho_height
  Track jitter;

  void apply(int frame, Camera& camera) const;
};

// Something that an object's tracks carry: one of its copies, or a node, light or camera of its model.
struct Mount {
  std::shared_ptr<const ObjectTracks> tracks;
  dvec3 offset{0};  // of the copy
  dmat4 local{1};

  [[nodiscard]] dmat4 at(int frame) const;
};

struct LightMotion {
  size_t light = 0;
  std::shared_ptr<const LightTracks> tracks;  // null: `mount` carries it
  Mount mount;                                // with tracks, only its offset counts

  void apply(int frame, Light& posed) const;
};

struct Animation {
  std::vector<std::pair<size_t, Mount>> objects;
  std::vector<LightMotion> lights;  // in the order of Scene::lights
  std::optional<CameraTracks> camera;
  std::optional<Mount> cameraMount;
};

// About X, then Y, then Z, in degrees.
[[nodiscard]] dvec4 quaternionFromAngles(dvec3 degrees);
// Translation x rotation x scale.
[[nodiscard]] dmat4 composeTransform(dvec3 position, const dmat3& rotation, dvec3 scale);
[[nodiscard]] dmat3 rotationFromQuaternion(dvec4 quaternion);
// The way that a transform's -Z and +Y point, whatever it scales, shears or flattens.
[[nodiscard]] dmat3 rotationOf(const dmat4& transform);
// The view matrix of a camera that a transform carries.
[[nodiscard]] dmat4 viewFrom(const dmat4& transform);
// Camera::halfHeight for a fov_y or an ortho_height.
[[nodiscard]] double halfHeightFromLens(double lens, bool orthographic);

}  // namespace goldlight
