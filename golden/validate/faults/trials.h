// Tries changes to the reference on a sample of a capture's pixels, and sees which of them fit it.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <mutex>
#include <typeindex>

#include "golden/validate/evidence.h"

namespace goldlight {

// How the sample's slots fare under a change.
using Outcome = std::vector<float>;  // the largest excess of any judged image

enum class Redraw {
  kNothing,  // the same surfaces are seen, under the same shadows
  kQuickly,  // other surfaces may be seen; every shadow is left free, so the outcome errs toward fitting
  kEverything,
};

// A way to draw the scene other than the reference's. Every part may be empty.
struct Change {
  std::function<void(Scene&)> scene;
  std::function<void(DrawList&)> draws;
  std::function<Edits(const Stage&)> edits;
  std::function<void(Capture&)> capture;   // its settings, or its values
  std::function<int32_t(int32_t)> source;  // where the capture holds a pixel
  std::function<bool(int32_t)> excused;    // pixels that fit whatever they hold
  Redraw redraw = Redraw::kNothing;
};

// A change with its outcome, which is worked out once.
struct Trial {
  explicit Trial(Change tried) : change(std::move(tried)) {}

  Change change;
  std::once_flag once;
  Outcome outcome;
};

using TrialRef = std::shared_ptr<Trial>;

[[nodiscard]] inline TrialRef trialOf(Change change) { return std::make_shared<Trial>(std::move(change)); }

// One way that a fault may have happened. At each pixel one of its trials holds, or none.
struct Guess {
  static constexpr int kUnchanged = -1;

  std::vector<TrialRef> trials;
  std::function<int(const ShownSurface&)> choose;  // empty: the first trial, everywhere
  std::optional<size_t> light;
  std::optional<size_t> object;
  std::string detail;        // what this guess adds to the fault's hint
  bool detailLeads = false;  // the detail is the finding, and the hint follows it
  bool wholeImage = false;   // it cannot be limited to one material or object
  bool certain = false;      // it is named if it explains any pixel, however much else is wrong
  // Empty, or false for the surfaces whose bounds the guess leaves so loose that their fitting says nothing.
  std::function<bool(const ShownSurface&)> testifies;
};

// Safe to use from many threads. The evidence must outlive it.
class Trials {
 public:
  // `wrong` says which of the observed images hold the bad pixels.
  Trials(Evidence& evidence, const std::vector<bool>& wrong);

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  [[nodiscard]] const Scene& scene() const { return evidence_.stage.scene; }
  [[nodiscard]] size_t size() const { return pixels_.size(); }
  // The bad slots come first.
  [[nodiscard]] std::span<const ShownSurface> surfaces() const { return surfaces_; }
  [[nodiscard]] std::span<const ShownSurface> badSurfaces() const { return surfaces().first(badCount_); }
  [[nodiscard]] std::span<const int32_t> badPixels() const { return std::span(pixels_).first(badCount_); }
  // The lights that reach the most bad pixels, most first.
  [[nodiscard]] std::span<const size_t> suspectLights() const { return suspects_; }
  // Of the bad pixels, in radiance or the picture; one half when neither is judged.
  [[nodiscard]] double shareTooBright() const;
  [[nodiscard]] std::vector<Gain> gains(bool byTerm) const;
  [[nodiscard]] const RayScene& rays(size_t light) const;

  // What several faults would each work out is worked out once for its key.
  template <class Value>
  [[nodiscard]] Value remembered(int key, const std::function<Value()>& find) const {
    std::unique_lock lock(memoMutex_);
    Memo& memo = memos_[{typeid(Value), key}];
    lock.unlock();
    std::call_once(memo.once, [&] { memo.value = find(); });
    return std::any_cast<Value>(memo.value);
  }

  [[nodiscard]] const Outcome& outcomeOf(Trial& trial) const;
  // By slot, its part of (bad pixels brought into bounds - good pixels pushed out) / bad pixels.
  [[nodiscard]] std::vector<double> credits(const Guess& guess) const;
  [[nodiscard]] double explains(const Guess& guess) const;
  // How far outside the image still is, as a part of what it was. It shows progress where no pixel fits yet.
  [[nodiscard]] double remainder(Trial& trial) const;

  // What the guess would draw in the whole of one observed image.
  [[nodiscard]] std::vector<Buffer<float>> predict(const Guess& guess, size_t observed) const;

 private:
  struct Drawn {
    Capture capture;
    std::vector<Observed> observed;
    std::vector<ImageRange> ranges;
  };

  struct Memo {
    std::once_flag once;
    std::any value;
  };

  void choosePixels(const std::vector<bool>& wrong);
  void rankSuspects();
  // With no `pixels`, the centres of the whole image.
  [[nodiscard]] Drawn draw(const Change& change, std::span<const int32_t> pixels,
                           const LightListener& onLight = {}) const;
  [[nodiscard]] Outcome excessIn(const Drawn& drawn) const;

  Evidence& evidence_;
  std::vector<std::string> stages_;
  std::vector<int32_t> pixels_;
  std::vector<double> weights_;  // how many pixels each slot stands for, over the number of bad pixels
  size_t badCount_ = 0;
  Samples samples_;
  ShadowRanges shadows_;
  std::vector<ShownSurface> surfaces_;
  LightShares shares_{1};
  Drawn unchanged_;
  Outcome before_;
  std::vector<size_t> suspects_;
  mutable std::mutex raysMutex_, memoMutex_;
  mutable std::map<std::pair<std::type_index, int>, Memo> memos_;
};

}  // namespace goldlight
