#include "golden/validate/validate.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "golden/validate/faults/diagnosis.h"
#include "golden/validate/owners.h"
#include "golden/validate/verdict.h"
#include "golden/validate/views.h"
#include "lighting/frame.h"

namespace goldlight {
namespace {

class Judge {
 public:
  Judge(const Scene& scene, const Capture& capture, const ValidateOptions& options)
      : options_(options), evidence_(scene, capture, options.stages), wrong_(evidence_.observed.size()) {
    result_.name = scene.name;
  }

  Verdict run() {
    const std::optional<size_t> first = judgeImages();
    if (first) {
      explain(*first);
    } else if (const std::optional<SharedBias> bias = findSharedBias(evidence_)) {
      explain(*bias);
    }
    requireConclusive();
    Image bounds = options_.bounds ? boundsImage(evidence_) : Image{};
    for (size_t k = 0; k < wrong_.size() && options_.views; ++k) {
      if (evidence_.observed[k].image == nullptr) continue;
      result_.views.push_back(takeView(evidence_, k, !wrong_[k]));
      if (k == first) result_.views.back().prediction = std::move(prediction_);
    }
    result_.validation = std::move(validation_);
    return {std::move(result_), std::move(bounds)};
  }

 private:
  // Returns the first that is wrong.
  std::optional<size_t> judgeImages() {
    std::optional<size_t> first;
    for (size_t k = 0; k < evidence_.observed.size(); ++k) {
      const Observed& observed = evidence_.observed[k];
      if (observed.image == nullptr) continue;
      std::vector<std::string>& stages = validation_.stagesChecked;
      if (stages.empty() || stages.back() != observed.stage()) stages.push_back(observed.stage());
      const ImageVerdict verdict = judgeExcess(evidence_.excess[k], evidence_.size());
      wrong_[k] = verdict.wrong;
      if (!first)
        validation_.pixelsOutside = verdict.wrong
                                        ? verdict.pixelsOutside
                                        : std::max(validation_.pixelsOutside, verdict.pixelsOutside);
      if (!verdict.wrong) continue;
      result_.fail(fmt::format("{}: {}", observed.name, verdict.why));
      if (first) continue;
      first = k;
      validation_.stage = observed.stage();
      describeWorst(k, verdict.worstPixel);
    }
    return first;
  }

  void describeWorst(size_t k, size_t pixel) {
    const Observed& observed = evidence_.observed[k];
    const ImageRange& range = evidence_.ranges[k];
    const auto outside = [&](size_t c) {
      const float value = observed.image->planes[c][pixel];
      return std::isfinite(value) ? std::max(range.low[c][pixel] - value, value - range.high[c][pixel])
                                  : kEndlessExcess;
    };
    size_t worst = 0;
    for (size_t c = 1; c < range.low.size(); ++c) worst = outside(c) > outside(worst) ? c : worst;
    const ivec2 place(pixel % evidence_.size().x, pixel / evidence_.size().x);
    validation_.worst = {place.x, place.y, observed.channels()[worst], range.center[worst][pixel],
                         observed.image->planes[worst][pixel]};
    result_.details.push_back(fmt::format("at ({}, {}) {}.{} is {:.4g}, where {:.4g} to {:.4g} is right",
                                          place.x, place.y, observed.name, observed.channels()[worst],
                                          observed.image->planes[worst][pixel], range.low[worst][pixel],
                                          range.high[worst][pixel]));
  }

  void explain(size_t first) {
    const Trials trials(evidence_, wrong_);
    Diagnosis diagnosis = diagnose(trials);
    const Observed& observed = evidence_.observed[first];
    const std::optional<size_t> light = observed.quantity == Quantity::kShadow ? observed.light
                                        : diagnosis.best                       ? diagnosis.best->light
                                                                               : std::nullopt;
    for (std::string& line : describeOwners(trials, light)) result_.details.push_back(std::move(line));
    separateStages();
    for (std::string& note : diagnosis.notes) result_.details.push_back(std::move(note));
    validation_.faults = std::move(diagnosis.faults);
    if (options_.views && diagnosis.best)
      prediction_ = imageOf(evidence_, first, trials.predict(*diagnosis.best, first));
  }

