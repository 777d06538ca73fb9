#include "core/scene/pose.h"

#include <algorithm>

#include "core/scene/animation.h"

namespace goldlight {
namespace {

// The last frame before `frame` at which a track that places the light has a key, or 0.
int previousKeyFrame(const LightMotion& motion, int frame) {
  int previous = 0;
  const auto consider = [&](const Track& track) {
    const auto next = std::ranges::lower_bound(track.keys, frame, {}, &Track::Key::frame);
    if (next != track.keys.begin()) previous = std::max(previous, (next - 1)->frame);
  };
  if (motion.tracks) {
    consider(motion.tracks->position);
    consider(motion.tracks->aim);
  } else {
    consider(motion.mount.tracks->position);
    consider(motion.mount.tracks->rotation);
    consider(motion.mount.tracks->scale);
  }
  return previous;
}

}  // namespace

Scene poseAt(const Scene& scene, int frame) {
  Scene posed = scene;
  posed.animation = nullptr;
  if (!scene.animation) return posed;
  const Animation& animation = *scene.animation;
  for (const auto& [object, mount] : animation.objects) posed.objects[object].transform = mount.at(frame);
  for (const LightMotion& motion : animation.lights) motion.apply(frame, posed.lights[motion.light]);
  if (animation.camera) animation.camera->apply(frame, posed.camera);
  if (animation.cameraMount) posed.camera.view = viewFrom(animation.cameraMount->at(frame));
  return posed;
}

int lastMoveFrame(const Scene& scene, size_t light, int frame) {
  if (!scene.animation) return 0;
  const std::vector<LightMotion>& motions = scene.animation->lights;
  const auto motion = std::ranges::lower_bound(motions, light, {}, &LightMotion::light);
  if (motion == motions.end() || motion->light != light) return 0;
  // A light that is still on one frame between two keys is still on all of them.
  for (; frame > 0; frame = previousKeyFrame(*motion, frame)) {
    Light before;
    Light now;
    motion->apply(frame - 1, before);
    motion->apply(frame, now);
    if (before.position != now.position || before.rotation != now.rotation) return frame;
  }
  return 0;
}

}  // namespace goldlight
