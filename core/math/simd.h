// Which instruction set the kernels run on. Every one gives the same bits.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goldlight {

// The targets that this processor runs, best first: "avx512", "avx2", "sse4", "neon", "scalar".
[[nodiscard]] std::vector<std::string> simdTargets();

// For the whole process; call it between frames. Throws Error for a name that simdTargets() lacks.
void setSimdTarget(std::string_view name);
[[nodiscard]] std::string simdTarget();

}  // namespace goldlight
