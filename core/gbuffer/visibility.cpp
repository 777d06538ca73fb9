#include "core/gbuffer/visibility.h"

#include <algorithm>
#include <cstring>
#include <tuple>

#include "core/memory.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

// Calls visit(corner) for each tile of the bin that is in the image, or only for the one that holds `pixel`.
template <class Visit>
void forEachTile(ivec2 binCorner, ivec2 size, std::optional<ivec2> pixel, const Visit& visit) {
  for (int y = binCorner.y; y < std::min(binCorner.y + kBinSize, size.y); y += kTileSize)
    for (int x = binCorner.x; x < std::min(binCorner.x + kBinSize, size.x); x += kTileSize)
      if (!pixel || *pixel / kTileSize * kTileSize == ivec2(x, y)) visit(ivec2(x, y));
}

// Each pixel's blended fragments that are in front of the opaque surface, from back to front.
struct BlendedFragments {
  BlendedFragments(const Bins& bins, size_t bin, const BinPlane<float>& closeness,
                   const BinPlane<int32_t>& ids) {
    std::vector<Fragment> found = collectFragments(bins, bin, closeness);
    std::erase_if(
        found, [&](const Fragment& f) { return f.closeness == closeness[f.index] && f.id > ids[f.index]; });
    for (const Fragment& fragment : found) ++starts[fragment.index + 1];
    for (int i = 0; i < kBinPixels; ++i) starts[i + 1] += starts[i];
    std::vector<size_t> next = starts;
    fragments.resize(found.size());
    for (const Fragment& fragment : found) fragments[next[fragment.index]++] = fragment;
    for (int i = 0; i < kBinPixels; ++i) {
      std::sort(fragments.data() + starts[i], fragments.data() + starts[i + 1],
                [](const Fragment& a, const Fragment& b) {
                  return std::tie(a.closeness, b.id) < std::tie(b.closeness, a.id);
                });
    }
  }

  [[nodiscard]] Buffer<TileIds> layersOf(ivec2 corner, ivec2 size) const {
    Buffer<TileIds> layers;
    const ivec2 inside = glm::min(size - corner, kTileSize);
    for (int y = 0; y < inside.y; ++y) {
      for (int x = 0; x < inside.x; ++x) {
        const int pixel = indexInBin(corner.x % kBinSize + x, corner.y % kBinSize + y);
        for (size_t layer = 0; layer < starts[pixel + 1] - starts[pixel]; ++layer) {
          if (layer == layers.size()) layers.emplace_back().fill(kNoTriangle);
          layers[layer][indexInTile(x, y)] = fragments[starts[pixel] + layer].id;
        }
      }
    }
    return layers;
  }

  std::vector<size_t> starts = std::vector<size_t>(kBinPixels + 1);
  std::vector<Fragment> fragments;
};

}  // namespace

std::vector<glm::vec2> sampleOffsets(int samples) {
  std::vector<glm::vec2> sixteenths{{0, 0}};
  if (samples == 4) sixteenths = {{-2, -6}, {6, -2}, {-6, 2}, {2, 6}};
  if (samples == 16) {
    sixteenths = {{1, 1},  {-1, -3}, {-3, 2},  {4, -1}, {-5, -2}, {2, 5},  {5, 3}, {3, -5},
                  {-2, 6}, {0, -7},  {-4, -6}, {-6, 4}, {-8, 0},  {7, -4}, {6, 7}, {-7, -8}};
  }
  for (glm::vec2& offset : sixteenths) offset /= 16;
  return sixteenths;
}

RasterView cameraView(const Scene& scene, glm::vec2 offset, Subject subject) {
  RasterView view{scene.camera, scene.size, subject};
  view.camera.jitter -= offset;
  return view;
}

void extractTile(const BinPlane<int32_t>& bin, ivec2 corner, ivec2 size, TileIds& ids) {
  for (int y = 0; y < kTileSize; y += kBlockSize) {
    std::memcpy(&ids[indexInTile(0, y)], &bin[indexInBin(corner.x % kBinSize, corner.y % kBinSize + y)],
                sizeof(int32_t) * kTileBlocks * kBlockPixels);
  }
  const ivec2 inside = glm::min(size - corner, kTileSize);
  for (int y = 0; y < kTileSize; ++y)
    for (int x = y < inside.y ? inside.x : 0; x < kTileSize; ++x) ids[indexInTile(x, y)] = kNoTriangle;
}

void Visibility::drawSample(const SurfaceView& view, int sample, std::optional<ivec2> pixel) {
  const Scene& scene = *view.list->scene;
  const glm::vec2 offset = sampleOffsets(scene.samples)[sample];
  const Bins opaque(*view.list, cameraView(scene, offset, Subject::kOpaque));
  std::optional<Bins> blended;
  const auto blends = [](const Material& material) { return material.alphaMode == AlphaMode::kBlend; };
  if (std::any_of(scene.materials.begin(), scene.materials.end(), blends))
    blended.emplace(*view.list, cameraView(scene, offset, Subject::kBlended));

  const ivec2 tiles = tileCount(scene.size);
  parallelFor(opaque.size(), [&](size_t index) {
    if (pixel && *pixel / kBinSize * kBinSize != opaque.corner(index)) return;
    BinPlane<float> closeness;
    BinPlane<int32_t> ids;
    drawBin(opaque, index, closeness, ids);
    std::optional<BlendedFragments> fragments;
    if (blended && !blended->empty(index)) fragments.emplace(*blended, index, closeness, ids);

    Bin& bin = bins_[index];
    forEachTile(opaque.corner(index), scene.size, pixel, [&](ivec2 corner) {
      const auto add = [&](const TileIds& tileIds, bool isBlended) {
        measurePatch(view, bin.patches.emplace_back(Patch{corner, offset, &tileIds, sample, isBlended}));
      };
      TileIds& tileIds = opaqueIds_[(static_cast<size_t>(sample) * tiles.y + corner.y / kTileSize) * tiles.x +
                                    corner.x / kTileSize];
      extractTile(ids, corner, scene.size, tileIds);
      add(tileIds, false);
      if (!fragments) return;
      const Buffer<TileIds>& layers = bin.blendedIds.emplace_back(fragments->layersOf(corner, scene.size));
      requireMemory("the layers of blended surfaces",
                    blendedBytes_ += layers.capacity() * sizeof(TileIds) + layers.size() * 3 * sizeof(Patch));
      for (const TileIds& layer : layers) add(layer, true);
    });
  });
}

void Visibility::draw(const SurfaceView& view, std::optional<ivec2> pixel) {
  const Scene& scene = *view.list->scene;
  const ivec2 tiles = tileCount(scene.size), bins = goldlight::binCount(scene.size);
  opaqueIds_.resize(static_cast<size_t>(tiles.x) * tiles.y * scene.samples);
  bins_.resize(static_cast<size_t>(bins.x) * bins.y);
  for (Bin& bin : bins_) {
    bin.patches.clear();
    bin.blendedIds.clear();
  }
  blendedBytes_ = 0;
  for (int sample = 0; sample < scene.samples; ++sample) drawSample(view, sample, pixel);

  patches_.clear();
  starts_.assign(1, 0);
  for (Bin& bin : bins_) {
    if (scene.samples > 1) {
      std::stable_sort(bin.patches.begin(), bin.patches.end(), [](const Patch& a, const Patch& b) {
        return std::tie(a.corner.y, a.corner.x) < std::tie(b.corner.y, b.corner.x);
      });
    }
    std::ranges::move(bin.patches, std::back_inserter(patches_));
    starts_.push_back(patches_.size());
  }
}

}  // namespace goldlight
