// What files, options and messages call the values of each enum.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/scene/scene.h"

namespace goldlight {

// An enum's names, in the order of its values. Specialise it to name another enum.
template <class Enum>
inline constexpr std::nullptr_t kNames = nullptr;

template <class... Text>
constexpr auto names(Text... text) {
  return std::array{std::string_view(text)...};
}

// clang-format off
template <> inline constexpr auto kNames<ShadingModel> = names("pbr", "lambert", "phong", "blinn_phong", "skyx", "unlit");
template <> inline constexpr auto kNames<AlphaMode> = names("opaque", "mask", "blend");
template <> inline constexpr auto kNames<Wrap> = names("repeat", "clamp", "mirror");
template <> inline constexpr auto kNames<Filter> = names("nearest", "linear");
template <> inline constexpr auto kNames<MipFilter> = names("none", "nearest", "linear");
template <> inline constexpr auto kNames<ClipDepth> = names("zero_to_one", "minus_one_to_one");
template <> inline constexpr auto kNames<LightType> = names("sun", "point", "spot");
template <> inline constexpr auto kNames<ShadowMethod> = names("map", "traced");
template <> inline constexpr auto kNames<ShadowUpdate> = names("dynamic", "static");
template <> inline constexpr auto kNames<VolumeShape> = names("sphere", "hemisphere", "box", "cone", "mesh");
template <> inline constexpr auto kNames<DiffuseTerm> = names("fresnel_weighted", "lambert", "burley");
template <> inline constexpr auto kNames<VisibilityTerm> = names("correlated", "separable", "schlick");
template <> inline constexpr auto kNames<FalloffCurve> = names("gltf", "squared_window", "quadratic", "polynomial");
template <> inline constexpr auto kNames<SpotCurve> = names("squared", "linear", "smoothstep", "hard");
template <> inline constexpr auto kNames<SpecularGate> = names("step", "none", "n_dot_l");
template <> inline constexpr auto kNames<FresnelTerm> = names("schlick", "spherical_gaussian");
template <> inline constexpr auto kNames<AmbientTerm> = names("flat", "albedo");
template <> inline constexpr auto kNames<MissingTangents> = names("generated", "derived");
template <> inline constexpr auto kNames<Bitangent> = names("per_pixel", "per_vertex");
template <> inline constexpr auto kNames<MirroredTangents> = names("flip", "keep");
template <> inline constexpr auto kNames<Format> = names("f32", "f16", "srgb8", "unorm8", "unorm10", "oct8", "oct16", "r11g11b10");
template <> inline constexpr auto kNames<DepthFormat> = names("f32", "d16", "d24", "d32f", "d32f_reversed");
template <> inline constexpr auto kNames<ToneMap> = names("none", "reinhard", "aces", "aces_hill", "neutral", "skyx");
template <> inline constexpr auto kNames<Encoding> = names("srgb", "gamma22", "linear");
template <> inline constexpr auto kNames<AccumulatorKind> = names("additive", "skyx");
// clang-format on

template <class Enum>
[[nodiscard]] constexpr std::string_view nameOf(Enum value) {
  return kNames<Enum>.at(static_cast<size_t>(value));
}

template <class Enum>
[[nodiscard]] std::vector<Enum> valuesOf() {
  std::vector<Enum> values(kNames<Enum>.size());
  for (size_t i = 0; i < values.size(); ++i) values[i] = static_cast<Enum>(i);
  return values;
}

}  // namespace goldlight
