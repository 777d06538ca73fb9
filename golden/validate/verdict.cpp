#include "golden/validate/verdict.h"

#include <fmt/core.h>

#include <algorithm>

#include "golden/validate/file_range.h"

namespace goldlight {
namespace {

// A pixel that is 20% outside counts in full, and one that is less so in part.
double pixelWeight(float excess) { return std::clamp((excess - kLeastExcess) / 0.2, 0.0, 1.0); }

struct Region {
  double weight = 0;
  size_t pixels = 0;
  size_t worst = 0;
};

// Pixels that touch, even at a corner, are one region.
Region takeRegion(std::span<const float> excess, ivec2 size, size_t start, std::vector<bool>& taken) {
  Region region{.worst = start};
  std::vector<size_t> open{start};
  taken[start] = true;
  while (!open.empty()) {
    const size_t pixel = open.back();
    open.pop_back();
    region.weight += pixelWeight(excess[pixel]);
    ++region.pixels;
    if (excess[pixel] > excess[region.worst]) region.worst = pixel;
    const ivec2 place(pixel % size.x, pixel / size.x), low = glm::max(place - 1, 0),
                                                       high = glm::min(place + 1, size - 1);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const size_t neighbour = static_cast<size_t>(y) * size.x + x;
        if (excess[neighbour] <= kLeastExcess || taken[neighbour]) continue;
        taken[neighbour] = true;
        open.push_back(neighbour);
      }
    }
  }
  return region;
}

// The most that an object's mean was seen to move between correct renderers is 3.9%.
constexpr double kSharedBias = 0.05;

std::optional<SharedBias> findObjectBias(const Evidence& evidence, size_t observed) {
  struct Totals {
    size_t pixels = 0;
    double captured = 0, reference = 0, halfWidth = 0, scale = 0;
  };
  const ImageRange& range = evidence.ranges[observed];
  const ErrorScale scale = errorScale(evidence.observed[observed].quantity, evidence.radianceFloor);
  std::vector<Totals> objects(evidence.scene.objects.size());
  for (size_t pixel = 0; pixel < evidence.shown.size(); ++pixel) {
    if (!evidence.firm[pixel] || evidence.excess[observed][pixel] > kLeastExcess) continue;
    const float reference = luminanceAt(range.center, pixel),
                halfWidth = (luminanceAt(range.high, pixel) - luminanceAt(range.low, pixel)) / 2;
    if (!(halfWidth < 0.3F * scale.at(reference))) continue;
    Totals& totals = objects[evidence.stage.list.objectIndex(*evidence.shown[pixel])];
    totals = {totals.pixels + 1,
              totals.captured + luminanceAt(evidence.observed[observed].image->planes, pixel),
              totals.reference + reference, totals.halfWidth + halfWidth, totals.scale + scale.at(reference)};
  }
  constexpr size_t kEnoughPixels = 200;
  for (size_t object = 0; object < objects.size(); ++object) {
    const Totals& totals = objects[object];
    if (totals.pixels >= kEnoughPixels &&
        std::abs(totals.captured - totals.reference) > kSharedBias * totals.scale + totals.halfWidth / 2)
      return SharedBias{observed, object, {}, totals.captured / totals.reference};
  }
  return {};
}

std::optional<SharedBias> findLightBias(const Evidence& evidence, size_t observed) {
  if (!evidence.stage.accumulator->linear()) return {};
  const GainFitJob job{evidence.scene.resolve, evidence.observed, evidence.ranges,
                       evidence.shares,        evidence.firm,     evidence.radianceFloor};
  for (const Gain& gain : fitGains(job, false))
    if (gain.light && std::abs(gain.value - 1) > kSharedBias + gain.doubt)
      return SharedBias{observed, {}, gain.light, gain.value};
  return {};
}

}  // namespace

ImageVerdict judgeExcess(std::span<const float> excess, ivec2 size) {
  ImageVerdict verdict;
  Region largest;
  double total = 0;
  std::vector<bool> taken(excess.size());
  for (size_t pixel = 0; pixel < excess.size(); ++pixel) {
    verdict.nonFinite += excess[pixel] == kEndlessExcess ? 1 : 0;
    if (excess[pixel] <= kLeastExcess || taken[pixel]) continue;
    const Region region = takeRegion(excess, size, pixel, taken);
    verdict.pixelsOutside += region.pixels;
    total += region.weight;
    if (region.weight > largest.weight) largest = region;
  }
  // Strays lie along edges, so a run of them grows with the image's side, and their number with its area. At
  // 480 x 270, a fault is a region of 24 pixels or 78 in all.
  const auto pixels = static_cast<double>(excess.size());
  const bool region = largest.weight >= std::max(std::sqrt(pixels) / 15, std::min(12.0, pixels / 4));
  const bool many = total >= std::max(0.0006 * pixels, 40.0);
  verdict.worstPixel = largest.worst;
  verdict.wrong = verdict.nonFinite > 0 || region || many;
  verdict.why = verdict.nonFinite > 0
                    ? fmt::format("{} pixels are not finite", verdict.nonFinite)
                    : fmt::format("{} pixels are outside their bounds, {} of them in one region",
                                  verdict.pixelsOutside, largest.pixels);
  return verdict;
}

std::optional<SharedBias> findSharedBias(const Evidence& evidence) {
  // Formats this coarse round a whole plain area the same way.
  const Formats& formats = evidence.capture.formats;
  if (formats.accumulation == Format::kUnorm8 || formats.accumulation == Format::kR11G11B10 ||
      formats.baseColor == Format::kUnorm8 || formats.normal == Format::kOct8)
    return {};
  for (size_t k = 0; k < evidence.observed.size(); ++k) {
    const Observed& observed = evidence.observed[k];
    if (observed.image == nullptr ||
        (observed.quantity != Quantity::kBaseColor && observed.quantity < Quantity::kRadiance))
      continue;
    if (const std::optional<SharedBias> bias =
            observed.inGBuffer() ? std::nullopt : findLightBias(evidence, k))
      return bias;
    if (const std::optional<SharedBias> bias = findObjectBias(evidence, k)) return bias;
    // The picture is then held to this radiance.
    if (observed.quantity == Quantity::kRadiance) break;
  }
  return {};
}

std::optional<double> constrainedShare(const Evidence& evidence) {
  const ImageRange& radiance = evidence.radiance();
  const ImageRange picture = resolveRange(evidence.scene.resolve, radiance);
  size_t drawn = 0, constrained = 0;
  for (size_t pixel = 0; pixel < evidence.shown.size(); ++pixel) {
    const bool blendedOnly = evidence.shown[pixel] == nullptr &&
                             radiance.center[0][pixel] != static_cast<float>(evidence.scene.background.r);
    if (evidence.shown[pixel] == nullptr && !blendedOnly) continue;
    ++drawn;
    const float reference = luminanceAt(radiance.center, pixel);
    const auto withinSteps = [&](int c) {
      const auto code = [&](const std::vector<Buffer<float>>& planes) {
        return std::lrint(planes[c][pixel] * 255);
      };
      return std::max(code(picture.high) - code(picture.center), code(picture.center) - code(picture.low)) <=
             2;
    };
    const bool tight = luminanceAt(radiance.low, pixel) >= 0.8F * reference &&
                       luminanceAt(radiance.high, pixel) <= 1.2F * reference;
    constrained += tight || (withinSteps(0) && withinSteps(1) && withinSteps(2)) ? 1 : 0;
  }
  if (drawn == 0) return {};
  return static_cast<double>(constrained) / static_cast<double>(drawn);
}

}  // namespace goldlight
