#include "tests/suite/suite_fixture.h"

namespace goldlight::test {
namespace {

std::string asUtf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char c : ascii) bytes += {c, '\0'};
  return bytes;
}

TEST_F(SuiteTest, EverySpellingOfASuiteChecksAgainstTheSameGolden) {
  const std::string plain =
      "cases:\n- scene: ball.yaml\n  size: [16, 10]\n  set: {lights.sun.intensity: 0.5}\n  outputs: [exr]\n";
  (void)approve(plain);
  for (const std::string& text :
       std::vector<std::string>{"\uFEFFcases:\r\n- scene: .\\ball.yaml\r\n  size: [16, 10]\r\n  set: "
                                "{lights.sun.intensity: 0.5}\r\n  outputs: [EXR]",
                                "cases:\r- scene: ball.yaml\r\t\r  size: [1.6e1, 010]\r  set: "
                                "{lights.sun.intensity: +.5}\r  outputs: [Exr]\r",
                                "---\ncases: [{<<: {scene: 'ball.yaml', size: 16x10}, set: {'lights[0]': "
                                "{intensity: 5E-1}}, outputs: [exr]}]\n...\n",
                                asUtf16(plain)})
    EXPECT_TRUE(check(text).passed()) << text;
  EXPECT_FALSE(check(ballWith("size: [16, 10], set: {lights.sun.intensity: 5}, outputs: [exr]")).passed());
  EXPECT_THAT(errorOf([&] { return suite("tolerance:\n  abs: 0,5\n" + plain); }),
              testing::HasSubstr("with a point"));
}

}  // namespace
}  // namespace goldlight::test
