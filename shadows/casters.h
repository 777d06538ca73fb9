// What casts shadows at a frame: the scene as it stands or, for a static shadow, as it stood.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "core/rays/ray_scene.h"

namespace goldlight {

// Builds earlier poses and ray scenes when they are first asked for, so it is for one thread at a time.
// The scene, the list and the meshes must outlive it.
class Casters {
 public:
  // `list` shows `animated` at `frame`.
  Casters(const Scene& animated, int frame, const DrawList& list, MeshCache& meshes)
      : animated_(animated), frame_(frame), list_(list), meshes_(meshes) {}

  // The frame whose pose casts this light's shadow.
  [[nodiscard]] int frameOf(size_t light) const;
  [[nodiscard]] const DrawList& listOf(size_t light);
  [[nodiscard]] const RayScene& raysOf(size_t light);
  [[nodiscard]] bool hasOtherFrames() const { return animated_.frames > 1; }

 private:
  struct Pose {
    std::optional<Scene> scene;
    std::optional<DrawList> list;
    std::optional<RayScene> rays;
  };

  const Scene& animated_;
  int frame_;
  const DrawList& list_;
  MeshCache& meshes_;
  std::map<int, Pose> poses_;
};

}  // namespace goldlight
