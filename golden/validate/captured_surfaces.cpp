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
    for (int i = 0; i < kTilePixels; ++i) {
      const int32_t slot = tile.slots[i];
      // The G-buffer is unspecified where nothing is drawn, and for surfaces that are not lit through it.
      if (tile.ids[i] == kNoTriangle || (capture_.depth && capture_.depth->planes[0][slot] == 0)) continue;
      const Material& material = *view_.list->drawOf(tile.ids[i]).material->source;
      if (material.alphaMode == AlphaMode::kBlend || material.model == ShadingModel::kUnlit) continue;
      for (int c = 0; c < 3; ++c)
        replace(Quantity::kBaseColor, capture_.baseColor, c, slot,
                {&range.low.baseColor[c][i], &range.center.baseColor[c][i], &range.high.baseColor[c][i]});
      replace(Quantity::kRoughness, capture_.roughness, 0, slot,
              {&range.low.roughness[i], &range.center.roughness[i], &range.high.roughness[i]});
      replace(Quantity::kMetallic, capture_.metallic, 0, slot,
              {&range.low.metallic[i], &range.center.metallic[i], &range.high.metallic[i]});
      if (capture_.normal) replaceNormal(slot, i, range);
      if (withDepth_) replaceDepth(slot, i, range);
    }
  }

 private:
  // The dump may have been taken before or after the G-buffer's own rounding, and is decoded by a coarse
  // table.
  void replace(Quantity quantity, const std::optional<CapturedImage>& image, int channel, int32_t slot,
               Ranged<float*> to) const {
    if (!image || !std::isfinite(image->planes[channel][slot])) return;
    const float value = std::max(image->planes[channel][slot], 0.0F);
    const Format format =
        quantity == Quantity::kBaseColor ? capture_.formats.baseColor : capture_.formats.material;
    const float error = fileError(camera_, capture_, quantity, *image, value) + formatStepNear(format, value);
    *to.low = std::max(value - error, 0.0F);
    *to.center = value;
    *to.high = value <= 1 ? std::min(value + error, 1.0F) : value + error;
  }

  void replaceNormal(int32_t slot, int i, SurfaceRange& range) const {
    const std::vector<Buffer<float>>& planes = capture_.normal->planes;
    const glm::vec3 normal = glm::normalize(glm::vec3(planes[0][slot], planes[1][slot], planes[2][slot]));
    if (!std::isfinite(normal.x)) return;
    for (int c = 0; c < 3; ++c) range.center.normal[c][i] = normal[c];
    range.normalAngle[i] = fileError(camera_, capture_, Quantity::kNormal, *capture_.normal, 1) +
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
