// Where boxes fall in a view: packets of triangles, and the pixels that a shadow map serves.
#pragma once

#include <array>
#include <cstdint>
#include <glm/mat4x3.hpp>
#include <vector>

#include "core/image/buffer.h"
#include "core/math/geometry.h"

namespace goldlight {

// Boxes by coordinate, for SIMD.
struct BoxArray {
  std::array<Buffer<float>, 3> center;
  std::array<Buffer<float>, 3> halfSize;

  [[nodiscard]] size_t size() const { return center[0].size(); }
  void resize(size_t count);
  // Grows the box by what float arithmetic on its points may lose.
  void set(size_t index, const Box& box);
};

struct Projection {
  glm::mat4x3 toPixels;  // from the boxes' space, as pixelMatrix() has it
  bool orthographic = false;
  float near = 0;
  float far = 0;
  ivec2 size{0};
  float margin = 0;  // pixels added on each side
};

struct ScreenBox {
  uint32_t index;
  int16_t left, top, right, bottom;  // the pixels whose centres it may cover, inclusive
  float nearDepth, farDepth;
};

// Appends each of boxes[begin, end) that may cover a pixel's centre between near and far.
void projectBoxes(const BoxArray& boxes, size_t begin, size_t end, const Projection& projection,
                  std::vector<ScreenBox>& visible);

}  // namespace goldlight
