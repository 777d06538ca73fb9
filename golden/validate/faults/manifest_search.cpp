#include "golden/validate/faults/manifest_search.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/parallel.h"
#include "core/scene/names.h"
#include "golden/validate/faults/fault_table.h"

namespace goldlight {
namespace {

// One value of one key. Keys without a section stand at the manifest's top.
struct Setting {
  std::string section, key, value;
  std::function<void(Capture&)> apply;
};

class SettingList {
 public:
  explicit SettingList(const Capture& capture) : capture_(capture) {}

  template <class Group, class Value>
  void add(const char* section, Group Capture::*group, const char* key, Value Group::*member, Value value,
           std::string text) {
    if (capture_.*group.*member != value)
      settings_.push_back({section, key, std::move(text), [=](Capture& c) { c.*group.*member = value; }});
  }

  template <class Group, class Enum>
  void addEach(const char* section, Group Capture::*group, const char* key, Enum Group::*member) {
    for (const Enum value : valuesOf<Enum>())
      add(section, group, key, member, value, std::string(nameOf(value)));
  }

  template <class Enum>
  void addConvention(const char* key, Enum Conventions::*member) {
    addEach("conventions", &Capture::conventions, key, member);
  }

  template <class Value>
  void addConvention(const char* key, Value Conventions::*member, std::initializer_list<Value> values) {
    for (const Value value : values)
      add("conventions", &Capture::conventions, key, member, value, fmt::format("{}", value));
  }

  void push(Setting setting) { settings_.push_back(std::move(setting)); }
  [[nodiscard]] std::vector<Setting> take() { return std::move(settings_); }

 private:
  const Capture& capture_;
  std::vector<Setting> settings_;
};

// A narrower format loosens every bound, so it is only suggested where the values show it.
bool holdsEightBits(const CapturedImage& image) {
  return std::all_of(image.planes[1].begin(), image.planes[1].end(),
                     [](float v) { return v <= 1 && std::abs(v * 255 - std::round(v * 255)) < 0.13F; });
}

std::vector<Setting> otherSettings(const Capture& capture, bool linear) {
  SettingList list(capture);
  if (linear) {
    list.addConvention("diffuse", &Conventions::diffuse);
    list.addConvention("visibility", &Conventions::visibility);
    list.addConvention("specular_gate", &Conventions::specularGate);
    list.addConvention("fresnel", &Conventions::fresnel);
    list.addConvention("ambient", &Conventions::ambient);
    list.addConvention("multiple_scattering", &Conventions::multipleScattering, {false, true});
    list.addConvention("geometric_roughness", &Conventions::geometricRoughness, {false, true});
    list.addConvention("min_roughness", &Conventions::minRoughness, {0.0, 0.045, 0.089});
    list.addConvention("min_distance", &Conventions::minDistance, {0.01, 0.1});
    for (const FalloffCurve curve :
         {FalloffCurve::kGltf, FalloffCurve::kSquaredWindow, FalloffCurve::kQuadratic})
      list.push({"conventions", "falloff", std::string(nameOf(curve)),
                 [curve](Capture& c) { c.conventions.falloff = {curve}; }});
    list.push({"conventions", "falloff", "{constant: 0, linear: 0, quadratic: 1}", [](Capture& c) {
                 c.conventions.falloff = {FalloffCurve::kPolynomial, 0, 0, 1};
               }});
  } else {
    list.addConvention("power_distance", &Conventions::powerDistance, {100.0, 200.0});
    list.addConvention("sun_dimming", &Conventions::sunDimming, {false, true});
  }
  list.addConvention("spot", &Conventions::spot);
  list.addConvention("missing_tangents", &Conventions::missingTangents);
  list.addConvention("bitangent", &Conventions::bitangent);
  list.addConvention("mirrored_tangents", &Conventions::mirroredTangents);
  if (capture.picture) {
    list.addEach("resolve", &Capture::resolve, "tone_map", &Resolve::toneMap);
    list.addEach("resolve", &Capture::resolve, "encoding", &Resolve::encoding);
  }
  if (capture.radiance && holdsEightBits(*capture.radiance))
    list.add("formats", &Capture::formats, "accumulation", &Formats::accumulation, Format::kUnorm8, "unorm8");
  list.push({"", "anisotropy", "16", [](Capture& c) { c.anisotropy = 16; }});
  return list.take();
}

TrialRef trialWith(std::vector<const Setting*> settings) {
  return trialOf({.capture = [settings = std::move(settings)](Capture& capture) {
    for (const Setting* setting : settings) setting->apply(capture);
  }});
}

std::vector<std::string> manifestLines(const std::vector<const Setting*>& settings) {
  std::map<std::string, std::vector<std::string>> sections;
  for (const Setting* setting : settings)
    sections[setting->section].push_back(setting->key + ": " + setting->value);
  std::vector<std::string> lines;
  lines.reserve(sections.size());
  for (const auto& [section, pairs] : sections)
    lines.push_back(section.empty() ? pairs[0] : fmt::format("{}: {{{}}}", section, fmt::join(pairs, ", ")));
  return lines;
}

constexpr double kFits = 0.95;

}  // namespace

// Greedy: each round adds the setting that brings the pixels nearest their bounds.
std::optional<ManifestFit> searchManifest(const Trials& trials) {
  const Capture& capture = trials.evidence().capture;
  if (const double flipped = trials.explains(faults::yFlip(trials)[0]); flipped >= kFits)
    return ManifestFit{{capture.bottomUp ? "origin: top_left" : "origin: bottom_left"}, flipped};

  const std::vector<Setting> settings = otherSettings(capture, trials.evidence().stage.accumulator->linear());
  std::vector<const Setting*> open, chosen;
  open.reserve(settings.size());
  for (const Setting& setting : settings) open.push_back(&setting);
  for (double remainder = 1; !open.empty();) {
    std::vector<TrialRef> tried(open.size());
    std::vector<double> remainders(open.size());
    parallelFor(open.size(), [&](size_t i) {
      std::vector<const Setting*> with = chosen;
      with.push_back(open[i]);
      tried[i] = trialWith(std::move(with));
      remainders[i] = trials.remainder(*tried[i]);
    });
    const size_t best = std::min_element(remainders.begin(), remainders.end()) - remainders.begin();
    if (remainders[best] > 0.85 * remainder) break;
    remainder = remainders[best];
    chosen.push_back(open[best]);
    // A few pixels left outside would still fail, so the search goes on while it helps.
    const double explained = trials.explains({{tried[best]}});
    if (explained >= 0.998) break;
    std::erase_if(open, [&](const Setting* setting) { return setting->key == chosen.back()->key; });
  }
  const double explained = chosen.empty() ? 0 : trials.explains({{trialWith(chosen)}});
  if (explained < kFits) return {};
  return ManifestFit{manifestLines(chosen), explained};
}

}  // namespace goldlight
