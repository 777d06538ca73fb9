#include "golden/compare/compare.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/error.h"
#include "golden/compare/difference.h"
#include "golden/compare/flip.h"

namespace goldlight {
namespace {

// 1 where the mask is not black, and 0 where it is. Empty without a mask.
Buffer<float> readMask(const std::filesystem::path& file, const Image& reference) {
  if (file.empty()) return {};
  const Image mask = readImage(file).image;
  if (mask.width != reference.width || mask.height != reference.height)
    throw Error(fmt::format("{}: the mask is {} x {}, but the images are {} x {}", file.string(), mask.width,
                            mask.height, reference.width, reference.height));
  const float* first = mask.channels.front().values.data();
  const ColorPlanes rgb = colorPlanesOf(mask).value_or(ColorPlanes{first, first, first});
  Buffer<float> shown(mask.pixelCount());
  for (size_t i = 0; i < shown.size(); ++i)
    shown[i] = rgb[0][i] == 0 && rgb[1][i] == 0 && rgb[2][i] == 0 ? 0 : 1;
  if (std::find(shown.begin(), shown.end(), 1.0F) == shown.end())
    throw Error(fmt::format("{}: the mask is all black, so it hides every pixel", file.string()));
  return shown;
}

Display displayOf(const std::string& layer, bool linear) {
  if (layer.empty()) return linear ? Display::kLinear : Display::kEncoded;
  const std::string kind = layer.substr(0, layer.find('.'));
  if (kind == "normal") return Display::kSigned;
  if (kind == "shadow" || kind == "material" || kind == "overflow") return Display::kEncoded;
  const bool ranged = kind == "depth" || kind == "position" || kind == "id" || kind == "split" || kind == "Z";
  return ranged ? Display::kRanged : Display::kLinear;
}

View viewOfPairs(const std::vector<ChannelPair>& pairs, const StoredImage& like) {
  const std::string layer = layerOf(pairs.front().name);
  const char* colors = like.isFloat() ? "radiance" : "picture";
  View view{.name = layer.empty() ? colors : layer, .display = displayOf(layer, like.isFloat())};
  view.reference = view.test = view.error = {like.image.width, like.image.height};
  for (const ChannelPair& pair : pairs) {
    std::copy_n(pair.reference, like.image.pixelCount(), view.reference.add(pair.name));
    std::copy_n(pair.test, like.image.pixelCount(), view.test.add(pair.name));
  }
  return view;
}

// Two images of one size.
class ImageJudge {
 public:
  ImageJudge(const StoredImage& reference, const StoredImage& test, const Tolerance& tolerance)
      : reference_(reference),
        test_(test),
        tolerance_(tolerance),
        channels_(reference.image, test.image, tolerance.layers),
        mask_(readMask(tolerance.mask, reference.image)) {}

  void judge(bool reportFlip, CaseResult& result) {
    if (!channels_.missing().empty())
      result.fail(fmt::format("the test image lacks the channel{} {}",
                              channels_.missing().size() > 1 ? "s" : "",
                              fmt::join(channels_.missing(), ", ")));
    if (channels_.pairs().empty()) return;
    Comparison& figures = result.comparison.emplace(measureDifference(softTest(channels_.pairs())));
    judgePixels(figures, result);
    if (reportFlip || tolerance_.limitsFlip()) judgeFlip(figures, result);
    if (figures.pixelsMasked > 0)
      result.details.push_back(
          fmt::format("the mask hid {} of {} pixels", figures.pixelsMasked, figures.pixels));
    if (reference_.isFloat() != test_.isFloat())
      result.details.push_back(fmt::format(
          "note: the {} is linear and the other is probably sRGB; their values are compared as they are",
          reference_.isFloat() ? "reference" : "test image"));
  }

  void addViews(CaseResult& result) {
    std::map<std::string, std::vector<ChannelPair>> layers;
    for (const ChannelPair& pair : channels_.pairs()) layers[layerOf(pair.name)].push_back(pair);
    for (const auto& [layer, pairs] : layers) {
      Buffer<float> overBy(reference_.image.pixelCount());
      const Comparison figures = measureDifference(softTest(pairs), overBy.data());
      if (!figures.worst && !result.views.empty()) continue;
      View& view = result.views.emplace_back(viewOfPairs(pairs, reference_));
      view.errorIsFlip = layer.empty() && !flip_.empty() && (figures.pixelsOver == 0 || result.passed);
      view.passed = result.passed || (figures.pixelsOver == 0 && !(view.errorIsFlip && figures.worst));
      view.error.channels.push_back(
          {view.errorIsFlip ? "flip" : "over by", view.errorIsFlip ? flip_ : std::move(overBy)});
    }
  }

 private:
  [[nodiscard]] const float* mask() const { return mask_.empty() ? nullptr : mask_.data(); }

  [[nodiscard]] DifferenceTest testWithin(const std::vector<ChannelPair>& pairs, double abs,
                                          double rel) const {
    // n / 255 is rounded to float, and that must not push a difference of exactly `abs` over.
    const double slack = reference_.isFloat() || test_.isFloat() ? 0 : 0x1p-23;
    DifferenceTest test{reference_.image.width, reference_.image.height, {}, tolerance_.shift, mask()};
    for (const ChannelPair& pair : pairs)
      test.channels.push_back({pair, static_cast<float>(abs + slack), static_cast<float>(rel)});
    return test;
  }

