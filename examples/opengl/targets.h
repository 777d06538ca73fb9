// The images that a frame is drawn into. shaders/gbuffer.glsl says what each channel holds.
#pragma once

#include "gl.h"

namespace example {

struct Formats {
  GLenum baseColor, normal, material, specular, depth, radiance;
  bool reversedDepth;
  const char* manifest;  // the same, in a capture's words
};

// What a game would use.
inline constexpr Formats kCompact{
    GL_SRGB8_ALPHA8,
    GL_RGB10_A2,
    GL_RGBA8,
    GL_RGBA16F,
    GL_DEPTH_COMPONENT24,
    GL_RGBA16F,
    false,
    "{base_color: srgb8, normal: unorm10, material: unorm8, depth: d24, accumulation: f16}"};
inline constexpr Formats kWide{
    GL_RGBA32F,
    GL_RGBA32F,
    GL_RGBA32F,
    GL_RGBA32F,
    GL_DEPTH_COMPONENT32F,
    GL_RGBA32F,
    true,
    "{base_color: f32, normal: f32, material: f32, depth: d32f_reversed, accumulation: f32}"};

struct Targets {
  Formats formats;
  glm::ivec2 size;
  GLuint radiance = createTarget(formats.radiance, size);
  GLuint baseColor = createTarget(formats.baseColor, size);
  GLuint normal = createTarget(formats.normal, size);
  GLuint material = createTarget(formats.material, size);
  GLuint depth = createTarget(formats.depth, size);
  GLuint picture = createTarget(GL_RGBA8, size);
  GLuint specular = 0;  // only when a material is Phong or Blinn-Phong
};

}  // namespace example
