#include "core/gbuffer/tile.h"

#include <cstring>

namespace goldlight {
namespace {

// Calls copy(index in the tile, index in the image, count) for each row of each block inside the image.
template <class Copy>
void forEachBlockRow(ivec2 corner, ivec2 size, const Copy& copy) {
  const ivec2 inside = glm::min(size - corner, kTileSize);
  for (int y = 0; y < inside.y; ++y) {
    const size_t row = static_cast<size_t>(corner.y + y) * size.x + corner.x;
    int x = 0;
    for (; x + kBlockSize <= inside.x; x += kBlockSize) copy(indexInTile(x, y), row + x, kBlockSize);
    if (x < inside.x) copy(indexInTile(x, y), row + x, inside.x - x);
  }
}

}  // namespace

void copyToImage(const Plane& plane, ivec2 corner, ivec2 size, float* image) {
  forEachBlockRow(corner, size, [&](int from, size_t to, int count) {
    std::memcpy(image + to, &plane[from], count * sizeof(float));
  });
}

void copyFromImage(const float* image, ivec2 corner, ivec2 size, Plane& plane) {
  plane.fill(0);
  forEachBlockRow(corner, size, [&](int to, size_t from, int count) {
    std::memcpy(&plane[to], image + from, count * sizeof(float));
  });
}

}  // namespace goldlight
