#include "tests/examples/bugs.h"

#include <cstdint>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

void forgetOrigin(const std::filesystem::path& capture) {
  applyPatches(capture, {{"capture.yaml", "bottom_left", "top_left"}});
}

void readAsBgr(const std::filesystem::path& capture) {
  applyPatches(capture, {{"capture.yaml", "radiance: {", "radiance: {channels: [B, G, R], "},
                         {"capture.yaml", "final: {", "final: {channels: [B, G, R], "}});
}

// As a target that holds 0..1 would. Positive halves sort as their bits do.
void clampRadiance(const std::filesystem::path& capture) {
  constexpr uint16_t kHalfOne = 0x3c00;
  std::string bytes = contentsOf(capture / "radiance.bin");
  for (size_t i = 0; i < bytes.size(); i += sizeof kHalfOne) {
    uint16_t half = 0;
    std::memcpy(&half, &bytes[i], sizeof half);
    if (half > kHalfOne) std::memcpy(&bytes[i], &kHalfOne, sizeof half);
  }
  std::ofstream(capture / "radiance.bin", std::ios::binary) << bytes;
}

constexpr const char* kBaseColorTexel = "texture(baseColorMap, BASE_COLOR_MAP_UV)";
constexpr const char* kNormalTexel = "texture(normalMap, NORMAL_MAP_UV).xyz";
constexpr const char* kUndecodedThenMain = R"(vec4 undecoded(vec4 c) {
  return vec4(min(12.92 * c.rgb, max(1.055 * pow(c.rgb, vec3(1 / 2.4)) - 0.055, 0.04045)), c.a);
}
void main)";

}  // namespace

void applyPatches(const std::filesystem::path& folder, const std::vector<Patch>& patches) {
  for (const auto& [file, from, to] : patches) {
    std::string text = contentsOf(folder / file);
    size_t at = text.find(from);
    if (at == std::string::npos)
      throw std::runtime_error(std::string(file).append(" no longer has: ").append(from));
    for (; at != std::string::npos; at = text.find(from, at + to.size())) text.replace(at, from.size(), to);
    std::ofstream(folder / file) << text;
  }
}

