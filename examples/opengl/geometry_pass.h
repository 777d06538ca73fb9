// Fills the G-buffer, and starts the radiance with the background, emissive and ambient light.
#pragma once

#include "model.h"
#include "targets.h"

namespace example {

// The camera's projection, as the depth format wants it.
[[nodiscard]] glm::dmat4 cameraProjection(const Scene& scene, const Formats& formats);

class GeometryPass {
 public:
  GeometryPass(const Scene& scene, const Model& model, const Targets& targets, Shaders& shaders);
  void draw() const;

 private:
  [[nodiscard]] std::vector<const Draw*> visibleFrontToBack(const Frustum& frustum) const;
  void useMaterial(int index) const;

  const Scene& scene_;
  const Model& model_;
  const Targets& targets_;
  GLuint framebuffer_;
  std::vector<Program*> programs_;  // by material
};

}  // namespace example
