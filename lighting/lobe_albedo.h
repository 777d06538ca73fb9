// How much light the GGX lobe reflects in all, which the `multiple_scattering` and `ambient: albedo`
// conventions need.
#pragma once

#include <array>

namespace goldlight {

inline constexpr int kAlbedoSteps = 16;

// At the centres of a grid over n·v (rows) and roughness: the albedo is f0 * first + second (Karis 2013). A
// spare row and pair at the end let a bilinear read run past the last centre.
using LobeAlbedoTable = std::array<float, 2 * (kAlbedoSteps * (kAlbedoSteps + 1) + 1)>;

// Integrated at the first call.
[[nodiscard]] const LobeAlbedoTable& lobeAlbedoTable();

}  // namespace goldlight
