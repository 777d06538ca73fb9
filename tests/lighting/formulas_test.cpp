// Whole frames against docs/formulas.md, written out again in double and sharing no code with the renderer.
#include <fmt/core.h>

#include <numbers>

#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

double sat(double x) { return glm::clamp(x, 0.0, 1.0); }

double writtenFalloff(const Conventions& c, double d, double range) {
  const double window = sat(1 - std::pow(d / range, 4));
  const double inverseSquare = 1 / std::pow(std::max(d, c.minDistance), 2);
  const Falloff& f = c.falloff;
  const std::array curves{window * inverseSquare, window * window * inverseSquare,
                          std::pow(sat(1 - d / range), 2),
                          1 / (f.constant + f.linear * d + f.quadratic * d * d)};
  return d > range ? 0 : curves.at(static_cast<size_t>(f.curve));
}

double writtenCone(SpotCurve curve, const Light& light, dvec3 l) {
  const double inner = std::cos(glm::radians(light.innerAngle)),
               outer = std::cos(glm::radians(light.outerAngle));
  const double t = sat((glm::dot(-l, light.direction()) - outer) / std::max(inner - outer, 1e-3));
  return std::array{t * t, t, t * t * (3 - 2 * t), std::ceil(t)}.at(static_cast<size_t>(curve));
}

dvec3 writtenPbr(const Conventions& c, const Material& m, dvec3 n, dvec3 l, dvec3 v) {
  const dvec3 h = glm::normalize(l + v);
  const double nl = glm::dot(n, l), nv = std::max(std::abs(glm::dot(n, v)), 1e-4), nh = glm::dot(n, h),
               vh = glm::dot(v, h);
  if (nl <= 0) return dvec3(0);
  const double r = std::max(m.roughness, c.minRoughness), a2 = std::pow(r, 4), k = std::pow(r + 1, 2) / 8;
  const double d = nh <= 0 ? 0 : a2 / (std::numbers::pi * std::pow(nh * nh * (a2 - 1) + 1, 2));
  const double rootL = std::sqrt(nl * nl * (1 - a2) + a2), rootV = std::sqrt(nv * nv * (1 - a2) + a2);
  const double vis = std::array{0.5 / (nl * rootV + nv * rootL), 1 / ((nl + rootL) * (nv + rootV)),
                                0.25 / ((nl * (1 - k) + k) * (nv * (1 - k) + k))}
                         .at(static_cast<size_t>(c.visibility));
  const double grazing =
      c.fresnel == FresnelTerm::kSchlick ? std::pow(1 - vh, 5) : std::exp2((-5.55473 * vh - 6.98316) * vh);
  const double dielectric = 0.04 + 0.96 * grazing, f90 = 0.5 + 2 * r * vh * vh;
  const double burley = (1 + (f90 - 1) * std::pow(1 - nl, 5)) * (1 + (f90 - 1) * std::pow(1 - nv, 5));
  const dvec3 diffuse = m.baseColor / std::numbers::pi *
                        std::array{1 - dielectric, 1.0, burley}.at(static_cast<size_t>(c.diffuse));
  return nl * glm::mix(diffuse + dielectric * d * vis,
                       (m.baseColor + (1.0 - m.baseColor) * grazing) * d * vis, m.metallic);
}

dvec3 writtenReflectance(const Conventions& c, const Material& m, dvec3 n, dvec3 l, dvec3 v) {
  if (m.model == ShadingModel::kPbr) return writtenPbr(c, m, n, l, v);
  const double nl = glm::dot(n, l);
  const dvec3 lambert = m.baseColor * sat(nl);
  if (m.model == ShadingModel::kLambert) return lambert;
  const double cosine =
      m.model == ShadingModel::kPhong ? glm::dot(2 * nl * n - l, v) : glm::dot(n, glm::normalize(l + v));
  const double gate = std::array{std::ceil(sat(nl)), 1.0, sat(nl)}.at(static_cast<size_t>(c.specularGate));
  return lambert + m.specular * std::pow(sat(cosine), m.shininess) * gate;
}

