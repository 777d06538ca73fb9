#include "core/io/scene/settings.h"

namespace goldlight {
namespace {

Falloff readFalloff(const Field& field) {
  using enum FalloffCurve;
  if (!field.isMap()) return {field.choice<FalloffCurve>({kGltf, kSquaredWindow, kQuadratic})};
  field.allowKeys({"constant", "linear", "quadratic"});
  Falloff falloff{kPolynomial};
  field.read("constant", falloff.constant, kNotNegative);
  field.read("linear", falloff.linear, kNotNegative);
  field.read("quadratic", falloff.quadratic, kNotNegative);
  if (falloff.constant + falloff.linear + falloff.quadratic < 1 / Range::kLargest)
    throw field.error("constant, linear and quadratic cannot all be 0");
  return falloff;
}

}  // namespace

int readShadowFilter(const Field& field) {
  const double taps = field.number();
  if (taps != 1 && taps != 3 && taps != 5) throw field.expected("1, 3 or 5");
  return static_cast<int>(taps);
}

void refuseKeys(const Field& map, const Words& keys, std::string_view reason, std::string_view hint) {
  for (const std::string_view key : keys)
    if (const auto field = map.find(key)) throw field->error(reason, hint);
}

void readConventions(const Field& section, AccumulatorKind accumulator, Conventions& conventions) {
  section.allowKeys({"diffuse", "visibility", "falloff", "spot", "specular_gate", "min_roughness",
                     "min_distance", "fresnel", "multiple_scattering", "geometric_roughness", "ambient",
                     "missing_tangents", "bitangent", "mirrored_tangents", "power_distance", "sun_dimming"});
  if (accumulator != AccumulatorKind::kSkyx)
    refuseKeys(section, {"power_distance", "sun_dimming"}, "this needs profile: skyx");
  section.read("diffuse", conventions.diffuse);
  section.read("visibility", conventions.visibility);
  if (const auto falloff = section.find("falloff")) conventions.falloff = readFalloff(*falloff);
  section.read("spot", conventions.spot);
  section.read("specular_gate", conventions.specularGate);
  section.read("min_roughness", conventions.minRoughness, kZeroToOne);
  section.read("min_distance", conventions.minDistance, {.low = 1e-6});
  section.read("fresnel", conventions.fresnel);
  section.read("multiple_scattering", conventions.multipleScattering);
  section.read("geometric_roughness", conventions.geometricRoughness);
  section.read("ambient", conventions.ambient);
  section.read("missing_tangents", conventions.missingTangents);
  section.read("bitangent", conventions.bitangent);
  section.read("mirrored_tangents", conventions.mirroredTangents);
  section.read("power_distance", conventions.powerDistance, {.low = 1e-6});
  section.read("sun_dimming", conventions.sunDimming);
}

void readFormats(const Field& section, Formats& formats) {
  using enum Format;
  section.allowKeys({"base_color", "normal", "material", "depth", "accumulation"});
  section.read("base_color", formats.baseColor, {kF32, kF16, kSrgb8, kUnorm8});
  section.read("normal", formats.normal, {kF32, kF16, kUnorm8, kUnorm10, kOct8, kOct16});
  section.read("material", formats.material, {kF32, kF16, kUnorm8});
  section.read("depth", formats.depth);
  section.read("accumulation", formats.accumulation, {kF32, kF16, kR11G11B10, kUnorm8});
}

void readResolve(const Field& section, Resolve& resolve) {
  section.allowKeys({"exposure", "tone_map", "encoding", "adapted_luminance"});
  section.read("exposure", resolve.exposure, kPositive);
  section.read("tone_map", resolve.toneMap);
  section.read("encoding", resolve.encoding);
  section.read("adapted_luminance", resolve.adaptedLuminance, kPositive);
}

}  // namespace goldlight
