#include "golden/validate/allowance.h"
#include "golden/validate/bounds.h"
#include "golden/validate/file_range.h"

namespace goldlight {
namespace {

class SurfaceReplacer {
 public:
  SurfaceReplacer(const SurfaceView& view, const Capture& capture, bool withDepth)
      : view_(view),
        camera_(view.list->scene->camera),
        capture_(capture),
        withDepth_(withDepth && capture.depth) {}

  void operator()(const SampleTile& tile, SurfaceRange& range) const {
    const TileOf<int32_t> slots = slotsInGBuffer(tile);
    auto &low = range.low, &center = range.center, &high = range.high;
    for (int c = 0; c < 3; ++c)
      replace(Quantity::kBaseColor, capture_.baseColor, c, slots,
              {&low.baseColor[c], &center.baseColor[c], &high.baseColor[c]});
    replace(Quantity::kRoughness, capture_.roughness, 0, slots,
            {&low.roughness, &center.roughness, &high.roughness});
    replace(Quantity::kMetallic, capture_.metallic, 0, slots,
            {&low.metallic, &center.metallic, &high.metallic});
    for (int i = 0; i < kTilePixels; ++i) {
      if (slots[i] == kNoPixel) continue;
      if (capture_.normal) replaceNormal(slots[i], i, range);
      if (withDepth_) replaceDepth(slots[i], i, range);
    }
  }

 private:
  // The G-buffer is unspecified where nothing is drawn, and for surfaces that are not lit through it.
  [[nodiscard]] TileOf<int32_t> slotsInGBuffer(const SampleTile& tile) const {
    TileOf<int32_t> slots;
    slots.fill(kNoPixel);
    DrawCursor draws(*view_.list);
    for (int i = 0; i < kTilePixels; ++i) {
      if (tile.ids[i] == kNoTriangle || (capture_.depth && capture_.depth->planes[0][tile.slots[i]] == 0))
        continue;
      const Material& material = *draws.at(tile.ids[i]).material->source;
      if (material.alphaMode != AlphaMode::kBlend && material.model != ShadingModel::kUnlit)
        slots[i] = tile.slots[i];
    }
    return slots;
  }

  // The dump may have been taken before or after the G-buffer's own rounding, and is decoded by a coarse
  // table.
  void replace(Quantity quantity, const std::optional<CapturedImage>& image, int channel,
               const TileOf<int32_t>& slots, Ranged<Plane*> to) const {
    if (!image) return;
    const auto usable = [&](int i) {
      return slots[i] != kNoPixel && std::isfinite(image->planes[channel][slots[i]]);
    };
    for (int i = 0; i < kTilePixels; ++i)
      if (usable(i)) (*to.center)[i] = std::max(image->planes[channel][slots[i]], 0.0F);
    const Plane steps =
        formatSteps(quantity == Quantity::kBaseColor ? capture_.formats.baseColor : capture_.formats.material,
                    *to.center);
    const FileError fileError(camera_, capture_, quantity, *image);
    for (int i = 0; i < kTilePixels; ++i) {
      if (!usable(i)) continue;
      const float value = (*to.center)[i], error = fileError.at(value) + steps[i];
      (*to.low)[i] = std::max(value - error, 0.0F);
      (*to.high)[i] = value <= 1 ? std::min(value + error, 1.0F) : value + error;
    }
  }

  void replaceNormal(int32_t slot, int i, SurfaceRange& range) const {
    const std::vector<Buffer<float>>& planes = capture_.normal->planes;
    const glm::vec3 normal = glm::normalize(glm::vec3(planes[0][slot], planes[1][slot], planes[2][slot]));
    if (!std::isfinite(normal.x)) return;
    for (int c = 0; c < 3; ++c) range.center.normal[c][i] = normal[c];
    range.normalAngle[i] = FileError(camera_, capture_, Quantity::kNormal, *capture_.normal).at(1) +
                           allowance::normalFormatAngle(capture_.formats.normal) + allowance::kNormalAngle;
  }

  void replaceDepth(int32_t slot, int i, SurfaceRange& range) const {
    const float deeper = capture_.depth->planes[0][slot] - range.center.depth[i];
    const glm::vec3 toEye = valueAt(range.center.toEye, i);
    const glm::vec3 move = toEye * (deeper / glm::dot(toEye, view_.forward));
    for (int c = 0; c < 3 && std::isfinite(deeper); ++c) {
      range.center.position[c][i] += move[c];
      for (Planes3& corner : range.corners) corner[c][i] += move[c];
    }
  }

  const SurfaceView& view_;
  const Camera& camera_;
  const Capture& capture_;
  bool withDepth_;
};

}  // namespace

std::function<void(const SampleTile&, SurfaceRange&)> capturedSurfaces(const SurfaceView& view,
                                                                       const Capture& capture,
                                                                       bool withDepth) {
  return SurfaceReplacer(view, capture, withDepth);
}

}  // namespace goldlight
