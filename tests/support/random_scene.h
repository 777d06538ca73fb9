#pragma once

#include <string>

namespace goldlight::test {

// A small YAML scene that is the same for a seed everywhere: shapes of every additive shading model,
// textured, stretched, mirrored and cut out, under lights of every type, with varied shadow settings and
// conventions.
[[nodiscard]] std::string randomScene(unsigned seed);

}  // namespace goldlight::test
