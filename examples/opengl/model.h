// The .glb of `goldlight export`, uploaded. It reads the plain layout that an export has, not all of glTF.
#pragma once

#include "frustum.h"
#include "gl.h"
#include "scene.h"

namespace example {

// One primitive of one node.
struct Draw {
  GLuint vertices = 0;
  GLsizei indexCount = 0;
  size_t indexOffset = 0;
  int material = 0;
  glm::mat4 transform{1};
  Box bounds;  // in the world
  bool castsShadows = true;

  void submit() const;
};

struct BoundTexture {
  GLuint unit = 0;
  GLuint texture = 0;
  GLuint sampler = 0;
};

struct Model {
  std::vector<Draw> draws;
  std::vector<std::vector<BoundTexture>> textures;  // by material

  void bindTextures(int material) const;
};

[[nodiscard]] Model loadModel(const std::filesystem::path& file, const Scene& scene);

// What the shaders need to know of a material: its model, its maps with their UV sets, and its cut-out.
[[nodiscard]] std::string materialDefines(const Material& material);

}  // namespace example