  void explain(const SharedBias& bias) {
    const Observed& observed = evidence_.observed[bias.observed];
    const Scene& scene = evidence_.stage.scene;
    wrong_[bias.observed] = true;
    validation_.stage = observed.stage();
    const std::string& name = bias.light ? scene.lights[*bias.light].name : scene.objects[*bias.object].name;
    const std::string what = fmt::format("{} is {:.3g} times as bright as it should be", name, bias.gain);
    result_.fail(fmt::format("{}: each pixel is within its bounds, but on average {}", observed.name, what));
    if (bias.light) validation_.faults.push_back({"light-gain", 1, name, {}, what});
  }

  // Lights the capture's own G-buffer: if that gives its radiance, the lighting has no fault of its own.
  void separateStages() {
    const std::span<const Observed> all = evidence_.observed;
    const size_t radiance = indexOf(all, Quantity::kRadiance),
                 lit = all[radiance].image != nullptr ? radiance : all.size() - 1;
    if (!all[0].inGBuffer() || all[lit].image == nullptr || !wrong_[lit]) return;
    bool gbufferWrong = false;
    for (size_t k = 0; all[k].inGBuffer(); ++k) gbufferWrong = gbufferWrong || wrong_[k];
    const bool depthWrong = all[0].quantity == Quantity::kDepth && wrong_[0];
    const std::span<const Observed> images = all.subspan(radiance, lit - radiance + 1);
    const std::vector<ImageRange> own = boundImages(
        {evidence_.stage,
         evidence_.capture,
         images,
         evidence_.samples,
         evidence_.shadows,
         {.surfaceRange = capturedSurfaces(evidence_.stage.view, evidence_.capture, depthWrong)}});
    const size_t left =
        judgeExcess(excessOf(images.back(), own.back(), evidence_.radianceFloor), evidence_.size())
            .pixelsOutside;
    const size_t before = judgeExcess(evidence_.excess[lit], evidence_.size()).pixelsOutside;
    if (5 * left <= before) {
      result_.details.emplace_back(
          "lighting the capture's own G-buffer gives its image, so the fault is in the geometry pass");
    } else if (!gbufferWrong) {
      result_.details.emplace_back(
          "lighting the capture's own G-buffer does not give its image, so the fault comes after the "
          "geometry pass");
    } else {
      result_.details.push_back(
          fmt::format("lighting the capture's own G-buffer still leaves {} pixels outside: the lighting may "
                      "be wrong too, "
                      "or something that the capture does not hold",
                      left));
    }
  }

  void requireConclusive() {
    constexpr double kLeastConstrained = 0.5;
    const std::optional<double> constrained = constrainedShare(evidence_);
    validation_.constrained = constrained.value_or(0);
    const bool lit = evidence_.observed.back().image != nullptr;
    if (!constrained) {
      result_.fail("inconclusive: the scene draws nothing");
    } else if (!lit && options_.stages.empty()) {
      result_.fail("inconclusive: the capture has neither `radiance` nor `final`");
      result_.hint = "add one of them, or name the stages to judge with --stages";
    } else if (lit && *constrained < kLeastConstrained && result_.passed) {
      result_.fail(
          fmt::format("inconclusive: only {:.0f}% of the drawn pixels are held within 20% of the reference",
                      std::floor(100 * *constrained)));
      result_.hint =
          "draw it larger, with finer shadow maps, or with wider formats; --bounds FILE.exr shows where the "
          "ranges are wide";
    }
  }

  const ValidateOptions& options_;
  Evidence evidence_;
  std::vector<bool> wrong_;  // by observed image
  CaseResult result_;
  Validation validation_;
  Image prediction_;
};

}  // namespace

Verdict validateCapture(const Scene& scene, const Capture& capture, const ValidateOptions& options) {
  if (scene.samples > 1)
    throw Error(
        fmt::format("{}: validate needs `samples: 1`, but the scene has {}: add --set image.samples=1, and "
                    "capture without antialiasing",
                    scene.name, scene.samples));
  return std::make_unique<Judge>(scene, capture, options)->run();
}

size_t estimateValidationMemory(const Scene& scene) {
  // A capture of 15 planes, three of bounds for each, and the candidates' tiles.
  constexpr size_t kBytesPerPixel = 15 * sizeof(float) * 4 + 120;
  const size_t pixels = static_cast<size_t>(scene.size.x) * scene.size.y;
  return estimateMemory(scene, {.radiance = false, .picture = false}) + pixels * kBytesPerPixel;
}

}  // namespace goldlight