  [[nodiscard]] DifferenceTest softTest(const std::vector<ChannelPair>& pairs) const {
    DifferenceTest test =
        testWithin(pairs, tolerance_.abs.value_or(Tolerance::kDefaultAbs), tolerance_.rel.value_or(0));
    for (LimitedPair& channel : test.channels)
      if (channel.pair.isColor() && tolerance_.flipReplacesColorTest())
        channel.abs = std::numeric_limits<float>::infinity();
    return test;
  }

  void judgePixels(const Comparison& figures, CaseResult& result) const {
    const auto pixels = static_cast<double>(figures.pixels), over = static_cast<double>(figures.pixelsOver);
    // The small term keeps 0.7% of 1000 pixels at 7.
    const double allowed =
        std::floor(tolerance_.maxPixels * (tolerance_.maxPixelsIsPercent ? pixels / 100 : 1) + 1e-6);
    if (figures.nonFinite > 0)
      result.fail(fmt::format("{} of {} pixels hold a NaN, or an infinity that the other image lacks",
                              figures.nonFinite, figures.pixels));
    if (over > allowed && figures.pixelsOver > figures.nonFinite)
      result.fail(
          fmt::format("{} of {} pixels ({:.3g}%) differ by more than {:g}{}; {:.0f} may", figures.pixelsOver,
                      figures.pixels, 100 * over / pixels, tolerance_.abs.value_or(Tolerance::kDefaultAbs),
                      tolerance_.rel ? fmt::format(" + {:g} x |reference|", *tolerance_.rel) : "", allowed));
    if (!tolerance_.hard || figures.maxError <= *tolerance_.hard) return;
    const Comparison hard = measureDifference(testWithin(channels_.pairs(), *tolerance_.hard, 0));
    if (hard.pixelsOver > hard.nonFinite)
      result.fail(fmt::format("{} of {} pixels differ by more than the hard limit of {:g}",
                              hard.pixelsOver - hard.nonFinite, hard.pixels, *tolerance_.hard));
  }

  void judgeFlip(Comparison& figures, CaseResult& result) {
    const auto referenceRgb = colorPlanesOf(reference_.image), testRgb = colorPlanesOf(test_.image);
    const auto& pairs = channels_.pairs();
    if (!referenceRgb || !testRgb ||
        std::none_of(pairs.begin(), pairs.end(), std::mem_fn(&ChannelPair::isColor))) {
      if (!result.passed) return;
      throw Error("FLIP needs R, G and B, or grey, among the compared channels");
    }
    FlipMap map = evaluateFlip({reference_.image.width,
                                reference_.image.height,
                                {*referenceRgb, reference_.isFloat()},
                                {*testRgb, test_.isFloat()},
                                tolerance_.ppd,
                                mask()});
    figures.flip = map.summary;
    flip_ = std::move(map.errors);
    if (tolerance_.flipMean && map.summary.mean > *tolerance_.flipMean)
      result.fail(fmt::format("FLIP's mean is {:.4g}, above the limit of {:g}", map.summary.mean,
                              *tolerance_.flipMean));
    if (tolerance_.flipWindow && map.summary.window > *tolerance_.flipWindow)
      result.fail(fmt::format("FLIP's worst 16 x 16 window is {:.4g}, above the limit of {:g}",
                              map.summary.window, *tolerance_.flipWindow));
  }

  const StoredImage& reference_;
  const StoredImage& test_;
  const Tolerance& tolerance_;
  ChannelPairs channels_;
  Buffer<float> mask_;
  Buffer<float> flip_;
};

void addSeparateViews(const StoredImage& reference, const StoredImage& test, CaseResult& result) {
  result.views = {viewOfOneImage(reference), viewOfOneImage(test)};
  std::swap(result.views[0].reference, result.views[0].test);
  result.views[0].name = "reference";
  result.views[1].name = "test";
}

}  // namespace

CaseResult compareImages(const StoredImage& reference, const StoredImage& test,
                         const CompareOptions& options) {
  CaseResult result;
  const auto viewsWanted = [&] {
    return options.views == ViewsWanted::kAlways ||
           (options.views == ViewsWanted::kOnFailure && !result.passed);
  };
  const Image &a = reference.image, &b = test.image;
  if (a.width == b.width && a.height == b.height) {
    ImageJudge judge(reference, test, options.tolerance);
    judge.judge(options.reportFlip, result);
    if (viewsWanted()) judge.addViews(result);
  } else {
    result.fail(fmt::format("the sizes differ: the reference is {} x {}, and the test image {} x {}", a.width,
                            a.height, b.width, b.height));
  }
  if (viewsWanted() && result.views.empty()) addSeparateViews(reference, test, result);
  return result;
}

View viewOfOneImage(const StoredImage& stored) {
  const std::string layer = layerOf(stored.image.channels.front().name);
  const ChannelPairs channels(stored.image, stored.image, {layer.empty() ? "radiance" : layer});
  View view = viewOfPairs(channels.pairs(), stored);
  view.reference = view.error = {};
  view.passed = false;
  return view;
}

}  // namespace goldlight
