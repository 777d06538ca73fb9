#include "golden/validate/faults/diagnosis.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/parallel.h"
#include "golden/validate/faults/fault_table.h"
#include "golden/validate/faults/manifest_search.h"

namespace goldlight {
namespace {

constexpr double kEnough = 0.8;  // of the bad pixels, for a fault to be named
constexpr double kClose = 0.03;  // faults that score this alike can't be told apart

struct Scored {
  const Fault* fault = nullptr;
  Guess guess;
  double explains = -kInfinity;
  std::optional<size_t> mainObject;

  [[nodiscard]] double rank() const { return explains - fault->looseness; }
};

// The key whose slots have the most credit, and that credit.
template <class KeyOf>
auto mostCredited(const Trials& trials, const std::vector<double>& credits, const KeyOf& keyOf) {
  std::map<size_t, double> totals;
  for (size_t slot = 0; slot < credits.size(); ++slot)
    if (trials.surfaces()[slot].draw != nullptr)
      totals[keyOf(*trials.surfaces()[slot].draw)] += credits[slot];
  const auto best = std::max_element(totals.begin(), totals.end(),
                                     [](const auto& a, const auto& b) { return a.second < b.second; });
  return best == totals.end() ? std::pair<size_t, double>(0, 0) : std::pair<size_t, double>(*best);
}

template <class KeyOf>
void limitTo(Guess& guess, size_t key, const KeyOf& keyOf) {
  guess.choose = [key, keyOf, choose = guess.choose](const ShownSurface& surface) {
    if (surface.draw == nullptr || keyOf(*surface.draw) != key) return Guess::kUnchanged;
    return choose ? choose(surface) : 0;
  };
}

// As it is, or limited to the one material or object that it fits better on.
Scored score(const Trials& trials, const Fault& fault, Guess guess) {
  const DrawList& list = trials.evidence().stage.list;
  const auto objectOf = [&list](const Draw& draw) { return list.objectIndex(draw); };
  const auto materialOf = [&list](const Draw& draw) -> size_t {
    return draw.material - list.materials.data();
  };
  const std::vector<double> credits = trials.credits(guess);
  const auto [object, onObject] = mostCredited(trials, credits, objectOf);
  const auto [material, onMaterial] = mostCredited(trials, credits, materialOf);
  double explains = std::accumulate(credits.begin(), credits.end(), 0.0);
  if (!guess.wholeImage && onMaterial > explains + kClose && onMaterial + kClose >= onObject) {
    limitTo(guess, material, materialOf);
    guess.detail = fmt::format("only the material {} has it", list.scene->materials[material].name);
    explains = onMaterial - kClose / 2;
  } else if (!guess.wholeImage && onObject > explains + kClose) {
    limitTo(guess, object, objectOf);
    explains = onObject - kClose / 2;
  }
  const std::optional<size_t> mainObject = guess.object              ? guess.object
                                           : onObject > explains / 2 ? std::optional(object)
                                                                     : std::nullopt;
  return {&fault, std::move(guess), explains, mainObject};
}

// Guesses come simplest first, so a later one must be clearly better.
Scored bestGuess(const Trials& trials, const Fault& fault) {
  Guesses guesses = fault.guess(trials);
  std::vector<Scored> scored(guesses.size());
  parallelFor(guesses.size(), [&](size_t i) { scored[i] = score(trials, fault, std::move(guesses[i])); });
  Scored best{&fault};
  for (Scored& one : scored) {
    const bool namesALight = one.guess.light && !best.guess.light;
    if (one.explains > best.explains + (namesALight ? -0.005 : 0.01)) best = std::move(one);
  }
  return best;
}

NamedFault named(const Scene& scene, const Scored& scored) {
  NamedFault fault{std::string(scored.fault->id), std::min(scored.explains, 1.0)};
  if (scored.guess.light) fault.light = scene.lights[*scored.guess.light].name;
  if (scored.mainObject) fault.object = scene.objects[*scored.mainObject].name;
  const std::string& detail = scored.guess.detail;
  fault.hint = detail.empty()             ? std::string(scored.fault->hint)
               : scored.guess.detailLeads ? fmt::format("{}: {}", detail, scored.fault->hint)
                                          : fmt::format("{} ({})", scored.fault->hint, detail);
  return fault;
}

// What a gain for each light and term would have to be, where it surely is not 1.
std::optional<std::string> describeGains(const Trials& trials) {
  constexpr size_t kMostTerms = 6;
  std::vector<std::string> parts;
  for (const Gain& gain : trials.gains(true)) {
    if (std::abs(gain.value - 1) <= 0.05 + gain.doubt || parts.size() == kMostTerms) continue;
    const std::string term =
        gain.light ? fmt::format("{} of {}", gain.term == Term::kDiffuse ? "diffuse" : "specular",
                                 trials.scene().lights[*gain.light].name)
                   : "ambient and emissive";
    parts.push_back(fmt::format("{} x {:.2f}", term, gain.value));
  }
  if (parts.empty()) return {};
  return fmt::format("the gains that fit best: {}", fmt::join(parts, ", "));
}

}  // namespace

Diagnosis diagnose(const Trials& trials) {
  const std::span<const Fault> table = knownFaults();
  std::vector<Scored> scored(table.size());
  parallelFor(table.size(), [&](size_t i) { scored[i] = bestGuess(trials, table[i]); });
  std::stable_sort(scored.begin(), scored.end(),
                   [](const Scored& a, const Scored& b) { return a.rank() > b.rank() + 1e-9; });

  Diagnosis diagnosis;
  const std::optional<ManifestFit> fit = searchManifest(trials);
  for (const Scored& one : scored) {
    if (one.rank() < kEnough || one.rank() < scored[0].rank() - kClose ||
        (fit && one.rank() < fit->explains - kClose))
      break;
    diagnosis.faults.push_back(named(trials.scene(), one));
    if (!diagnosis.best) diagnosis.best = one.guess;
  }
  for (const Scored& one : scored) {
    const auto same = [&](const NamedFault& fault) { return fault.id == one.fault->id; };
    if (one.guess.certain && one.explains > 0 &&
        std::none_of(diagnosis.faults.begin(), diagnosis.faults.end(), same))
      diagnosis.faults.push_back(named(trials.scene(), one));
  }
  if (fit) {
    diagnosis.notes.push_back(
        fmt::format("if the renderer is meant to work that way, these manifest lines bring {:.0f}% of the "
                    "bad pixels into bounds:",
                    100 * fit->explains));
    for (const std::string& line : fit->lines) diagnosis.notes.push_back("  " + line);
  } else if (diagnosis.faults.empty()) {
    diagnosis.notes.emplace_back("no known fault accounts for the bad pixels");
    if (const std::optional<std::string> gains = describeGains(trials)) diagnosis.notes.push_back(*gains);
  }
  return diagnosis;
}

}  // namespace goldlight
