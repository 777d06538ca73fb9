#include "lighting/stage.h"

#include "core/scene/pose.h"

namespace goldlight {
namespace {

std::optional<Scene> poseIfAnimated(const Scene& scene, int frame) {
  requireFrame(scene, frame);
  if (!scene.animation) return {};
  return poseAt(scene, frame);
}

}  // namespace

Stage::Stage(const Scene& animated, int frameNumber, MeshCache& meshes, std::optional<dvec3> origin)
    : frame(frameNumber),
      ownPose(poseIfAnimated(animated, frame)),
      scene(ownPose ? *ownPose : animated),
      list(scene, meshes, origin),
      view(list),
      lights(scene, list.origin),
      accumulator(makeAccumulator(scene)),
      casters(animated, frame, list, meshes) {}

}  // namespace goldlight