dvec3 writtenRadiance(const Scene& scene, dvec3 p, dvec3 n) {
  const Material& m = scene.materials.at(scene.objects.at(0).parts.at(0).material);
  const dvec3 v =
      scene.camera.orthographic ? -scene.camera.forward() : glm::normalize(scene.camera.position() - p);
  dvec3 sum = m.emissive + scene.ambient * m.baseColor;
  for (const Light& light : scene.lights) {
    const bool sun = light.type == LightType::kSun;
    const dvec3 l = sun ? -light.direction() : glm::normalize(light.position - p);
    dvec3 e = light.color * light.intensity;
    if (!sun) e *= writtenFalloff(scene.conventions, glm::distance(light.position, p), light.range);
    if (light.type == LightType::kSpot) e *= writtenCone(scene.conventions.spot, light, l);
    sum += e * writtenReflectance(scene.conventions, m, n, l, v);
  }
  return sum;
}

// The point light's range and the spot's edge both cross the ball, and the sun is partly behind it.
constexpr const char* kLitBall = R"(
image: {size: [48, 48]}
camera: {position: [0, 0.5, 4], fov_y: 32}
ambient: [0.02, 0.03, 0.04]
background: [0.1, 0.2, 0.3]
materials: {ball: {base_color: [0.8, 0.4, 0.2], emissive: [0.01, 0, 0.02]}}
objects: [{shape: sphere, scale: 2, material: ball}]
lights:
  - {name: sun, type: sun, angles: [30, -20], color: [1, 0.9, 0.8], intensity: 1.5}
  - {name: point, type: point, position: [1.2, -1, 1.2], color: [0.3, 1, 0.5], intensity: 2, range: 1.5}
  - {name: spot, type: spot, position: [1, 2, 3], direction: [-1, -2, -3], intensity: 9, inner_angle: 4, outer_angle: 12}
)";

// Shading in float, and a pow of our own, are good to a few parts in 100,000.
void expectWrittenRadiance(const Scene& scene, const Image& image) {
  int drawn = 0;
  for (size_t i = 0; i < image.pixelCount(); ++i) {
    const bool onBall = planeOf(image, "depth.Z")[i] > 0;
    const dvec3 expected = onBall ? writtenRadiance(scene, tripleAt(image, i, "position.", "XYZ"),
                                                    glm::normalize(tripleAt(image, i, "normal.", "XYZ")))
                                  : scene.background;
    ASSERT_TRUE(near(tripleAt(image, i), expected, 1e-4, 1e-5)) << "pixel " << i;
    drawn += onBall ? 1 : 0;
  }
  EXPECT_GT(drawn, 1000);
}

TEST(Formulas, EveryModelAndConventionIsAsWritten) {
  const std::string phong = "materials.ball={model: phong, shininess: 4, specular: [0.2, 0.5, 0.9]}";
  const std::string blinnPhong = "materials.ball={model: blinn_phong, shininess: 7.5}";
  const std::vector<Words> variants{
      {},
      {"materials.ball.metallic=0.6"},
      {"materials.ball.model=lambert"},
      {"conventions.diffuse=lambert"},
      {"conventions.diffuse=burley"},
      {"conventions.visibility=separable"},
      {"conventions.visibility=schlick"},
      {"conventions.fresnel=spherical_gaussian"},
      {"conventions.falloff=squared_window"},
      {"conventions.falloff=quadratic"},
      {"conventions.falloff={constant: 0.5, linear: 0.3, quadratic: 0.2}"},
      {"conventions.min_distance=1.2"},
      {"conventions.spot=linear"},
      {"conventions.spot=smoothstep"},
      {"conventions.spot=hard"},
      {"conventions.min_roughness=0.7"},
      {phong},
      {phong, "conventions.specular_gate=none"},
      {phong, "conventions.specular_gate=n_dot_l"},
      {blinnPhong},
      {blinnPhong, "conventions.specular_gate=none"},
      {blinnPhong, "conventions.specular_gate=n_dot_l"},
  };
  std::vector<Image> earlier;
  for (const Words& sets : variants) {
    SCOPED_TRACE(testing::PrintToString(sets));
    const Scene scene = sceneFrom(kLitBall, sets);
    Image image = imageOf(scene, {"depth", "position", "normal"});
    expectWrittenRadiance(scene, image);
    for (const Image& other : earlier) EXPECT_FALSE(sameBits(image, other)) << "the setting had no effect";
    earlier.push_back(std::move(image));
  }
}

