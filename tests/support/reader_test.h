// What the tests of the readers share.
#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <string>
#include <vector>

#include "core/io/image_file.h"
#include "core/io/scene_file.h"
#include "tests/support/errors.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {

using testing::ElementsAre;
using testing::HasSubstr;

// A vector within 1e-6 of this one: float's precision, for values near 1.
MATCHER_P3(IsAt, x, y, z, "") {
  *result_listener << "which is (" << arg.x << ", " << arg.y << ", " << arg.z << ")";
  return glm::distance(dvec3(arg), dvec3(x, y, z)) < 1e-6;
}

// Input, and what the message that refuses it must hold.
struct Refusal {
  std::string text;
  std::string says;
};

inline constexpr std::string_view kTetrahedron =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

inline std::string pngOfOneTexel(uint8_t red, uint8_t green, uint8_t blue) {
  Picture picture{1, 1, Buffer<uint8_t>(3)};
  picture.rgb[0] = red;
  picture.rgb[1] = green;
  picture.rgb[2] = blue;
  return encodePng(picture);
}

template <class Item>
std::vector<std::string> namesIn(const std::vector<Item>& items) {
  std::vector<std::string> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return names;
}

class ReaderTest : public testing::Test {
 protected:
  // A camera is added unless the text has one.
  [[nodiscard]] Scene read(const std::string& text, const std::vector<std::string>& sets = {}) const {
    const bool hasCamera = text.find("camera") != std::string::npos;
    return readScene(box().write("scene.yaml", text + (hasCamera ? "" : "\ncamera: {position: [0, 0, 5]}\n")),
                     {.sets = sets});
  }

  void expectRefused(const std::vector<Refusal>& refusals) const {
    for (const Refusal& refusal : refusals)
      EXPECT_THAT(errorOf([&] { return read(refusal.text); }), HasSubstr(refusal.says)) << refusal.text;
  }

  [[nodiscard]] const Sandbox& box() const { return box_; }

 private:
  Sandbox box_;
};

}  // namespace goldlight::test
