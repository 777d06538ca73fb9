#include "golden/validate/gain_fit.h"

#include <algorithm>
#include <map>

#include "golden/validate/file_range.h"

namespace goldlight {
namespace {

// One channel of one pixel: `observed` should be the sum of each part times its gain.
struct Equation {
  std::vector<std::pair<size_t, double>> parts;
  double observed = 0;
  double noise = 0;      // how far off it may be
  double halfWidth = 0;  // of its bounds
};

// The radiance that the picture shows, by bisection of each channel in turn, since tone maps may mix them.
std::vector<Buffer<float>> radianceOfPicture(const Resolve& resolve, const CapturedImage& picture,
                                             std::span<const int32_t> slots, const ImageRange& reference) {
  std::vector<Buffer<float>> guess(3, Buffer<float>(slots.size()));
  for (int c = 0; c < 3; ++c)
    for (size_t i = 0; i < slots.size(); ++i) guess[c][i] = std::max(reference.center[c][slots[i]], 1e-9F);
  constexpr int kSteps = 40;
  float factor = 2;
  for (int step = 0; step < kSteps; ++step, factor = std::pow(factor, 0.85F)) {
    const std::vector<Buffer<float>> shown = resolvePlanes(resolve, guess);
    for (int c = 0; c < 3; ++c)
      for (size_t i = 0; i < slots.size(); ++i)
        guess[c][i] *= shown[c][i] < picture.planes[c][slots[i]] ? factor : 1 / factor;
  }
  return guess;
}

class GainSystem {
 public:
  GainSystem(const GainFitJob& job, bool byTerm) : job_(job), byTerm_(byTerm), shares_(job.shares.sorted()) {
    std::erase_if(shares_, [&](const LightShares::Share& share) { return !job.firm[share.slot]; });
    for (const LightShares::Share& share : shares_)
      if (slots_.empty() || slots_.back() != share.slot) slots_.push_back(share.slot);
    chooseUnknowns();
    writeEquations();
  }

  // Each round weighs down the equations that the last one fitted badly, so that other faults pull less.
  std::vector<Gain> solve() {
    constexpr int kRounds = 6;
    for (int round = 0; round < kRounds; ++round) solveRound(round == 0);
    return gains_;
  }

 private:
  [[nodiscard]] const ImageRange& radiance() const {
    return job_.ranges[indexOf(job_.observed, Quantity::kRadiance)];
  }

