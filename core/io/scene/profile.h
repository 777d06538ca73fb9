// A profile is a set of defaults and rules for the reader. The scene keeps their results, and not its name.
#pragma once

#include "core/io/yaml/field.h"

namespace goldlight {

enum class Profile { kGltf, kThreejs, kSkyx };

template <>
inline constexpr auto kNames<Profile> = names("gltf", "threejs", "skyx");

inline constexpr double kSkyxMaxRange = 200;

// An empty scene with the defaults of the document's profile.
[[nodiscard]] Scene profileDefaults(const Field& document);
[[nodiscard]] bool isSkyx(const Scene& scene);

[[nodiscard]] Material defaultMaterial(const Scene& scene);
[[nodiscard]] Light defaultLight(const Scene& scene, LightType type);
[[nodiscard]] Shadow defaultShadow(const Scene& scene, LightType type);

// What a model's material or light becomes in the scene.
[[nodiscard]] Material importedMaterial(const Scene& scene, Material material);
[[nodiscard]] Light importedLight(const Scene& scene, Light light);

}  // namespace goldlight
