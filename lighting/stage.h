// A scene at one frame, in the forms that the passes read.
#pragma once

#include <memory>
#include <optional>

#include "core/gbuffer/surfaces.h"
#include "lighting/accumulator.h"
#include "shadows/casters.h"

namespace goldlight {

// The scene and the meshes must outlive it.
struct Stage {
  // Throws Error for a frame that the scene lacks, or a damaged texture.
  Stage(const Scene& animated, int frameNumber, MeshCache& meshes, std::optional<dvec3> origin = {});

  int frame;
  std::optional<Scene> ownPose;
  const Scene& scene;
  DrawList list;
  SurfaceView view;
  LightRig lights;
  std::unique_ptr<Accumulator> accumulator;
  Casters casters;
};

}  // namespace goldlight
