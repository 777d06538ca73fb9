#include "light_pass.h"

#include <glm/gtc/matrix_transform.hpp>
#include <numbers>

#include "geometry_pass.h"

namespace example {
namespace {

constexpr int kSides = 12;
constexpr float kSideAngle = 2 * std::numbers::pi_v<float> / kSides;
constexpr GLuint kFirstUnit = 8;  // past the materials' units, which have samplers bound

// Turns a profile of (radius, z), with z falling, about Z. Its flat sides lie outside the round shape.
std::vector<glm::vec3> revolve(const std::vector<glm::vec2>& profile) {
  const auto point = [&](size_t ring, int side) {
    const float angle = kSideAngle * static_cast<float>(side % kSides);
    const float radius = profile[ring].x / std::cos(kSideAngle / 2);
    return glm::vec3(radius * std::cos(angle), radius * std::sin(angle), profile[ring].y);
  };
  std::vector<glm::vec3> triangles;
  for (size_t ring = 0; ring + 1 < profile.size(); ++ring)
    for (int side = 0; side < kSides; ++side)
      triangles.insert(triangles.end(),
                       {point(ring, side), point(ring + 1, side), point(ring + 1, side + 1),
                        point(ring, side), point(ring + 1, side + 1), point(ring, side + 1)});
  return triangles;
}

std::vector<glm::vec2> sphereProfile() {
  std::vector<glm::vec2> profile;
  for (int ring = 0; ring <= kSides / 2; ++ring) {
    const float angle = kSideAngle * static_cast<float>(ring);
    profile.push_back(glm::vec2(std::max(std::sin(angle), 0.0F), std::cos(angle)) / std::cos(kSideAngle / 2));
  }
  return profile;
}

std::string lightDefines(const Light& light) {
  std::string defines = define(light.type + "_light");
  if (!light.volume.empty()) defines += define("volume_" + light.volume);
  if (light.shadow)
    defines += define("shadow_filter", std::to_string(light.shadow->filter)) +
               define("shadow_maps", std::to_string(light.shadow->maps.size()));
  return defines;
}

void setShadow(Program& program, const Shadow& shadow) {
  const glm::dmat4 clipToTexture = glm::scale(glm::translate(glm::dmat4(1), {0.5, 0.5, 0}), {0.5, 0.5, 1});
  std::vector<glm::mat4> matrices;
  std::vector<glm::vec4> axesAndTexels;
  std::vector<glm::vec4> splits;
  for (const ShadowMap& map : shadow.maps) {
    matrices.emplace_back(clipToTexture * reversed(map.projection) * map.view);
    axesAndTexels.emplace_back(glm::vec3(-glm::transpose(map.view)[2]), map.texel);
    splits.emplace_back(map.blendStart, map.splitEnd, 0, 0);
  }
  program.set("worldToMap", matrices);
  program.set("mapAxisAndTexel", axesAndTexels);
  program.set("splitDepths", splits);
  program.set("mapSize", static_cast<float>(shadow.size));
  program.set("normalBias", shadow.normalBias);
  program.set("depthBias", shadow.depthBias);
  program.set("shadowFar", shadow.far);
  program.set("shadowFloor", shadow.floor);
  program.set("shadowIntensity", shadow.intensity);
}

}  // namespace

LightPass::LightPass(const Scene& scene, const Targets& targets, Shaders& shaders)
    : scene_(scene),
      targets_(targets),
      shaders_(shaders),
      framebuffer_(createFramebuffer({targets.radiance}, targets.depth)),
      worldToClip_(cameraProjection(scene, targets.formats) * scene.camera.view),
      pixelToView_(
          glm::scale(glm::translate(glm::inverse(cameraProjection(scene, targets.formats)), {-1, -1, 0}),
                     {2.0 / scene.size.x, 2.0 / scene.size.y, 1})),
      viewToWorld_(glm::inverse(scene.camera.view)),
      screen_(upload({{-1, -1, 0}, {-1, 3, 0}, {3, -1, 0}})),
      sphere_(upload(revolve(sphereProfile()))),
      cone_(upload(revolve({{0, 0}, {1, -1}, {0, -1}}))) {}

LightPass::Proxy LightPass::upload(const std::vector<glm::vec3>& triangles) {
  Proxy proxy{.count = static_cast<GLsizei>(triangles.size())};
  glCreateVertexArrays(1, &proxy.vertices);
  glEnableVertexArrayAttrib(proxy.vertices, 0);
  glVertexArrayAttribFormat(proxy.vertices, 0, 3, GL_FLOAT, GL_FALSE, 0);
  glVertexArrayVertexBuffer(proxy.vertices, 0, createBuffer(std::as_bytes(std::span(triangles))), 0,
                            sizeof(glm::vec3));
  return proxy;
}

Program& LightPass::prepare(const Light& light, GLuint shadowMaps, const std::string& defines) {
  const std::array inputs{targets_.depth,    targets_.baseColor, targets_.normal,
                          targets_.material, targets_.specular,  shadowMaps};
  glBindTextures(kFirstUnit, inputs.size(), inputs.data());

  Program& program = shaders_.get("light.vert", "light.frag", lightDefines(light) + defines);
  program.use();
  program.set("pixelToView", pixelToView_);
  program.set("viewToWorld", viewToWorld_);
  program.set("orthographic", static_cast<int>(scene_.orthographic));
  program.set("lightColor", light.color);
  program.set("lightPosition", light.position);
  program.set("lightDirection", -light.rotation[2]);
  program.set("inverseRange", light.range ? 1 / *light.range : 0.0F);
  program.set("cosInner", std::cos(light.innerAngle));
  program.set("cosOuter", std::cos(light.outerAngle));
  program.set("worldToVolume", light.worldToVolume);
  if (light.shadow) setShadow(program, *light.shadow);
  return program;
}

// Back faces that lie behind the surface: unlike front faces, they are still there with the camera inside the
// volume. Depth clamping keeps those past the far plane.
void LightPass::drawProxy(Program& program, const Proxy& proxy, const glm::dmat4& proxyToClip) const {
  const bool wholeScreen = &proxy == &screen_;
  glViewport(0, 0, targets_.size.x, targets_.size.y);
  glDepthMask(GL_FALSE);
  glEnable(GL_DEPTH_CLAMP);
  glDepthFunc(targets_.formats.reversedDepth ? GL_LEQUAL : GL_GEQUAL);
  (wholeScreen ? glDisable : glEnable)(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  glCullFace(GL_FRONT);
  glFrontFace(wholeScreen || glm::determinant(viewToWorld_) > 0 ? GL_CCW : GL_CW);
  program.set("proxyToClip", glm::mat4(proxyToClip));
  glBindVertexArray(proxy.vertices);
  glDrawArrays(GL_TRIANGLES, 0, proxy.count);
}

void LightPass::add(const Light& light, GLuint shadowMaps) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  Program& program = prepare(light, shadowMaps, "");
  if (!light.range) {
    drawProxy(program, screen_, glm::dmat4(1));
    return;
  }
  const bool narrow = light.type == "spot" && light.outerAngle < 1;
  const double spread = narrow ? std::tan(light.outerAngle) : 1.0;
  const glm::dmat4 lightToClip =
      glm::translate(worldToClip_, glm::dvec3(light.position)) * glm::dmat4(light.rotation);
  drawProxy(program, narrow ? cone_ : sphere_,
            glm::scale(lightToClip, glm::dvec3(spread, spread, 1) * double{*light.range}));
}

GLuint LightPass::drawVisibility(const Light& light, GLuint shadowMaps) {
  const GLuint image = createTarget(GL_R16, targets_.size);
  glBindFramebuffer(GL_FRAMEBUFFER, createFramebuffer({image}, 0));
  glDisable(GL_BLEND);
  drawProxy(prepare(light, shadowMaps, define("visibility_only")), screen_, glm::dmat4(1));
  return image;
}

}  // namespace example
