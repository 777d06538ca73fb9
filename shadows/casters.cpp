#include "shadows/casters.h"

#include "core/scene/pose.h"

namespace goldlight {

int Casters::frameOf(size_t light) const {
  const std::optional<Shadow>& shadow = list_.scene->lights[light].shadow;
  const bool isStatic = shadow && shadow->update == ShadowUpdate::kStatic;
  return isStatic ? lastMoveFrame(animated_, light, frame_) : frame_;
}

const DrawList& Casters::listOf(size_t light) {
  const int frame = frameOf(light);
  if (frame == frame_ || !animated_.animation) return list_;
  Pose& pose = poses_[frame];
  if (!pose.list) pose.list.emplace(pose.scene.emplace(poseAt(animated_, frame)), meshes_, list_.origin);
  return *pose.list;
}

const RayScene& Casters::raysOf(size_t light) {
  Pose& pose = poses_[animated_.animation ? frameOf(light) : frame_];
  if (!pose.rays) pose.rays.emplace(listOf(light));
  return *pose.rays;
}

}  // namespace goldlight
