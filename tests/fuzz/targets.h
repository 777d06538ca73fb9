// What the fuzzers run. Any bytes must give an Error, or a result that keeps the promises of its header.
#pragma once

#include <string_view>

namespace goldlight::test {

// `target` is scene, gltf, obj, capture, image or render. An OBJ's bytes from "newmtl" on are its a.mtl;
// render takes the input of the first three. Returns whether the input loaded, and throws anything but Error
// on a fault.
bool runFuzzTarget(std::string_view target, std::string_view bytes);

}  // namespace goldlight::test
