#include "shadow_pass.h"

namespace example {

ShadowPass::ShadowPass(const Scene& scene, const Model& model, Shaders& shaders)
    : scene_(scene),
      model_(model),
      shaders_(shaders),
      solid_(shaders.get("shadow.vert", "shadow.frag", "")) {}

GLuint ShadowPass::textureFor(const Shadow& shadow) {
  GLuint& texture = textures_[{shadow.size, shadow.maps.size()}];
  if (texture != 0) return texture;
  glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
  glTextureStorage3D(texture, 1, GL_DEPTH_COMPONENT32F, shadow.size, shadow.size,
                     static_cast<GLsizei>(shadow.maps.size()));
  // With linear filtering, one lookup blends four comparisons.
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTextureParameteri(texture, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTextureParameteri(texture, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return texture;
}

// Most casters need depth alone. Cut-outs, and those that come within `near` of the light, discard fragments.
void ShadowPass::drawCaster(const Draw& draw, const glm::dmat4& worldToClip, glm::vec3 lightPosition,
                            float near) {
  const Material& material = scene_.materials[draw.material];
  std::string defines = material.alphaCutoff ? materialDefines(material) : "";
  if (draw.bounds.distanceTo(lightPosition) < near) defines += define("near_light");

  Program& program = defines.empty() ? solid_ : shaders_.get("shadow.vert", "shadow.frag", defines);
  program.use();
  program.set("objectToClip", glm::mat4(worldToClip * glm::dmat4(draw.transform)));
  if (!defines.empty()) {
    program.set("objectToWorld", draw.transform);
    program.set("lightAndNear", glm::vec4(lightPosition, near));
    program.set("baseColorFactor", material.baseColor);
    program.set("alphaCutoff", material.alphaCutoff.value_or(0));
    model_.bindTextures(draw.material);
  }
  draw.submit();
}

GLuint ShadowPass::draw(const Light& light, const Shadow& shadow, const Frustum& seen) {
  const GLuint texture = textureFor(shadow);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, shadow.size, shadow.size);
  glEnable(GL_DEPTH_TEST);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_GREATER);
  glDisable(GL_DEPTH_CLAMP);
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);

  for (size_t layer = 0; layer < shadow.maps.size(); ++layer) {
    const glm::dmat4 worldToClip = reversed(shadow.maps[layer].projection) * shadow.maps[layer].view;
    if (!seen.touches(worldToClip)) continue;
    glNamedFramebufferTextureLayer(framebuffer_, GL_DEPTH_ATTACHMENT, texture, 0, static_cast<GLint>(layer));
    const float farDepth = 0;
    glClearBufferfv(GL_DEPTH, 0, &farDepth);
    const Frustum frustum(worldToClip);
    for (const Draw& draw : model_.draws)
      if (draw.castsShadows && frustum.touches(draw.bounds))
        drawCaster(draw, worldToClip, light.position, shadow.near);
  }
  return texture;
}

}  // namespace example
