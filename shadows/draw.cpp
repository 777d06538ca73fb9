#include "core/parallel.h"
#include "core/raster/rasterizer.h"
#include "shadows/shadow_map.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shadows/draw.cpp"
#include <hwy/foreach_target.h>

#include "core/raster/fill-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// From the bin's blocks of closeness to the map's rows of distances.
void storeBinKernel(const BinPlane<float>& closeness, const BinDepths& depths, ivec2 corner, int size,
                    const ShadowMap& map) {
  const Camera camera = map.view.camera;
  const ptrdiff_t rowLength = map.rowLength();
  float* row = map.texels + (corner.y - map.corner.y) * rowLength + (corner.x - map.corner.x);
  for (int y = 0; y < kBinSize; ++y, row += rowLength) {
    for (int x = 0; x < kBinSize; x += kLanes) {
      if (depths.cells[y / kCellSize * kBinCells + x / kCellSize] == kUnwanted) continue;
      const Floats value = loadInFours(&closeness[indexInBin(x, y)], kBlockPixels);
      const Floats column = toFloats(laneIndices() + (corner.x + x)) + 0.5F;
      store(camera.orthographic ? -value : distanceAt(camera, ivec2(size), column, corner.y + y + 0.5, value),
            row + x);
    }
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(storeBinKernel);

namespace {

void drawMap(const DrawList& casters, const Shadow& settings, const ShadowMap& map) {
  const Camera& camera = map.view.camera;
  const Bins bins(casters, {.camera = camera,
                            .size = ivec2(settings.size),
                            .subject = Subject::kCasters,
                            .nearDistance = camera.orthographic ? 0 : settings.near,
                            .binDepths = map.binDepths});
  std::vector<size_t> wanted;
  for (size_t bin = 0; bin < bins.size(); ++bin)
    if (map.binDepths[bin].wanted()) wanted.push_back(bin);
  parallelFor(wanted.size(), [&](size_t i) {
    BinPlane<float> closeness;
    drawBin(bins, wanted[i], closeness);
    HWY_DYNAMIC_DISPATCH(storeBinKernel)
    (closeness, map.binDepths[wanted[i]], bins.corner(wanted[i]), settings.size, map);
  });
}

}  // namespace

size_t drawShadow(const DrawList& casters, const LightShadow& shadow) {
  std::vector<const ShadowMap*> wanted;
  for (const ShadowMap& map : shadow.maps)
    if (map.texels != nullptr) wanted.push_back(&map);
  parallelFor(wanted.size(), [&](size_t i) { drawMap(casters, *shadow.light->shadow, *wanted[i]); });
  return wanted.size();
}

Image shadowMapImage(const ShadowMap& map, int size) {
  Image image{size, size};
  float* values = image.add("Z", ChannelType::kFullFloat);
  const auto zero = static_cast<float>(map.view.camera.orthographic ? map.view.camera.near : 0);
  for (ptrdiff_t y = 0; y < size; ++y) {
    for (ptrdiff_t x = 0; x < size; ++x) {
      const float texel = map.texels[y * map.rowLength() + x];
      values[y * size + x] = std::isfinite(texel) ? texel - zero : 0;
    }
  }
  return image;
}

}  // namespace goldlight
#endif
