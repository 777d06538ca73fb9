#include "geometry_pass.h"

namespace example {

glm::dmat4 cameraProjection(const Scene& scene, const Formats& formats) {
  return formats.reversedDepth ? reversed(scene.camera.projection) : scene.camera.projection;
}

GeometryPass::GeometryPass(const Scene& scene, const Model& model, const Targets& targets, Shaders& shaders)
    : scene_(scene),
      model_(model),
      targets_(targets),
      framebuffer_(createFramebuffer(
          {targets.radiance, targets.baseColor, targets.normal, targets.material, targets.specular},
          targets.depth)) {
  for (const Material& material : scene.materials)
    programs_.push_back(&shaders.get("geometry.vert", "geometry.frag", materialDefines(material)));
}

std::vector<const Draw*> GeometryPass::visibleFrontToBack(const Frustum& frustum) const {
  std::vector<const Draw*> visible;
  for (const Draw& draw : model_.draws)
    if (frustum.touches(draw.bounds)) visible.push_back(&draw);
  const glm::vec3 eye = glm::inverse(scene_.camera.view)[3];
  // By their far corners, so that floors and walls come after what stands before them.
  const auto reach = [&](const Draw* draw) {
    return glm::length(glm::abs(draw->bounds.center - eye) + draw->bounds.halfSize);
  };
  std::stable_sort(visible.begin(), visible.end(),
                   [&](const Draw* a, const Draw* b) { return reach(a) < reach(b); });
  return visible;
}

void GeometryPass::useMaterial(int index) const {
  const Material& material = scene_.materials[index];
  Program& program = *programs_[index];
  program.use();
  program.set("ambient", scene_.ambient);
  program.set("baseColorFactor", material.baseColor);
  program.set("emissiveFactor", material.emissive);
  program.set("specularAndShininess", material.specularAndShininess);
  program.set("roughnessAndMetallic", glm::vec2(material.roughness, material.metallic));
  program.set("normalScale", material.normalScale);
  program.set("occlusionStrength", material.occlusionStrength);
  program.set("alphaCutoff", material.alphaCutoff.value_or(0));
  model_.bindTextures(index);
  (material.doubleSided ? glDisable : glEnable)(GL_CULL_FACE);
}

void GeometryPass::draw() const {
  const bool reversedDepth = targets_.formats.reversedDepth;
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, targets_.size.x, targets_.size.y);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glDepthFunc(reversedDepth ? GL_GREATER : GL_LESS);
  glDisable(GL_DEPTH_CLAMP);
  glDisable(GL_BLEND);
  glCullFace(GL_BACK);

  const float farDepth = reversedDepth ? 0 : 1;
  const glm::vec4 background(scene_.background, 1);
  const glm::vec4 unlit(0);
  glClearBufferfv(GL_DEPTH, 0, &farDepth);
  glClearBufferfv(GL_COLOR, 0, &background.x);
  glClearBufferfv(GL_COLOR, 1, &unlit.x);

  const glm::dmat4 worldToClip = cameraProjection(scene_, targets_.formats) * scene_.camera.view;
  const bool mirroredView = glm::determinant(scene_.camera.view) < 0;
  int material = -1;
  for (const Draw* draw : visibleFrontToBack(Frustum(worldToClip))) {
    if (draw->material != material) useMaterial(draw->material);
    material = draw->material;
    const glm::mat3 linear(draw->transform);
    const bool mirrored = glm::determinant(linear) < 0;
    glFrontFace(mirrored != mirroredView ? GL_CW : GL_CCW);
    Program& program = *programs_[material];
    program.set("objectToClip", glm::mat4(worldToClip * glm::dmat4(draw->transform)));
    program.set("objectToWorld", linear);
    program.set("normalMatrix", glm::transpose(glm::inverse(linear)));
    program.set("handedness", mirrored ? -1.0F : 1.0F);
    draw->submit();
  }
}

}  // namespace example
