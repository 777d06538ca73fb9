#include "core/io/scene/bare_model.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "core/io/scene/document.h"
#include "core/io/text.h"
#include "core/io/yaml/tree.h"
#include "core/math/directions.h"
#include "core/scene/animation.h"

namespace goldlight {
namespace {

constexpr double kFramingFovY = 35;
constexpr double kFramingMargin = 1.08;
constexpr size_t kSurfaceSamples = 4096;
constexpr size_t kMostLightSamples = size_t{1} << 24;

struct SurfaceSample {
  dvec3 position;
  dvec3 normal;
};

struct Surface {
  Box bounds;
  dvec3 facing{0};                     // the mean front normal: 0 when closed, unit when flat
  std::vector<SurfaceSample> samples;  // even by area
};

// Calls visit(a, b, c) with each triangle's corners, counter-clockwise.
template <class Visit>
void forEachModelTriangle(const Model& model, Visit visit) {
  for (const Object& object : model.objects) {
    const int second = glm::determinant(object.transform) < 0 ? 2 : 1;
    for (const Part& part : object.parts) {
      const auto corner = [&](uint32_t vertex) {
        return transformPoint(object.transform, part.mesh->positions[vertex]);
      };
      for (const glm::uvec3& triangle : part.mesh->triangles)
        visit(corner(triangle[0]), corner(triangle[second]), corner(triangle[3 - second]));
    }
  }
}

Surface surveySurface(const Model& model) {
  Surface surface;
  double area = 0;
  forEachModelTriangle(model, [&](dvec3 a, dvec3 b, dvec3 c) {
    for (const dvec3& corner : {a, b, c}) surface.bounds.add(corner);
    const dvec3 normal = glm::cross(b - a, c - a);
    surface.facing += normal;
    area += glm::length(normal);
  });
  if (area == 0) return surface;
  surface.facing /= area;
  if (model.lights.empty()) return surface;

  double due = 0;
  forEachModelTriangle(model, [&](dvec3 a, dvec3 b, dvec3 c) {
    const dvec3 normal = glm::cross(b - a, c - a);
    due += glm::length(normal) / area * kSurfaceSamples;
    while (static_cast<double>(surface.samples.size()) < due) {
      // Roberts's R2 sequence, folded into the triangle.
      dvec2 at = glm::fract(static_cast<double>(surface.samples.size()) * dvec2(0.7548776662, 0.5698402910));
      if (at.x + at.y > 1) at = 1.0 - at;
      surface.samples.push_back({a + (b - a) * at.x + (c - a) * at.y, unitOrZero(normal)});
    }
  });
  return surface;
}

// Rough, since it only picks an exposure: no shadows, and hard edges to ranges and cones.
double roughIlluminance(const Light& light, const SurfaceSample& sample) {
  const double strength = light.intensity * largest(light.color);
  if (light.type == LightType::kSun)
    return strength * std::max(0.0, -glm::dot(sample.normal, light.direction()));
  const double distance = std::max(glm::distance(light.position, sample.position), 0.01);
  const dvec3 toLight = (light.position - sample.position) / distance;
  const bool inCone = light.type != LightType::kSpot ||
                      -glm::dot(toLight, light.direction()) > std::cos(glm::radians(light.outerAngle));
  return inCone && distance < light.range
             ? strength * std::max(0.0, glm::dot(sample.normal, toLight)) / (distance * distance)
             : 0;
}

// Under it, a white matte surface clips on a tenth of the lit area.
double suitedExposure(const Model& model, const Surface& surface) {
  const size_t stride = 1 + surface.samples.size() * model.lights.size() / kMostLightSamples;
  std::vector<double> lit;
  for (size_t i = 0; i < surface.samples.size(); i += stride) {
    double sum = 0;
    for (const Light& light : model.lights) sum += roughIlluminance(light, surface.samples[i]);
    if (sum > 0) lit.push_back(sum);
  }
  if (lit.empty()) return 1;
  std::ranges::sort(lit);
  return std::clamp(std::numbers::pi / lit[lit.size() * 9 / 10], 1e-9, 1e9);
}

// From the front, a little above and to the right, and drawn toward the side that an open model shows.
dmat3 framingRotation(const Surface& surface) {
  const dvec3 usual{0.35, 0.3, surface.facing.z < -0.05 ? -0.89 : 0.89};
  const dvec3 back = usual + 1.5 * surface.facing;
  return lookRotation(glm::length(back) > 0.1 ? -back : usual, {0, 1, 0});
}

// The least distance from the box's centre at which all its corners are in view.
double framingDistance(const Box& bounds, const dmat3& rotation, ivec2 size) {
  const dvec2 slopes = dvec2(static_cast<double>(size.x) / size.y, 1) *
                       halfHeightFromLens(kFramingFovY, false) / kFramingMargin;
  double distance = 1.2 * glm::length(bounds.halfSize());
  for (int corner = 0; corner < 8; ++corner) {
    const dvec3 signs{(corner & 1) * 2 - 1, (corner & 2) - 1, corner < 4 ? -1 : 1};
    const dvec3 seen = (bounds.halfSize() * signs) * rotation;
    distance =
        std::max({distance, seen.z + std::abs(seen.x) / slopes.x, seen.z + std::abs(seen.y) / slopes.y});
  }
  return distance;
}

std::string yamlVector(dvec3 v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

// Over the viewer's left shoulder.
std::string sunSection(const Model& model, const dmat3& view, double shadowDistance, bool skyx) {
  const dvec3 toSun = glm::normalize(view * dvec3(-0.5, 0.6, 1));
  const double elevation = glm::degrees(std::atan2(toSun.y, std::hypot(toSun.x, toSun.z)));
  const double azimuth = glm::degrees(std::atan2(toSun.z, -toSun.x));
  // pbr divides its diffuse term by pi, and the classic models do not.
  const bool classic = std::ranges::any_of(
      model.materials, [](const Material& m) { return m.model == ShadingModel::kBlinnPhong; });
  return fmt::format(
      "lights: [{{name: sun, type: sun, angles: [{}, {}], {}shadow: {{lambda: 0.5, distance: {}}}}}]\n",
      elevation, azimuth, skyx ? "" : fmt::format("intensity: {}, ", classic ? 0.9 : 2.8), shadowDistance);
}

}  // namespace

Field bareModelDocument(const std::filesystem::path& file, ivec2 size, bool skyx, AssetCache& assets) {
  const auto model = assets.model(file, ModelContent::kAll);
  Surface surface = surveySurface(*model);
  if (surface.bounds.empty())
    throw Error(fmt::format("{}: the model has no triangles to draw", file.string()));
  if (largest(surface.bounds.halfSize()) < 1e-9) surface.bounds = surface.bounds.grown(1);
  const Box& bounds = surface.bounds;

  std::string text = "objects: [{lights: true}]\n";
  dmat3 rotation = framingRotation(surface);
  dvec3 eye;
  if (model->cameras.empty()) {
    const double distance = framingDistance(bounds, rotation, size);
    const double radius = 1.1 * glm::length(bounds.halfSize());
    eye = bounds.center() + rotation[2] * distance;
    text += fmt::format("camera: {{position: {}, target: {}, fov_y: {}, near: {}, far: {}}}\n",
                        yamlVector(eye), yamlVector(bounds.center()), kFramingFovY, (distance - radius) / 2,
                        4 * (distance + radius));
  } else {
    eye = model->cameras.front().transform[3];
    rotation = rotationOf(model->cameras.front().transform);
  }
  if (model->lights.empty()) text += sunSection(*model, rotation, 1.01 * bounds.farthestFrom(eye), skyx);
  if (!skyx) {
    const double exposure = suitedExposure(*model, surface);
    text += fmt::format("resolve: {{exposure: {}}}\nambient: {}\n", exposure,
                        (model->lights.empty() ? 0.15 : 0.04) / exposure);
  }

  Field document = parseYaml(text, file.string(), file.parent_path());
  const auto set = [&](const char* key, const std::string& value) {
    const auto scalar = [&](const std::string& s) {
      return Field(yaml::makeAt(*document.node(), yaml::Kind::kScalar, s));
    };
    document = withValue(document, scalar(key), scalar(value));
  };
  const std::string name = asUtf8(file.stem().string());
  set("objects.0.name", name);
  set("objects.0.mesh", file.filename().string());
  if (!model->cameras.empty()) set("camera.from", name + '/' + model->cameras.front().nodeName);
  return document;
}

}  // namespace goldlight