  void chooseUnknowns() {
    constexpr size_t kMostLights = 64;
    std::map<uint32_t, double> weights;
    for (const LightShares::Share& share : shares_)
      weights[share.light] += squaredShare(share.terms[0].g + share.terms[1].g,
                                           radiance().center[1][share.slot] + job_.radianceFloor);
    std::vector<std::pair<uint32_t, double>> ranked(weights.begin(), weights.end());
    std::stable_sort(ranked.begin(), ranked.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    gains_.emplace_back();
    for (size_t i = 0; i < std::min(ranked.size(), kMostLights); ++i) {
      firstGain_[ranked[i].first] = gains_.size();
      for (const Term term :
           byTerm_ ? std::vector{Term::kDiffuse, Term::kSpecular} : std::vector{Term::kBoth})
        gains_.push_back({ranked[i].first, term});
    }
  }

  static double squaredShare(double part, double whole) { return part * part / (whole * whole); }

  void writeEquations() {
    const CapturedImage* captured = job_.observed[indexOf(job_.observed, Quantity::kRadiance)].image;
    const CapturedImage* picture = captured == nullptr ? job_.observed.back().image : nullptr;
    const auto shown = picture != nullptr ? radianceOfPicture(job_.resolve, *picture, slots_, radiance())
                                          : std::vector<Buffer<float>>{};
    auto share = shares_.begin();
    for (size_t i = 0; i < slots_.size(); ++i) {
      const int32_t slot = slots_[i];
      const auto end =
          std::find_if(share, shares_.end(), [&](const LightShares::Share& s) { return s.slot != slot; });
      for (int c = 0; c < 3; ++c) {
        Equation equation = equationOf({share, end}, slot, c);
        equation.observed += picture != nullptr ? shown[c][i] : captured->planes[c][slot];
        if (picture != nullptr) {
          // Near either end of the picture's range, a step is much radiance.
          const double code = picture->planes[c][slot];
          const double step = shown[c][i] * (2.2 / std::max(code, 1e-3) + 1 / std::max(1 - code, 1e-3)) / 255;
          equation.noise += step;
          equation.halfWidth += step;
          if (code < 0.03 || code > 0.97) continue;
        }
        if (std::isfinite(equation.observed) && equation.noise < 1e20)
          equations_.push_back(std::move(equation));
      }
      share = end;
    }
  }

  [[nodiscard]] Equation equationOf(std::span<const LightShares::Share> shares, int32_t slot, int c) const {
    const double center = radiance().center[c][slot],
                 halfWidth = (radiance().high[c][slot] - radiance().low[c][slot]) / 2;
    Equation equation{.noise = halfWidth + 0.02 * (center + job_.radianceFloor), .halfWidth = halfWidth};
    double rest = center;
    for (const LightShares::Share& share : shares) {
      const double diffuse = share.terms[0][c], specular = share.terms[1][c];
      rest -= diffuse + specular;
      const auto first = firstGain_.find(share.light);
      if (first == firstGain_.end()) {
        equation.observed -= diffuse + specular;
      } else if (byTerm_) {
        equation.parts.insert(equation.parts.end(),
                              {{first->second, diffuse}, {first->second + 1, specular}});
      } else {
        equation.parts.emplace_back(first->second, diffuse + specular);
      }
    }
    equation.parts.emplace_back(0, rest);
    return equation;
  }

  // Gauss-Seidel on the normal equations, which keeps gains from going negative. A weak pull toward 1 settles
  // those that the pixels say nothing about.
  void solveRound(bool first) {
    const size_t n = gains_.size();
    std::vector<double> matrix(n * n), right(n, 1), drift(n);
    for (size_t k = 0; k < n; ++k) matrix[k * n + k] = 1;
    for (const Equation& equation : equations_) {
      double residual = equation.observed;
      for (const auto& [k, part] : equation.parts) residual -= part * gains_[k].value;
      const double weight = 1 / (equation.noise * equation.noise + (first ? 0 : residual * residual));
      for (const auto& [row, part] : equation.parts) {
        right[row] += weight * part * equation.observed;
        drift[row] += weight * std::abs(part) * equation.halfWidth;
        for (const auto& [column, other] : equation.parts) matrix[row * n + column] += weight * part * other;
      }
    }
    constexpr int kSweeps = 300;
    for (int sweep = 0; sweep < kSweeps; ++sweep) {
      for (size_t k = 0; k < n; ++k) {
        double sum = right[k];
        for (size_t other = 0; other < n; ++other) sum -= matrix[k * n + other] * gains_[other].value;
        gains_[k].value = std::max(gains_[k].value + sum / matrix[k * n + k], 0.0);
      }
    }
    // Errors that a whole texture shares don't average out, so half of the allowances count in full.
    for (size_t k = 0; k < n; ++k)
      gains_[k].doubt = 0.5 * drift[k] / matrix[k * n + k] + 3 / std::sqrt(matrix[k * n + k]);
  }

  const GainFitJob& job_;
  bool byTerm_;
  std::vector<LightShares::Share> shares_;
  std::vector<int32_t> slots_;
  std::map<uint32_t, size_t> firstGain_;  // by light
  std::vector<Gain> gains_;
  std::vector<Equation> equations_;
};

}  // namespace

void LightShares::record(const SampleTile& tile, size_t light, const LightTerms& terms) {
  std::vector<Share> found;
  for (int i = 0; i < kTilePixels && tile.shown; ++i) {
    if (tile.ids[i] == kNoTriangle || !keeps(tile.slots[i])) continue;
    const Share share{
        tile.slots[i], static_cast<uint32_t>(light), {valueAt(terms[0], i), valueAt(terms[1], i)}};
    if (share.terms[0] + share.terms[1] != glm::vec3(0)) found.push_back(share);
  }
  const std::scoped_lock lock(mutex_);
  shares_.insert(shares_.end(), found.begin(), found.end());
}

std::vector<LightShares::Share> LightShares::sorted() const {
  std::vector<Share> shares = shares_;
  std::sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) {
    return std::tie(a.slot, a.light) < std::tie(b.slot, b.light);
  });
  return shares;
}

std::vector<Gain> fitGains(const GainFitJob& job, bool byTerm) {
  const auto judged = [](const Observed& o) {
    return o.quantity >= Quantity::kRadiance && o.image != nullptr;
  };
  if (std::none_of(job.observed.begin(), job.observed.end(), judged)) return {};
  return GainSystem(job, byTerm).solve();
}

}  // namespace goldlight
