// A separate OpenGL renderer's captures, from a GPU and from llvmpipe, with default settings.
#include <gtest/gtest.h>

#include <sstream>

#include "core/io/asset_cache.h"
#include "core/io/scene_file.h"
#include "golden/validate/validate.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

struct GpuCase {
  std::string name;
  std::string fault;
  std::string onlyOn;
  Scene scene;
  Capture capture;
};

std::vector<GpuCase> gpuCases(bool correct) {
  const std::filesystem::path folder = sharedData() / "gpu";
  std::istringstream rows(contentsOf(folder / "cases.tsv"));
  std::string scene, unused;
  std::getline(rows, unused);
  AssetCache assets;
  std::vector<GpuCase> cases;
  for (GpuCase row; rows >> row.name >> scene >> unused >> unused >> row.fault >> unused >> row.onlyOn;) {
    if ((row.fault == "none") != correct) continue;
    row.scene = readScene(folder / "scenes" / (scene + ".yaml"), {.assets = &assets});
    row.capture = readCapture(folder / "captures" / row.name / "capture.yaml", row.scene);
    cases.push_back(row);
  }
  return cases;
}

Capture cutDownTo(Capture capture, std::optional<CapturedImage> Capture::*kept) {
  for (const auto image : {&Capture::radiance, &Capture::picture, &Capture::depth, &Capture::normal,
                           &Capture::baseColor, &Capture::roughness, &Capture::metallic})
    if (image != kept) (capture.*image).reset();
  return capture;
}

TEST(GpuCaptures, CorrectOnesPassWholeAndAsOneImage) {
  const std::vector<GpuCase> cases = gpuCases(true);
  EXPECT_EQ(cases.size(), 8);
  for (const GpuCase& gpu : cases) {
    const std::vector<std::pair<const char*, Capture>> forms{
        {"whole", gpu.capture},
        {"radiance alone", cutDownTo(gpu.capture, &Capture::radiance)},
        {"picture alone", cutDownTo(gpu.capture, &Capture::picture)}};
    for (const auto& [form, capture] : forms) {
      const CaseResult result = validateCapture(gpu.scene, capture).result;
      EXPECT_TRUE(result.passed) << gpu.name << ", " << form << ": " << result.reason;
      EXPECT_GE(result.validation.value_or(Validation()).constrained, 0.5) << gpu.name << ", " << form;
    }
  }
}

TEST(GpuCaptures, FaultyOnesFailOnAStageAndAreNamed) {
  const std::vector<GpuCase> cases = gpuCases(false);
  EXPECT_EQ(cases.size(), 33);
  for (const GpuCase& gpu : cases) {
    SCOPED_TRACE(gpu.name + ": " + gpu.fault);
    const CaseResult result = validateCapture(gpu.scene, gpu.capture).result;
    const Validation validation = result.validation.value_or(Validation());
    const NamedFault first = validation.faults.empty() ? NamedFault() : validation.faults.front();
    EXPECT_FALSE(result.passed);
    EXPECT_TRUE(validation.stage.has_value());
    EXPECT_EQ(first.id, gpu.fault);
    // The culprit is a light, an object or a material.
    const std::string said = first.light.value_or("") + " " + first.object.value_or("") + " " + first.hint;
    EXPECT_TRUE(gpu.onlyOn == "-" || said.find(gpu.onlyOn) != std::string::npos) << said;
  }
}

}  // namespace
}  // namespace goldlight::test