// clang-format off
std::vector<Bug> knownBugs() {
  return {
      {"y-flip", "surfaces", {}, {}, forgetOrigin},
      {"half-pixel-offset", "surfaces", {}, {"camera.jitter=[0.5, 0.5]"}},
      {"channel-order", "surfaces", {}, {}, readAsBgr},
      {"double-gamma", "surfaces",
       {{"resolve.frag", "vec4(encode(", "vec4(encode(encode("}, {"resolve.frag", "1.0)), 1)", "1.0))), 1)"}}},
      {"missing-gamma", "surfaces", {{"resolve.frag", "vec4(encode(", "vec4(("}}},
      {"non-finite", "lights",
       {{"reflectance.glsl", "max(abs(dot(s.n, v)), 1e-4)", "sqrt(1 - 1.02 * dot(cross(s.n, v), cross(s.n, v)))"}}},

      {"object-missing", "surfaces", {}, {"objects.metal.position=[0, -50, 0]"}},
      {"normal-matrix", "surfaces", {{"geometry.vert", "normalMatrix * normal", "objectToWorld * normal"}}},
      {"normal-not-normalized", "surfaces", {{"geometry.frag", "normalize(worldNormal)", "worldNormal"},
                                             {"light.frag", "normalize(texelFetch(normalBuffer", "(texelFetch(normalBuffer"}}},
      {"backface-normal", "surfaces", {{"geometry.frag", "gl_FrontFacing ? n : -n", "n"}}},
      {"normal-map-y", "surfaces", {{"geometry.frag", "+ b * bump.y", "- b * bump.y"}}},
      {"tangent-sign", "surfaces", {{"geometry.frag", " * worldTangent.w", ""}}},
      {"uv-flip", "surfaces", {{"geometry.vert", "uv0 = texcoord0", "uv0 = vec2(texcoord0.x, 1 - texcoord0.y)"}}},

      {"base-color-not-decoded", "surfaces",
       {{"geometry.frag", kBaseColorTexel, std::string("undecoded(") + kBaseColorTexel + ")"},
          {"geometry.frag", "void main", kUndecodedThenMain}}},
      {"normal-map-as-srgb", "surfaces",
       {{"geometry.frag", kNormalTexel, std::string("pow((") + kNormalTexel + " + 0.055) / 1.055, vec3(2.4))"}}},
      {"roughness-metallic-swapped", "surfaces", {{"geometry.frag", "_UV).gb", "_UV).bg"}}},
      {"no-mipmaps", "surfaces", {{"geometry.frag", "texture(", "textureLod("}, {"geometry.frag", "_MAP_UV)", "_MAP_UV, 0.0)"}}},

      {"missing-pi", "lights", {{"reflectance.glsl", "s.baseColor / kPi", "s.baseColor"}}},
      {"roughness-not-squared", "lights", {{"reflectance.glsl", "alpha = roughness * roughness", "alpha = roughness"}}},
      {"view-vector", "lights", {{"light.frag", "normalize(-viewPosition)", "vec3(0, 0, 1)"}}},
      {"light-missing", "lights", {}, {"lights.teal.intensity=0"}},
      {"light-gain", "lights", {}, {"lights.bright.intensity=20"}},
      {"falloff", "lights", {{"incoming.glsl", "max(d * d, MIN_DISTANCE * MIN_DISTANCE)", "max(d, MIN_DISTANCE)"}}},
      {"spot-angle", "lights", {}, {"lights.spot.inner_angle=7.5", "lights.spot.outer_angle=15"}},
      {"volume-clipped", "lights",
       {{"light.frag", "  Surface surface;",
         "if (distance(viewToWorld[3].xyz, lightPosition) * inverseRange < 1) discard;\nSurface surface;"}}},
      {"accumulation-clamped", "lights",
       {{"resolve.frag", "radiance * EXPOSURE", "min(radiance, 1.0) * EXPOSURE"}}, {}, clampRadiance},

      {"shadow-missing", "lamp-shadows", {}, {"lights.torch.shadow=false"}},
      {"shadow-acne", "sun-shadows", {}, {"lights.sun.shadow.normal_bias=0", "lights.sun.shadow.depth_bias=0"}},
      {"shadow-detached", "sun-shadows", {{"shadow_lookup.glsl", "depthBias * texel * l", "0.4 * l"}}},
      {"cascade-gap", "sun-shadows",
       {{"shadow_lookup.glsl", "split == SHADOW_MAPS", "split == SHADOW_MAPS || viewDepth > 0.9 * splitDepths[split].y"}}},
      {"caster-clipped", "sun-shadows", {{"shadow.vert", "  uv0 =", "if (gl_Position.z > 0.9) gl_Position.z = 2;\nuv0 ="}}},
      {"cube-face-flipped", "lamp-shadows",
       {{"shadow_lookup.glsl", "  return point.w", "if (map == 5) point.y = point.w - point.y;\nreturn point.w"}}},
      {"cutout-casts-solid", "sun-shadows", {{"shadow.frag", "if (alpha < alphaCutoff) discard;", ""}}},
  };
}

std::vector<Bug> otherBugs() {
  return {
      {"ambient-added-per-light", "lights", {{"light.frag", "vec4(light, 0)", "vec4(light + 0.02 * baseColor.rgb, 0)"}}},
      {"half-vector-not-normalized", "lights", {{"reflectance.glsl", "max(length(l + v), 1e-6)", "2"}}},
      {"metal-keeps-diffuse", "lights", {{"reflectance.glsl", "(1 - s.metallic) * weight", "weight"}}},
      {"light-misplaced", "lights", {}, {"lights.bright.position=[-3.2, 2.2, -1.3]"}},
      {"depth-range-mixed-up", "lights", {{"light.frag", "pixel, 0).r, 1)", "pixel, 0).r * 2 - 1, 1)"}}},
      {"uv-axes-swapped", "surfaces", {{"geometry.vert", "uv0 = texcoord0", "uv0 = texcoord0.yx"}}},
      {"shadow-map-shifted", "sun-shadows", {{"shadow_lookup.glsl", "point.xy * mapSize - 0.5", "point.xy * mapSize + 30"}}},
  };
}
// clang-format on

}  // namespace goldlight::test
