#include "renderer.h"

namespace example {
namespace {

Targets createTargets(const Scene& scene, const Formats& formats) {
  Targets targets{formats, scene.size};
  if (std::any_of(scene.materials.begin(), scene.materials.end(),
                  [](const Material& material) { return material.model.ends_with("phong"); }))
    targets.specular = createTarget(formats.specular, scene.size);
  return targets;
}

}  // namespace

Renderer::Renderer(const Scene& scene, const Model& model, const Formats& formats,
                   const std::filesystem::path& shaderFolder)
    : scene_(scene),
      seen_(scene.camera.projection * scene.camera.view),
      targets_(createTargets(scene, formats)),
      shaders_(shaderFolder, scene.defines),
      geometry_(scene, model, targets_, shaders_),
      shadows_(scene, model, shaders_),
      lights_(scene, targets_, shaders_),
      pictureFramebuffer_(createFramebuffer({targets_.picture}, 0)) {
  glCreateVertexArrays(1, &noVertices_);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glEnable(GL_FRAMEBUFFER_SRGB);
  glDisable(GL_DITHER);
}

void Renderer::drawFrame() {
  geometry_.draw();
  for (const Light& light : scene_.lights) {
    if (light.range && !seen_.touches(Box{light.position, glm::vec3(*light.range)})) continue;
    lights_.add(light, light.shadow ? shadows_.draw(light, *light.shadow, seen_) : 0);
  }
  resolve();
  glFinish();
  checkErrors();
}

std::map<std::string, GLuint> Renderer::drawVisibilities() {
  std::map<std::string, GLuint> images;
  for (const Light& light : scene_.lights)
    if (light.shadow)
      images[light.name] = lights_.drawVisibility(light, shadows_.draw(light, *light.shadow, seen_));
  return images;
}

void Renderer::resolve() {
  constexpr GLuint kRadianceUnit = 14;
  glBindFramebuffer(GL_FRAMEBUFFER, pictureFramebuffer_);
  glViewport(0, 0, scene_.size.x, scene_.size.y);
  glDisable(GL_BLEND);
  glDisable(GL_CULL_FACE);
  shaders_.get("resolve.vert", "resolve.frag", "").use();
  glBindTextureUnit(kRadianceUnit, targets_.radiance);
  glBindVertexArray(noVertices_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace example
