#include "golden/validate/coverage.h"

#include <algorithm>

#include "core/gbuffer/visibility.h"
#include "core/parallel.h"
#include "golden/validate/allowance.h"

namespace goldlight {
namespace {

int32_t pixelIndex(ivec2 pixel, ivec2 size) {
  return pixel.x < size.x && pixel.y < size.y ? pixel.y * size.x + pixel.x : kNoPixel;
}

// The reference's view, nudged along each diagonal, with each pairing of the ends of a cut-out's allowances.
std::vector<Bins> nudgedViews(const DrawList& list, const Capture& capture) {
  std::vector<Bins> views;
  for (int corner = 0; corner < 4; ++corner) {
    const glm::vec2 sign(corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1);
    RasterView view = cameraView(*list.scene, sign * allowance::subpixel(capture), Subject::kOpaque);
    view.cutoffShift = sign.x * allowance::kCutoff;
    view.lodBias = sign.y > 0 ? allowance::kLod : allowance::leastLodBias(capture);
    views.emplace_back(list, view);
  }
  return views;
}

// Closeness is linear in window depth, so the depth format's error is one amount of it.
float tiedCloseness(const Camera& camera, DepthFormat format) {
  const double span =
      closenessOf(camera.near, camera.orthographic) - closenessOf(camera.far, camera.orthographic);
  return static_cast<float>(allowance::windowDepth(format) * span);
}

std::vector<Candidate> alternativesIn(const Bins& plain, std::span<const Bins> nudged, size_t bin,
                                      float formatTie) {
  BinPlane<float> closeness, otherCloseness, slopeTie{};
  BinPlane<int32_t> ids, otherIds;
  std::vector<std::pair<int32_t, int32_t>> found;  // index in the bin, and id
  drawBin(plain, bin, closeness, ids);
  for (const Bins& view : nudged) {
    drawBin(view, bin, otherCloseness, otherIds);
    for (int i = 0; i < kBinPixels; ++i) {
      if (otherIds[i] != ids[i]) {
        found.emplace_back(i, otherIds[i]);
      } else {
        slopeTie[i] = std::max(slopeTie[i], std::abs(otherCloseness[i] - closeness[i]));
      }
    }
  }
  // Snapping tilts each of two surfaces by as much as the nudge moved one.
  for (int i = 0; i < kBinPixels; ++i)
    closeness[i] -=
        slopeTie[i] + formatTie + static_cast<float>(allowance::kRelativeDepth) * std::abs(closeness[i]);
  for (const Fragment& fragment : collectFragments(plain, bin, closeness))
    if (fragment.id != ids[fragment.index]) found.emplace_back(fragment.index, fragment.id);
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());

  std::vector<Candidate> candidates;
  for (const auto& [index, id] : found) {
    const int32_t pixel = pixelIndex(plain.corner(bin) + pixelInBin(index), plain.view.size);
    if (pixel != kNoPixel) candidates.push_back({pixel, id});
  }
  return candidates;
}

}  // namespace

Coverage plainCoverage(const SurfaceView& view) {
  Visibility visibility;
  visibility.draw(view);
  Coverage coverage(visibility.binCount());
  parallelFor(coverage.size(), [&](size_t bin) {
    coverage[bin].shown.reserve(kBinPixels);
    for (const Patch& patch : visibility.patchesOf(bin)) {
      for (int i = 0; i < kTilePixels; ++i) {
        const Candidate candidate{pixelIndex(patch.corner + pixelInTile(i), view.list->scene->size),
                                  (*patch.ids)[i]};
        if (!patch.blended) coverage[bin].shown.push_back(candidate);
        if (patch.blended && candidate.id != kNoTriangle) coverage[bin].others.push_back(candidate);
      }
    }
  });
  return coverage;
}

Coverage allowedCoverage(const SurfaceView& view, const Capture& capture) {
  const Scene& scene = *view.list->scene;
  Coverage coverage = plainCoverage(view);
  const Bins plain(*view.list, cameraView(scene, {0, 0}, Subject::kOpaque));
  const std::vector<Bins> nudged = nudgedViews(*view.list, capture);
  parallelFor(coverage.size(), [&](size_t bin) {
    const std::vector<Candidate> found =
        alternativesIn(plain, nudged, bin, tiedCloseness(scene.camera, capture.formats.depth));
    coverage[bin].others.insert(coverage[bin].others.begin(), found.begin(), found.end());
  });
  return coverage;
}

}  // namespace goldlight
