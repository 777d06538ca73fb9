// Scene files as people type them, through the command line.
#include <gmock/gmock.h>

#include <cmath>
#include <sstream>

#include "core/io/image_file.h"
#include "core/io/text.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

struct InputCase {
  std::string file;
  std::string expect;
  std::string twin;
  std::string says;
};

std::filesystem::path inputsFolder() { return sharedData() / "inputs/scenes"; }

std::vector<InputCase> inputCases() {
  std::istringstream table(contentsOf(inputsFolder() / "cases.tsv"));
  std::vector<InputCase> cases;
  std::string line;
  std::getline(table, line);
  while (std::getline(table, line)) {
    std::istringstream cells(line);
    InputCase& row = cases.emplace_back();
    for (std::string* cell : {&row.file, &row.expect, &row.twin, &row.says}) std::getline(cells, *cell, '\t');
  }
  return cases;
}

// With 5 s of processor time, which a busy machine does not shorten, and 4 GiB.
Outcome renderCapped(const Sandbox& box, const std::string& file) {
  std::vector<std::string> command{"env", "-C", inputsFolder(), "prlimit", "--cpu=5"};
#ifndef GOLDLIGHT_SANITIZED  // AddressSanitizer reserves terabytes of addresses
  command.emplace_back("--as=4294967296");
#endif
  command.insert(command.end(),
                 {binaryDir() / "goldlight", "render", file, "-o", box / "out.exr", "--threads", "2"});
  return box.run(command);
}

void expectHandled(const InputCase& input) {
  const Sandbox box;
  const Outcome outcome = renderCapped(box, input.file);
  if (input.expect == "refuse" || (input.expect == "same-or-refuse" && outcome.status != 0)) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(lowerCase(outcome.err), testing::ContainsRegex(lowerCase(input.says)));
    EXPECT_FALSE(std::filesystem::exists(box / "out.exr"));
    return;
  }
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Image image = readImage(box / "out.exr").image;
  for (const Channel& channel : image.channels)
    EXPECT_TRUE(std::ranges::all_of(channel.values, [](float v) { return std::isfinite(v); }));
  if (input.expect == "render") return;
  const Image twin = imageOf(readScene(inputsFolder() / input.twin));
  ASSERT_EQ(image.pixelCount(), twin.pixelCount());
  EXPECT_EQ(shareOver(image, twin, 0, 1e-6), 0);
}

TEST(TypedScenes, EachRendersLikeItsTwinOrIsRefusedByName) {
  const std::vector<InputCase> cases = inputCases();
  EXPECT_GE(cases.size(), 71);
  for (const InputCase& input : cases) {
    SCOPED_TRACE(input.file);
    expectHandled(input);
  }
}

}  // namespace
}  // namespace goldlight::test
