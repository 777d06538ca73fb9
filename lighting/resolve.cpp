#include "lighting/resolve.h"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "lighting/resolve.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/tile-inl.h"
#include "lighting/tone_map-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

void blendKernel(const Planes3& front, const Plane& alpha, Planes3& behind) {
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(load(front, i) * load(alpha, i) + load(behind, i) * (1 - load(alpha, i)), behind, i);
}

void meanKernel(const Planes3& sample, int nth, Planes3& mean) {
  for (int i = 0; i < kTilePixels; i += kLanes)
    store(mix(load(mean, i), load(sample, i), 1.0 / nth), mean, i);
}

// In short loops, so that the long chains of several vectors overlap. A tile of one colour, as the background
// is, is worked out once.
void encodeKernel(const Resolve& settings, const Planes3& radiance, Planes3& encoded) {
  const Resolve resolve = settings;
  Mask plain = everyLane(true);
  for (const Plane& plane : radiance)
    for (int i = 0; i < kTilePixels; i += kLanes) plain = plain & (load(plane, i) == plane[0]);
  const int count = all(plain) ? kLanes : kTilePixels;
  for (int i = 0; i < count; i += kLanes) store(toneMap(resolve, load(radiance, i)), encoded, i);
  for (Plane& plane : encoded) {
    for (int i = 0; i < count; i += kLanes) store(encode(resolve.encoding, load(plane, i)), plane, i);
    for (int i = count; i < kTilePixels; i += kLanes) store(load(plane, 0), plane, i);
  }
}

void pictureKernel(const Planes3& encoded, ivec2 corner, Picture& picture) {
  const ivec2 inside = glm::min(ivec2(picture.width, picture.height) - corner, kTileSize);
  for (int y = 0; y < inside.y; ++y) {
    uint8_t* to = &picture.rgb[3 * (static_cast<size_t>(corner.y + y) * picture.width + corner.x)];
    std::array<uint8_t, size_t{3} * kTileSize> spare;
    uint8_t* row = inside.x == kTileSize ? to : spare.data();
    for (int x = 0; x < kTileSize; x += kLanes) {
      const auto byte = [&](int channel) HWY_ATTR {
        return toInts(Floats(loadInFours(&encoded[channel][indexInTile(x, y)], kBlockPixels)) * 255 + 0.5F);
      };
      storeBytesInterleaved(byte(0), byte(1), byte(2), row + ptrdiff_t{3} * x);
    }
    if (row != to) std::memcpy(to, row, size_t{3} * inside.x);
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(blendKernel);
HWY_EXPORT(meanKernel);
HWY_EXPORT(encodeKernel);
HWY_EXPORT(pictureKernel);

void blendOver(const Planes3& front, const Plane& alpha, Planes3& behind) {
  HWY_DYNAMIC_DISPATCH(blendKernel)(front, alpha, behind);
}

void addToMean(const Planes3& sample, int nth, Planes3& mean) {
  HWY_DYNAMIC_DISPATCH(meanKernel)(sample, nth, mean);
}

void resolveTile(const Resolve& resolve, const Planes3& radiance, Planes3& encoded) {
  HWY_DYNAMIC_DISPATCH(encodeKernel)(resolve, radiance, encoded);
}

void resolveTile(const Resolve& resolve, const Planes3& radiance, ivec2 corner, Picture& picture) {
  Planes3 encoded;
  resolveTile(resolve, radiance, encoded);
  HWY_DYNAMIC_DISPATCH(pictureKernel)(encoded, corner, picture);
}

}  // namespace goldlight
#endif
