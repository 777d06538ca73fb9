#include "golden/validate/faults/trials.h"

#include <algorithm>
#include <numeric>

#include "golden/validate/verdict.h"

namespace goldlight {
namespace {

// Evenly through the list, with a fixed jitter so that no pattern in the image lines up with the step.
std::vector<int32_t> thinned(const std::vector<int32_t>& pixels, size_t most) {
  if (pixels.size() <= most) return pixels;
  std::vector<int32_t> kept;
  for (size_t i = 0; i < most; ++i) {
    const size_t begin = i * pixels.size() / most, end = (i + 1) * pixels.size() / most;
    kept.push_back(pixels[begin + (i * 2654435761U >> 8) % (end - begin)]);
  }
  return kept;
}

}  // namespace

// A wrong guess about a small fault spoils pixels near it, so those are sampled more densely than the rest.
void Trials::choosePixels(const std::vector<bool>& wrong) {
  constexpr size_t kBadSlots = 512, kNearSlots = 512, kFarSlots = 768;
  const ivec2 size = evidence_.size();
  const int cell = std::max(size.x / 40, 1), cellsAcross = size.x / cell + 1;
  const auto cellOf = [&](int32_t pixel) {
    return pixel / size.x / cell * cellsAcross + pixel % size.x / cell;
  };
  std::vector<int32_t> bad, good, near, far;
  std::vector<bool> badCells(static_cast<size_t>(cellsAcross) * (size.y / cell + 1));
  for (int32_t pixel = 0; pixel < size.x * size.y; ++pixel) {
    bool isBad = false, isStray = false;
    for (size_t k = 0; k < wrong.size(); ++k) {
      const bool outside = !evidence_.excess[k].empty() && evidence_.excess[k][pixel] > kLeastExcess;
      (wrong[k] ? isBad : isStray) |= outside;
    }
    if (isBad) badCells[cellOf(pixel)] = true;
    if (isBad || !isStray) (isBad ? bad : good).push_back(pixel);
  }
  std::partition_copy(good.begin(), good.end(), std::back_inserter(near), std::back_inserter(far),
                      [&](int32_t pixel) { return badCells[cellOf(pixel)]; });
  badCount_ = std::min(bad.size(), kBadSlots);
  for (const auto& [stratum, most] :
       {std::pair(&bad, kBadSlots), std::pair(&near, kNearSlots), std::pair(&far, kFarSlots)}) {
    const std::vector<int32_t> kept = thinned(*stratum, most);
    pixels_.insert(pixels_.end(), kept.begin(), kept.end());
    weights_.resize(pixels_.size(), static_cast<double>(stratum->size()) /
                                        static_cast<double>(std::max<size_t>(kept.size() * bad.size(), 1)));
  }
}

void Trials::rankSuspects() {
  constexpr size_t kMostSuspects = 8;
  const LightRig& lights = evidence_.stage.lights;
  std::vector<double> reached(lights.size());
  for (const ShownSurface& surface : badSurfaces()) {
    if (surface.draw == nullptr) continue;
    for (const uint32_t light : lights.reaching({surface.position, surface.position}, 0, lights.size())) {
      const Light& source = *lights[light].source;
      const double distance = glm::distance(lights[light].position, surface.position);
      const double arriving = largest(source.color) * source.intensity /
                              (source.type == LightType::kSun ? 1 : distance * distance);
      reached[light] += arriving / (arriving + 20 * evidence_.radianceFloor);
    }
  }
  for (size_t light = 0; light < lights.size(); ++light)
    if (reached[light] > 0) suspects_.push_back(light);
  std::stable_sort(suspects_.begin(), suspects_.end(),
                   [&](size_t a, size_t b) { return reached[a] > reached[b]; });
  suspects_.resize(std::min(suspects_.size(), kMostSuspects));
}

Trials::Trials(Evidence& evidence, const std::vector<bool>& wrong) : evidence_(evidence) {
  for (const Observed& observed : evidence.observed)
    if (observed.image != nullptr) stages_.push_back(observed.stage());
  choosePixels(wrong);
  samples_ = samplesOfPixels(evidence.stage.view, evidence.coverage, pixels_);
  shadows_ = shadowsOfPixels(evidence.samples, evidence.shadows, samples_, pixels_);
  surfaces_ = shownSurfaces(evidence.stage.view, samples_);
  unchanged_ = draw({}, pixels_, shares_.recorder());
  unchanged_.observed = observe(scene(), unchanged_.capture, stages_);
  before_ = excessIn(unchanged_);
  rankSuspects();
}

Trials::Drawn Trials::draw(const Change& change, std::span<const int32_t> pixels,
                           const LightListener& onLight) const {
  const bool whole = pixels.empty();
  std::vector<int32_t> sources(pixels.begin(), pixels.end());
  if (change.source) std::transform(sources.begin(), sources.end(), sources.begin(), change.source);
  Drawn drawn{whole ? evidence_.capture : gatherPixels(evidence_.capture, sources)};
  if (change.capture) change.capture(drawn.capture);

  std::optional<Scene> changed;
  std::optional<Stage> own;
  if (change.scene || change.draws || change.capture || change.redraw != Redraw::kNothing) {
    changed = scene();
    changed->conventions = drawn.capture.conventions;
    if (change.scene) change.scene(*changed);
    own.emplace(*changed, 0, evidence_.meshes, evidence_.stage.list.origin);
    if (change.draws) change.draws(own->list);
  }
  const Stage& stage = own ? *own : evidence_.stage;

  Samples samples;
  ShadowRanges shadows;
  const bool redrawn = change.redraw != Redraw::kNothing;
  if (redrawn) {
    const bool quick = change.redraw == Redraw::kQuickly;
    const Coverage coverage = quick ? plainCoverage(stage.view) : allowedCoverage(stage.view, drawn.capture);
    samples = whole ? samplesOfImage(stage.view, coverage) : samplesOfPixels(stage.view, coverage, pixels);
    shadows = quick ? freeShadows(stage, samples) : boundShadows(*own, drawn.capture, samples);
  }
  drawn.observed = observe(stage.scene, drawn.capture, stages_);
  const Samples& unchangedSamples = whole ? evidence_.samples : samples_;
  const ShadowRanges& unchangedShadows = whole ? evidence_.shadows : shadows_;
  drawn.ranges = boundImages({stage, drawn.capture, drawn.observed, redrawn ? samples : unchangedSamples,
                              redrawn ? shadows : unchangedShadows,
                              change.edits ? change.edits(stage) : Edits{}, onLight, whole});
  drawn.observed.clear();  // they point into the capture, which is about to move
  return drawn;
}

Outcome Trials::excessIn(const Drawn& drawn) const {
  Outcome outcome(size());
  const std::vector<Observed> observed = observe(scene(), drawn.capture, stages_);
  for (size_t k = 0; k < observed.size(); ++k) {
    if (observed[k].image == nullptr) continue;
    const Buffer<float> excess = excessOf(observed[k], drawn.ranges[k], evidence_.radianceFloor);
    std::transform(outcome.begin(), outcome.end(), excess.begin(), outcome.begin(),
                   [](float a, float b) { return std::max(a, b); });
  }
  return outcome;
}

const Outcome& Trials::outcomeOf(Trial& trial) const {
  std::call_once(trial.once, [&] {
    trial.outcome = excessIn(draw(trial.change, pixels_));
    for (size_t slot = 0; slot < size() && trial.change.excused; ++slot)
      if (trial.change.excused(pixels_[slot])) trial.outcome[slot] = 0;
  });
  return trial.outcome;
}

std::vector<double> Trials::credits(const Guess& guess) const {
  // A guess is a model of a bug and not the bug itself, so it need only come near.
  constexpr float kNear = 0.03F;
  std::vector<double> credits(size());
  for (size_t slot = 0; slot < size(); ++slot) {
    const int chosen = guess.choose ? guess.choose(surfaces_[slot]) : 0;
    if (chosen == Guess::kUnchanged) continue;
    const float after = outcomeOf(*guess.trials[chosen])[slot];
    if (slot < badCount_ && after <= std::min(kNear, before_[slot] / 4)) credits[slot] = weights_[slot];
    if (slot >= badCount_ && after > before_[slot] + kNear) credits[slot] = -weights_[slot];
  }
  if (guess.testifies) {
    size_t witnesses = 0;
    for (size_t slot = 0; slot < badCount_; ++slot) {
      const bool testifies = guess.testifies(surfaces_[slot]);
      witnesses += testifies ? 1 : 0;
      credits[slot] *= testifies ? 1 : 0;
    }
    // The others speak for them, unless they are too few.
    for (double& credit : credits)
      credit *= static_cast<double>(badCount_) / static_cast<double>(std::max(witnesses, badCount_ / 4 + 1));
  }
  // One of the far slots may stand for more pixels than a small fault has, so one alone is no evidence.
  const auto lone = std::find_if(credits.rbegin(), credits.rend(), [](double credit) { return credit < 0; });
  if (lone != credits.rend()) *lone = 0;
  return credits;
}

double Trials::explains(const Guess& guess) const {
  const std::vector<double> each = credits(guess);
  return std::accumulate(each.begin(), each.end(), 0.0);
}

double Trials::remainder(Trial& trial) const {
  const auto total = [&](const Outcome& outcome) {
    double sum = 1e-12;
    for (size_t slot = 0; slot < size(); ++slot)
      sum += weights_[slot] * std::log1p(std::min(outcome[slot], 10.0F));
    return sum;
  };
  return total(outcomeOf(trial)) / total(before_);
}

double Trials::shareTooBright() const {
  const size_t radiance = indexOf(unchanged_.observed, Quantity::kRadiance);
  const size_t k = unchanged_.observed[radiance].image != nullptr ? radiance : unchanged_.observed.size() - 1;
  if (unchanged_.observed[k].image == nullptr) return 0.5;
  size_t count = 0;
  for (size_t slot = 0; slot < badCount_; ++slot)
    count += luminanceAt(unchanged_.observed[k].image->planes, slot) >
                     luminanceAt(unchanged_.ranges[k].center, slot)
                 ? 1
                 : 0;
  return static_cast<double>(count) / static_cast<double>(badCount_);
}

std::vector<Gain> Trials::gains(bool byTerm) const {
  if (!evidence_.stage.accumulator->linear()) return {};
  // A shadow in doubt widens its pixel's bounds, and so weighs it down enough.
  const std::vector<bool> all(size(), true);
  return remembered<std::vector<Gain>>(byTerm ? 1 : 0, [&] {
    return fitGains(
        {scene().resolve, unchanged_.observed, unchanged_.ranges, shares_, all, evidence_.radianceFloor},
        byTerm);
  });
}

const RayScene& Trials::rays(size_t light) const {
  const std::scoped_lock lock(raysMutex_);
  return evidence_.stage.casters.raysOf(light);
}

std::vector<Buffer<float>> Trials::predict(const Guess& guess, size_t observed) const {
  std::vector<Buffer<float>> predicted = evidence_.ranges[observed].center;
  std::vector<int> chosen(evidence_.shown.size());
  if (guess.choose) {
    const std::vector<ShownSurface> surfaces = shownSurfaces(evidence_.stage.view, evidence_.samples);
    std::transform(surfaces.begin(), surfaces.end(), chosen.begin(), guess.choose);
  }
  for (int index = 0; index < static_cast<int>(guess.trials.size()); ++index) {
    if (std::find(chosen.begin(), chosen.end(), index) == chosen.end()) continue;
    const Change& change = guess.trials[index]->change;
    const Drawn drawn = draw(change, {});
    for (size_t c = 0; c < predicted.size(); ++c) {
      for (int32_t pixel = 0; pixel < static_cast<int32_t>(chosen.size()); ++pixel)
        if (chosen[pixel] == index)
          predicted[c][change.source ? change.source(pixel) : pixel] =
              drawn.ranges[observed].center[c][pixel];
    }
  }
  return predicted;
}

}  // namespace goldlight
