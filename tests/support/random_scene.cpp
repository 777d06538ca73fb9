#include "tests/support/random_scene.h"

#include <array>
#include <cmath>
#include <random>
#include <sstream>

#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

// It streams, since << fixes the order of the draws and a function's arguments do not.
class SceneDice {
 public:
  explicit SceneDice(unsigned seed) : engine_(seed) {}

  std::string roll() {
    settings();
    out_ << "objects:\n  - {name: floor, shape: plane, scale: 30, material: " << material(false) << "}\n";
    for (int i = 0; i < 7; ++i) object();
    out_ << "lights:\n";
    if (chance(0.7)) sun();
    for (int i = 0; i < 3; ++i) lamp();
    return out_.str();
  }

 private:
  // The standard's distributions differ between libraries; its engines do not.
  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() % 10'000) / 10'000;
  }
  bool chance(double odds) { return between(0, 1) < odds; }
  const char* oneOf(std::initializer_list<const char*> words) {
    return std::data(words)[engine_() % words.size()];
  }
  std::string triple(double low, double high) { return triple({low, low, low}, {high, high, high}); }
  std::string triple(std::array<double, 3> low, std::array<double, 3> high) {
    std::ostringstream text;
    text << "[" << between(low[0], high[0]) << ", " << between(low[1], high[1]) << ", "
         << between(low[2], high[2]) << "]";
    return text.str();
  }

  void settings() {
    const double turn = between(0, 6.28);
    out_ << "version: 1\nimage: {size: [320, 180]}\nbackground: " << triple(0, 0.3)
         << "\nambient: " << triple(0.01, 0.1) << "\ncamera: {position: [" << 7 * std::cos(turn) << ", "
         << between(1.5, 6) << ", " << 7 * std::sin(turn) << "], target: [0, 0.5, 0], far: 100, "
         << oneOf({"fov_y: 35", "fov_y: 50", "fov_y: 70, near: 0.5", "ortho_height: 7"})
         << "}\n"
         // Few combinations, since a GPU compiles its shaders again for each.
         << oneOf({"resolve: {tone_map: aces}", "resolve: {exposure: 0.7}",
                   "resolve: {tone_map: neutral}\nconventions: {diffuse: burley, visibility: separable, "
                   "falloff: squared_window, spot: smoothstep, specular_gate: n_dot_l}",
                   "resolve: {tone_map: aces_hill, encoding: gamma22}\nconventions: {diffuse: lambert, "
                   "visibility: schlick, falloff: {constant: 1, linear: 0.2, quadratic: 0.8}, spot: linear}"})
         << "\n";
  }

  std::string material(bool mayCutOut) {
    const auto map = [](const std::string& key, const std::string& file) {
      return ", " + key + ": '" + (sourceDir() / "scenes/assets" / file).string() + "'";
    };
    std::ostringstream text;
    const std::string model = oneOf({"pbr", "pbr", "pbr", "lambert", "phong", "blinn_phong"});
    text << "{model: " << model << ", base_color: " << triple(0.15, 0.95)
         << ", double_sided: " << oneOf({"true", "false"});
    if (model == "pbr")
      text << ", roughness: " << between(0.15, 1) << ", metallic: " << oneOf({"0", "0", "0.5", "1"});
    if (model.ends_with("phong"))
      text << ", specular: " << between(0.1, 0.8) << ", shininess: " << between(5, 150);
    if (chance(0.1)) text << ", emissive: " << triple(0, 0.5);
    if (chance(0.5)) return text.str() + "}";

    const std::string pattern = oneOf({"brick", "stone", "plate", "marble"});
    text << ", uv_scale: " << oneOf({"[1, 1]", "[3, 2]", "[6, 6]"});
    if (mayCutOut && chance(0.3))
      return text.str() + map("base_color_map", "lattice.png") + ", alpha_cutoff: 0.5}";
    text << map("base_color_map", pattern + ".png") << map("normal_map", pattern + "-normal.png");
    if (model == "pbr" && chance(0.4)) text << map("metallic_roughness_map", "plate-metallic-roughness.png");
    return text.str() + "}";
  }

  void object() {
    const double mirror = chance(0.25) ? -1 : 1;
    out_ << "  - {shape: " << oneOf({"plane", "box", "sphere", "cylinder", "cone", "torus"})
         << ", position: " << triple({-3, 0.2, -3}, {3, 1.5, 3}) << ", rotation: " << triple(0, 360)
         << ", scale: " << triple({0.5 * mirror, 0.5, 0.5}, {2 * mirror, 2, 2})
         << ", material: " << material(true) << "}\n";
  }

  void sun() {
    out_ << "  - {type: sun, angles: [" << between(12, 90) << ", " << between(0, 360)
         << "], color: " << triple(0.6, 1) << ", intensity: " << between(0.5, 2)
         << ", shadow: {distance: " << between(25, 60) << ", "
         << oneOf({"splits: 4", "splits: 4, size: 1024, blend: 0.15", "splits: 2, filter: 5",
                   "splits: 3, filter: 1"})
         << "}}\n";
  }

  void lamp() {
    out_ << "  - {position: " << triple({-3.5, 1.5, -3.5}, {3.5, 4.5, 3.5}) << ", color: " << triple(0.2, 1)
         << ", intensity: " << between(3, 15);
    if (chance(0.8)) out_ << ", range: " << between(5, 14);
    if (chance(0.4))
      out_ << ", type: spot, direction: " << triple({-0.6, -1, -0.6}, {0.6, -1, 0.6})
           << ", inner_angle: " << between(0, 20) << ", outer_angle: " << between(25, 75);
    else
      out_ << ", type: point";
    out_ << ", shadow: " << oneOf({"false", "true", "true", "{size: 256, intensity: 0.8, floor: 0.1}"})
         << "}\n";
  }

  std::mt19937 engine_;
  std::ostringstream out_;
};

}  // namespace

std::string randomScene(unsigned seed) { return SceneDice(seed).roll(); }

}  // namespace goldlight::test
