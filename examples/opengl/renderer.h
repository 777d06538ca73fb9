// A deferred frame: the G-buffer; each light's shadow maps and then its volume; the resolve.
#pragma once

#include "geometry_pass.h"
#include "light_pass.h"
#include "shadow_pass.h"

namespace example {

class Renderer {
 public:
  Renderer(const Scene& scene, const Model& model, const Formats& formats,
           const std::filesystem::path& shaderFolder);

  // Returns when the GPU has finished.
  void drawFrame();
  // After a frame: each shadowed light's visibility, by its name.
  [[nodiscard]] std::map<std::string, GLuint> drawVisibilities();
  [[nodiscard]] const Targets& targets() const { return targets_; }

 private:
  void resolve();

  const Scene& scene_;
  Frustum seen_;
  Targets targets_;
  Shaders shaders_;
  GeometryPass geometry_;
  ShadowPass shadows_;
  LightPass lights_;
  GLuint pictureFramebuffer_;
  GLuint noVertices_ = 0;
};

}  // namespace example
