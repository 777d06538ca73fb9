// Faults of the whole image.
#include <fmt/core.h>

#include <algorithm>

#include "core/math/srgb.h"
#include "core/parallel.h"
#include "golden/validate/faults/fault_table.h"

namespace goldlight::faults {
namespace {

Guess everywhere(Change change, std::string detail = {}) {
  return {.trials = {trialOf(std::move(change))}, .detail = std::move(detail), .wholeImage = true};
}

Guess withCurve(std::function<float(float)> Edits::*place, double (*curve)(double)) {
  return everywhere({.edits = [=](const Stage&) {
    Edits edits;
    edits.*place = curve;
    return edits;
  }});
}

bool atAnEdge(const Evidence& evidence, int32_t pixel) {
  const int32_t width = evidence.size().x, last = static_cast<int32_t>(evidence.shown.size()) - 1;
  const auto differs = [&](int32_t step) {
    return evidence.shown[std::clamp(pixel + step, 0, last)] != evidence.shown[pixel];
  };
  return differs(-1) || differs(1) || differs(-width) || differs(width);
}

double gammaEncoded(double value) { return std::pow(std::max(value, 0.0), 1 / 2.2); }

}  // namespace

Guesses yFlip(const Trials& trials) {
  const ivec2 size = trials.evidence().size();
  const auto flipped = [size](int32_t pixel) {
    return (size.y - 1 - pixel / size.x) * size.x + pixel % size.x;
  };
  return {everywhere({.source = flipped})};
}

Guesses halfPixelOffset(const Trials& trials) {
  std::vector<dvec2> shifts;
  for (const double y : {-0.5, 0.0, 0.5})
    for (const double x : {-0.5, 0.0, 0.5})
      if (x != 0 || y != 0) shifts.emplace_back(x, y);
  // Inside surfaces the same triangles are seen, which is enough to tell the direction.
  const auto shifted = [&](dvec2 shift, Redraw redraw) {
    return everywhere({.scene = [shift](Scene& scene) { scene.camera.jitter += shift; }, .redraw = redraw},
                      fmt::format("the picture is moved by ({}, {}) pixels", shift.x, shift.y));
  };
  std::vector<double> scores(shifts.size());
  const std::span<const int32_t> bad = trials.badPixels();
  const size_t atEdges = std::count_if(bad.begin(), bad.end(),
                                       [&](int32_t pixel) { return atAnEdge(trials.evidence(), pixel); });
  const Redraw redraw = 3 * atEdges > bad.size() ? Redraw::kQuickly : Redraw::kNothing;
  parallelFor(shifts.size(), [&](size_t i) { scores[i] = trials.explains(shifted(shifts[i], redraw)); });
  const size_t chosen = std::max_element(scores.begin(), scores.end()) - scores.begin();
  if (scores[chosen] < 0.25) return {};
  return {shifted(shifts[chosen], Redraw::kEverything)};
}

Guesses channelOrder(const Trials& /*trials*/) {
  Guesses guesses;
  std::array order{0, 1, 2};
  while (std::next_permutation(order.begin(), order.end())) {
    const std::string detail =
        fmt::format("they are {}{}{}", "RGB"[order[0]], "RGB"[order[1]], "RGB"[order[2]]);
    const auto restore = [order](std::optional<CapturedImage>& image) {
      if (!image) return;
      const std::vector<Buffer<float>> planes = image->planes;
      for (int c = 0; c < 3; ++c) image->planes[order[c]] = planes[c];
    };
    // In the picture alone, from radiance on, or from the base colour's read-back on.
    for (int images = 1; images <= 3; ++images) {
      guesses.push_back(everywhere({.capture =
                                        [=](Capture& capture) {
                                          restore(capture.picture);
                                          if (images >= 2) restore(capture.radiance);
                                          if (images == 3) restore(capture.baseColor);
                                        }},
                                   detail));
    }
  }
  return guesses;
}

Guesses doubleGamma(const Trials& /*trials*/) {
  return {withCurve(&Edits::picture, srgbEncoded), withCurve(&Edits::picture, gammaEncoded),
          withCurve(&Edits::radiance, srgbEncoded), withCurve(&Edits::radiance, gammaEncoded)};
}

Guesses missingGamma(const Trials& /*trials*/) {
  return {everywhere({.capture = [](Capture& capture) { capture.resolve.encoding = Encoding::kLinear; }})};
}

// A picture cannot hold NaN, and shows it as black.
Guesses nonFinite(const Trials& trials) {
  const Evidence& evidence = trials.evidence();
  const auto excused = [&evidence](int32_t pixel) {
    const Observed& last = evidence.observed.back();
    if (last.quantity == Quantity::kPicture && !evidence.capture.radiance) {
      // Where a fault leaves only ambient light, and there is none, black is no sign of NaN.
      const auto& planes = last.image->planes;
      const bool black = planes[0][pixel] + planes[1][pixel] + planes[2][pixel] == 0;
      return black && largest(evidence.scene.ambient) > 0;
    }
    return std::any_of(evidence.excess.begin(), evidence.excess.end(), [&](const Buffer<float>& excess) {
      return !excess.empty() && excess[pixel] == kEndlessExcess;
    });
  };
  Guess guess = everywhere({.excused = excused});
  guess.certain = evidence.capture.radiance.has_value();
  return {guess};
}

Guesses accumulationClamped(const Trials& trials) {
  const Guess clamped = withCurve(&Edits::radiance, [](double value) { return std::min(value, 1.0); });
  // An 8-bit target also rounds, which loosens every bound, so it needs some sign of clipping.
  if (trials.explains(clamped) <= 0) return {};
  return {clamped,
          everywhere({.capture = [](Capture& capture) { capture.formats.accumulation = Format::kUnorm8; }})};
}

}  // namespace goldlight::faults
