#include <gtest/gtest.h>

#include "golden/suite/case_run.h"
#include "golden/suite/report/planes.h"
#include "golden/suite/report/report.h"
#include "tests/support/images.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

// report_page.mjs expects these names and values.
CaseResult comparedCase(bool fails) {
  const StoredImage reference =
      floatImage(64, 32, [](int x, int y, int c) { return 4 + 0.125F * x + y + 0.5F * c; });
  StoredImage test = reference;
  if (fails) valueAt(test, 40, 10, 1) = 1234.5;
  CaseResult result = compareImages(reference, test, {.views = ViewsWanted::kAlways});
  result.probeCommand = "goldlight probe scene.yaml";
  result.commands = {"goldlight approve"};
  return result;
}

CaseResult validatedCase() {
  CaseResult result{.validation = Validation{
                        {"normal"}, "normal", 1, 0.9, {{"normal-map-y", 0.98, {}, "wall", "flipped"}}}};
  result.fail("the normal is wrong");
  const auto flat = [](float value) { return flatImage(16, 16, value, {"X", "Y", "Z"}); };
  StoredImage capture = flat(0.5);
  valueAt(capture, 3, 4, 1) = -0.5;
  StoredImage outside = flatImage(16, 16, 0, {"Y"});
  valueAt(outside, 3, 4, 0) = 0.75;
  result.views = {{"depth", true, Display::kRanged, 1, flatImage(16, 16, 2, {"Z"}).image,
                   flatImage(16, 16, 2, {"Z"}).image},
                  {"normal", false, Display::kSigned, 1, flat(0.5).image, capture.image, flat(0.25).image,
                   flat(0.75).image, flat(-0.5).image, outside.image}};
  return result;
}

TEST(Report, WorksInABrowser) {
  const Sandbox box;
  const RunSettings settings{.packViews = ViewsWanted::kAlways, .viewFolder = viewFolderOf(box.path())};
  CaseRun cases(settings, 3);
  cases.run(0, "fine", [] { return comparedCase(false); });
  cases.run(1, R"(</script><img src=x> & "ü" '光' <!--)", [] { return comparedCase(true); });
  cases.run(2, "capture", validatedCase);
  RunResult run{cases.takeResults()};
  writeReport(run, box.path());
  const Outcome outcome = box.run({"node", sourceDir() / "tests/suite/report_page.mjs", box / "index.html"});
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Report, TakesNoOtherScriptFromAResultFile) {
  const Sandbox box;
  const std::string name = writePlane(flatImage(2, 2, 0.3F).image.channels[0], box / "shard");
  EXPECT_TRUE(isReportFile(name, contentsOf(box / "shard" / name)));
  box.write("shard/" + name, contentsOf(box / "shard" / name) + "more();\");\n");
  box.write("private.js", "");
  RunResult run{
      {CaseResult{.packedViews = {{"{}", {name}}, {"{}", {"../private.js"}}}, .viewFolder = box / "shard"}}};
  writeReport(run, box / "report");
  EXPECT_TRUE(run.cases[0].packedViews.empty());
  EXPECT_FALSE(std::filesystem::exists(box / "report/views"));
}

}  // namespace
}  // namespace goldlight::test
