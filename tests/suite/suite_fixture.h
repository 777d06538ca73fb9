// A folder with a small scene and a suite.
#pragma once

#include <gmock/gmock.h>

#include "golden/suite/approve.h"
#include "golden/suite/check.h"
#include "tests/support/errors.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {

inline constexpr std::string_view kSmallScene = R"(
image: {size: [32, 24]}
camera: {position: [0, 2, 3]}
objects: [{shape: plane, scale: 4}, {name: ball, shape: sphere, position: [0, 0.5, 0], segments: 12}]
lights: [{name: sun, type: sun, angles: [40, 30], intensity: 2, shadow: {size: 64, distance: 8}}]
)";

class SuiteTest : public testing::Test {
 protected:
  SuiteTest() { box().write("ball.yaml", kSmallScene); }

  [[nodiscard]] const Sandbox& box() const { return box_; }
  [[nodiscard]] Suite suite(const std::string& text) const {
    return readSuite(box().write("suite.yaml", text));
  }
  RunResult approve(const std::string& text, Approval approval = Approval::kWrite) const {
    return approveSuite(suite(text), {}, approval);
  }
  [[nodiscard]] RunResult check(const std::string& text, const RunSettings& settings = {}) const {
    return checkSuite(suite(text), settings, box() / "out");
  }
  // A suite of the one case "ball", with more keys.
  static std::string ballWith(const std::string& keys) { return "cases: [{scene: ball.yaml, " + keys + "}]"; }

 private:
  Sandbox box_;
};

}  // namespace goldlight::test
