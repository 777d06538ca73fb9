// Holds an engine's pixels to goldlight without any file in between.
#include <goldlight/goldlight.h>

#include <cstdio>
#include <exception>

#include "floor.h"

namespace gl = goldlight::api;

namespace {

bool expect(bool passes, const gl::Result& result) {
  std::puts(result.text.c_str());
  return result.passed == passes;
}

bool testFloor(const char* sceneFile) {
  const gl::Scene scene(sceneFile);
  const gl::Image right{kSide, kSide, {"R", "G", "B"}, drawFloor(2)};
  const gl::Image wrong{kSide, kSide, {"R", "G", "B"}, drawFloor(1)};
  return expect(true, gl::compare(scene.render().radiance, right, "{rel: 0.001}")) &&
         expect(true, scene.validate({right})) && expect(false, scene.validate({wrong}));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return argc == 2 && testFloor(argv[1]) ? 0 : 1;
  } catch (const std::exception& error) {
    std::puts(error.what());
    return 2;
  }
}
