// Draws one light's shadow maps into the layers of a depth texture, with reversed depth.
#pragma once

#include "model.h"

namespace example {

class ShadowPass {
 public:
  ShadowPass(const Scene& scene, const Model& model, Shaders& shaders);

  // Skips the maps that lie outside `seen`. The texture serves the next light too, so use it first.
  [[nodiscard]] GLuint draw(const Light& light, const Shadow& shadow, const Frustum& seen);

 private:
  GLuint textureFor(const Shadow& shadow);
  void drawCaster(const Draw& draw, const glm::dmat4& worldToClip, glm::vec3 lightPosition, float near);

  const Scene& scene_;
  const Model& model_;
  Shaders& shaders_;
  Program& solid_;
  GLuint framebuffer_ = createFramebuffer({}, 0);
  std::map<std::pair<int, size_t>, GLuint> textures_;  // by size and layers
};

}  // namespace example