TEST(Formulas, AnOrthographicCameraHasOneViewVector) {
  Scene scene = sceneFrom(kLitBall);
  scene.camera.orthographic = true;
  scene.camera.halfHeight = 1.1;
  expectWrittenRadiance(scene, imageOf(scene, {"depth", "position", "normal"}));
}

TEST(Formulas, TheLayersSumToTheRadiance) {
  const Scene scene = sceneFrom(kLitBall, {"background=0"});
  const Image image = imageOf(scene, {"all", "lights"});
  for (size_t i = 0; i < image.pixelCount(); ++i) {
    const auto layer = [&](const char* prefix) { return tripleAt(image, i, prefix); };
    const dvec3 start = layer("emissive.") + scene.ambient * layer("base_color.");
    ASSERT_TRUE(near(start + layer("diffuse.") + layer("specular."), layer(""), 1e-6));
    ASSERT_TRUE(
        near(start + layer("light.sun.") + layer("light.point.") + layer("light.spot."), layer(""), 1e-6));
  }
}

TEST(Formulas, ASunsAnglesAreElevationAndAzimuth) {
  const std::vector<std::pair<const char*, dvec3>> towardSun{{"[0, 0]", {-1, 0, 0}},
                                                             {"[0, 90]", {0, 0, 1}},
                                                             {"[90, 123]", {0, 1, 0}},
                                                             {"[-30, 180]", {std::sqrt(0.75), -0.5, 0}}};
  for (const auto& [angles, direction] : towardSun)
    EXPECT_TRUE(
        near(-sceneFrom(kLitBall, {fmt::format("lights.sun.angles={}", angles)}).lights[0].direction(),
             direction, 0, 1e-12));
}

dvec3 writtenNeutral(dvec3 c) {
  const double least = std::min({c.r, c.g, c.b});
  c -= least <= 0.08 ? least - least * least / 0.16 : 0.04;
  const double peak = largest(c), newPeak = 1 - 0.24 * 0.24 / (peak + 1 - 2 * 0.76);
  return peak <= 0.76 ? c
                      : glm::mix(c * newPeak / peak, dvec3(newPeak), 1 - 1 / (0.15 * (peak - newPeak) + 1));
}

dvec3 writtenAcesHill(dvec3 c) {
  c = c * dmat3(0.59719, 0.35458, 0.04823, 0.07600, 0.90834, 0.01566, 0.02840, 0.13383, 0.83777);
  c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.4329510) + 0.238081);
  return c * dmat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
}

dvec3 writtenResolve(const Resolve& resolve, dvec3 radiance) {
  const dvec3 c = radiance * resolve.exposure, e = 0.1 * c / (resolve.adaptedLuminance + 0.0001);
  const std::array mapped{c,
                          c / (1.0 + c),
                          c * (2.51 * c + 0.03) / (c * (2.43 * c + 0.59) + 0.14),
                          writtenAcesHill(c),
                          writtenNeutral(c),
                          e / (resolve.adaptedLuminance + e)};
  dvec3 encoded;
  for (int i = 0; i < 3; ++i) {
    const double x = sat(mapped.at(static_cast<size_t>(resolve.toneMap))[i]);
    encoded[i] =
        std::array{x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055, std::pow(x, 1 / 2.2), x}
            .at(static_cast<size_t>(resolve.encoding));
  }
  return 255.0 * encoded;
}

TEST(Formulas, EveryToneMapAndEncodingGivesTheNearestByte) {
  for (const char* toneMap : {"none", "reinhard", "aces", "aces_hill", "neutral", "skyx"}) {
    for (const char* encoding : {"srgb", "gamma22", "linear"}) {
      const Scene scene = sceneFrom(
          kLitBall, {"ambient=0",
                     fmt::format("resolve={{exposure: 3, tone_map: {}, encoding: {}}}", toneMap, encoding)});
      const Frame frame = Renderer(scene).render();
      for (size_t i = 0; i < frame.image.pixelCount(); ++i) {
        const dvec3 bytes(frame.picture.rgb[3 * i], frame.picture.rgb[3 * i + 1],
                          frame.picture.rgb[3 * i + 2]);
        // Half a step, and a little for a value that float rounding takes across the middle.
        ASSERT_TRUE(near(bytes, writtenResolve(scene.resolve, tripleAt(frame.image, i)), 0, 0.502))
            << toneMap << " " << encoding;
      }
    }
  }
}

}  // namespace
}  // namespace goldlight::test
