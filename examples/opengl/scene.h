// The JSON of `goldlight export`: everything but geometry and images.
#pragma once

#include <filesystem>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <vector>

namespace example {

// The projection's depth runs from 0 at the near plane to 1 at the far one.
struct View {
  glm::dmat4 view{1};
  glm::dmat4 projection{1};
};

// The same projection with depth from 1 to 0, which suits a floating-point depth buffer.
[[nodiscard]] glm::dmat4 reversed(glm::dmat4 projection);

struct ShadowMap : View {
  float texel = 0;  // metres; for a perspective map, at a depth of 1 m
  float splitEnd = 0;
  float blendStart = 0;
};

struct Shadow {
  int size = 0;
  int filter = 0;
  float intensity = 0;
  float floor = 0;
  float normalBias = 0;
  float depthBias = 0;
  float near = 0;
  float far = 0;
  std::vector<ShadowMap> maps;  // splits, one spot map, or cube faces: +X, -X, +Y, -Y, +Z, -Z
};

struct Light {
  std::string name;
  std::string type;   // sun, point, spot
  glm::vec3 color{};  // times the intensity
  glm::vec3 position{};
  glm::mat3 rotation{};
  std::optional<float> range;
  float innerAngle = 0;  // radians
  float outerAngle = 0;
  std::string volume;  // a shape, or empty
  glm::mat4 worldToVolume{};
  std::optional<Shadow> shadow;
};

struct TextureMap {
  std::string name;  // "normal_map"
  int unit = 0;      // its binding in the shaders
  int texture = 0;   // in the glTF file
  int uvSet = 0;
  bool srgb = false;
};

struct Material {
  std::string model;
  glm::vec4 baseColor{};
  glm::vec3 emissive{};
  glm::vec4 specularAndShininess{};
  float roughness = 0;
  float metallic = 0;
  float normalScale = 0;
  float occlusionStrength = 0;
  std::optional<float> alphaCutoff;
  bool doubleSided = false;
  std::vector<TextureMap> maps;
};

struct Scene {
  glm::ivec2 size{};
  int frame = 0;
  View camera;
  bool orthographic = false;
  glm::vec3 background{};
  glm::vec3 ambient{};
  std::vector<Material> materials;  // as numbered in the glTF file
  std::vector<bool> castsShadows;   // by glTF node
  std::vector<Light> lights;
  std::string defines;  // the conventions, the resolve and the shading models in use, as GLSL
};

// Throws for a scene that this renderer cannot draw, and says what it lacks.
[[nodiscard]] Scene loadScene(const std::filesystem::path& file);

}  // namespace example
