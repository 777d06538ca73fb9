// Adds one light at a time to the radiance, at the pixels that its volume covers.
#pragma once

#include "scene.h"
#include "targets.h"

namespace example {

class LightPass {
 public:
  LightPass(const Scene& scene, const Targets& targets, Shaders& shaders);

  // `shadowMaps` is what ShadowPass drew for this light, or 0.
  void add(const Light& light, GLuint shadowMaps);
  // A new texture with the light's visibility alone, for a capture.
  [[nodiscard]] GLuint drawVisibility(const Light& light, GLuint shadowMaps);

 private:
  struct Proxy {
    GLuint vertices = 0;
    GLsizei count = 0;
  };

  static Proxy upload(const std::vector<glm::vec3>& triangles);
  Program& prepare(const Light& light, GLuint shadowMaps, const std::string& defines);
  void drawProxy(Program& program, const Proxy& proxy, const glm::dmat4& proxyToClip) const;

  const Scene& scene_;
  const Targets& targets_;
  Shaders& shaders_;
  GLuint framebuffer_;
  glm::dmat4 worldToClip_;
  glm::mat4 pixelToView_;
  glm::mat4 viewToWorld_;
  Proxy screen_;
  Proxy sphere_;
  Proxy cone_;
};

}  // namespace example
