// Finds how much of each light's radiance a capture holds, by least squares. It needs radiance to be a sum.
#pragma once

#include <mutex>

#include "golden/validate/bounds.h"

namespace goldlight {

// What each light adds to some of the slots, by the reference.
class LightShares {
 public:
  struct Share {
    int32_t slot;
    uint32_t light;
    std::array<glm::vec3, 2> terms;  // diffuse and specular
  };

  // About one slot in `stride` is kept.
  explicit LightShares(size_t stride) : stride_(stride) {}

  [[nodiscard]] bool keeps(int32_t slot) const {
    return (static_cast<uint32_t>(slot) * 2654435761U >> 8) % stride_ == 0;
  }
  // For BoundsJob::onLight.
  [[nodiscard]] LightListener recorder() {
    return
        [this](const SampleTile& tile, size_t light, const LightTerms& terms) { record(tile, light, terms); };
  }
  // By slot, then by light.
  [[nodiscard]] std::vector<Share> sorted() const;

 private:
  void record(const SampleTile& tile, size_t light, const LightTerms& terms);

  size_t stride_;
  std::mutex mutex_;
  std::vector<Share> shares_;
};

enum class Term { kDiffuse, kSpecular, kBoth };

struct Gain {
  std::optional<uint32_t> light;  // absent for emissive and ambient
  Term term = Term::kBoth;
  double value = 1;
  double doubt = 0;  // the allowances and the noise could have moved it this far
};

struct GainFitJob {
  const Resolve& resolve;
  std::span<const Observed> observed;
  std::span<const ImageRange> ranges;
  const LightShares& shares;
  const std::vector<bool>& firm;
  float radianceFloor;
};

// One gain for each light that matters in the firm slots, or two with `byTerm`, and one for the rest of the
// radiance.
[[nodiscard]] std::vector<Gain> fitGains(const GainFitJob& job, bool byTerm);

}  // namespace goldlight
