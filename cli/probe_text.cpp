#include <fmt/ranges.h>

#include "cli/probe_report.h"
#include "core/scene/names.h"

namespace goldlight::cli {
namespace {

std::string triple(dvec3 v) {
  return fmt::format("({:.6g}, {:.6g}, {:.6g})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
}

class ProbeLines {
 public:
  void heading(int depth, std::string_view text) {
    lines_.push_back(fmt::format("{:{}}{}", "", 2 * depth, text));
  }
  void row(int depth, std::string_view name, std::string_view value) {
    constexpr int kValueColumn = 18;
    heading(depth, fmt::format("{:{}} {}", name, kValueColumn - 2 * depth, value));
  }
  void row(int depth, std::string_view name, dvec3 value) { row(depth, name, triple(value)); }
  void row(int depth, std::string_view name, double value) { row(depth, name, fmt::format("{:.6g}", value)); }
  void sums(int depth, const std::vector<ProbedSum>& sums) {
    for (const ProbedSum& sum : sums)
      row(depth, sum.name, fmt::format("{:.6g}", fmt::join(sum.values, ", ")));
  }
  [[nodiscard]] std::string joined() const { return fmt::format("{}", fmt::join(lines_, "\n")); }

 private:
  std::vector<std::string> lines_;
};

void describeShadow(const ProbedShadow& shadow, ProbeLines& lines) {
  if (shadow.map.empty()) return lines.row(2, "shadow", "1: the pixel is past the shadow's reach");
  const std::string texel = shadow.mapNumber > 0 ? fmt::format(", texel {:.3g} m", shadow.texel) : "";
  lines.row(2, "shadow", fmt::format("{:.6g} ({}{})", shadow.visibility, shadow.map, texel));
  if (shadow.occluder) {
    lines.row(2, "occluder",
              fmt::format("{}, triangle {}, {:.4g} m away", shadow.occluder->object,
                          shadow.occluder->triangleId, shadow.occluderDistance));
  } else if (shadow.visibility < 1) {
    lines.row(2, "occluder", "none on the pixel's own ray; one is within the filter's reach");
  }
}

void describeLight(const ProbedLight& light, ProbeLines& lines) {
  const std::string title = fmt::format("light {} ({})", light.name, nameOf(light.type));
  if (light.attenuation == 0) {
    const char* why = light.type == LightType::kSpot ? "outside its range or cone" : "out of its range";
    return lines.heading(1, fmt::format("{}: {}", title, light.inVolume ? why : "outside its volume"));
  }
  lines.heading(1, title);
  lines.row(2, "to light", light.toLight);
  if (light.type != LightType::kSun) lines.row(2, "distance", light.distance);
  lines.row(2, "N.L", light.nDotL);
  lines.row(2, "attenuation", light.attenuation);
  if (light.shadow) describeShadow(*light.shadow, lines);
  lines.sums(2, light.sums);
  if (!light.sums.empty()) return;
  lines.row(2, "diffuse", light.diffuse);
  lines.row(2, "specular", light.specular);
}

void describeSurface(const ProbedSurface& surface, bool withSample, ProbeLines& lines) {
  lines.heading(
      0, fmt::format("{}{}object {} (id {}), triangle {}{}",
                     withSample ? fmt::format("sample {}: ", surface.sample) : "",
                     surface.blended ? "blended " : "", surface.triangle.object, surface.triangle.objectId,
                     surface.triangle.triangleId, surface.backFace ? ", from behind" : ""));
  lines.row(1, "material", fmt::format("{} ({})", surface.material, nameOf(surface.model)));
  lines.row(1, "position", surface.position);
  lines.row(1, "depth", surface.depth);
  lines.row(1, "normal", surface.normal);
  lines.row(1, "face normal", surface.faceNormal);
  lines.row(1, "to eye", surface.toEye);
  lines.row(1, "base_color", surface.baseColor);
  if (surface.blended) lines.row(1, "alpha", surface.alpha);
  if (surface.specularColor) lines.row(1, "specular colour", *surface.specularColor);
  for (const auto& [name, value] : surface.parameters) lines.row(1, name, value);
  lines.row(1, "emissive", surface.emissive);

  constexpr size_t kFewLights = 12;  // up to this many, even those that don't reach the pixel get a line
  size_t leftOut = 0;
  for (const ProbedLight& light : surface.lights) {
    if (light.attenuation > 0 || surface.lights.size() <= kFewLights) {
      describeLight(light, lines);
    } else {
      ++leftOut;
    }
  }
  if (leftOut > 0) lines.heading(1, fmt::format("{} more lights do not reach the pixel", leftOut));
  lines.heading(1, "sum");
  lines.sums(2, surface.sums);
  lines.row(2, "without lights", surface.unlit);
  lines.row(2, "diffuse", surface.diffuse);
  lines.row(2, "specular", surface.specular);
  lines.row(2, "radiance",
            triple(surface.radiance) + (surface.overflow ? ", clipped by the accumulation format" : ""));
}

}  // namespace

std::string probeText(const Probe& probe) {
  ProbeLines lines;
  lines.heading(0, fmt::format("pixel ({}, {})", probe.pixel.x, probe.pixel.y));
  if (probe.surfaces.empty()) lines.heading(0, "nothing is drawn here: it shows the background");
  for (const ProbedSurface& surface : probe.surfaces)
    describeSurface(surface, probe.surfaces.back().sample > 0, lines);
  lines.row(0, "radiance", probe.radiance);
  lines.row(0, "picture", dvec3(probe.picture));
  return lines.joined();
}

}  // namespace goldlight::cli
