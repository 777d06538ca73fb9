#include <gtest/gtest.h>

#include "tests/fuzz/targets.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

// The seeds must load, or fuzzing would start from nowhere. Files named found-* once showed a fault.
TEST(FuzzInputs, SeedsLoadAndPastFindsAreHandled) {
  for (const std::string target : {"scene", "gltf", "obj", "capture", "image"}) {
    for (const auto& file : std::filesystem::directory_iterator(sourceDir() / "tests/fuzz/inputs" / target)) {
      SCOPED_TRACE(file.path());
      const bool loaded =
          runFuzzTarget(target == "capture" || target == "image" ? target : "render", contentsOf(file));
      EXPECT_TRUE(loaded || file.path().filename().string().starts_with("found-"));
    }
  }
}

}  // namespace
}  // namespace goldlight::test
