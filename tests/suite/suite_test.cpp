#include <filesystem>

#include "core/io/files.h"
#include "golden/suite/results/json.h"
#include "golden/suite/results/merge.h"
#include "golden/suite/results/text.h"
#include "golden/suite/shell_words.h"
#include "tests/suite/suite_fixture.h"
#include "tests/support/memory_limit.h"
#include "tests/support/schema_check.h"

namespace goldlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

std::string firstCaseText(const RunResult& run) { return describeCase(run.cases.at(0)); }

TEST_F(SuiteTest, GlobsAndFramesNameTheCases) {
  box().write("a [1]/s/b.yaml", std::string(kSmallScene) + "frames: 2");
  for (const char* name : {"a [1]/s/a.yaml", "a [1]/s/part.yaml"}) box().write(name, kSmallScene);
  const fs::path file =
      box().write("a [1]/suite.yaml",
                  "cases:\n- {scene: 's\\*.yaml', exclude: part*}\n"
                  "- {name: x/y, scene: s/b.yaml, frame: 1}\n- {name: z, scene: s/b.yaml, frame: [1]}");
  EXPECT_THAT(readSuite(file).names(), ElementsAre("a", "b.0000", "b.0001", "x/y", "z.0001"));
  EXPECT_THAT(Selection{{"b"}}.pick(readSuite(file).names()), ElementsAre(1, 2));
}

TEST_F(SuiteTest, MistakesAreRefusedWithTheirPlace) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"version: 2\ncases: []", "version"},
      {"case: []", "suite.yaml:1:1: unknown key"},
      {"cases: [{name: a}]", "scene"},
      {"cases: [{scene: ball.yaml}, {scene: ball.yaml, name: Ball}]", "two cases are named 'Ball'"},
      {"cases: [{scene: '*.yaml', name: a}]", "2 files match"},
      {"tolerance: {max_pixel: 1}\ncases: []", "max_pixels"},
      {ballWith("name: ../ball"), "below the goldens' folder"},
      {ballWith("name: /tmp/ball"), "below the goldens' folder"},
      {ballWith("name: \"a\\nb\""), "control character"},
      {ballWith("expect: fail"), "reason"},
      {ballWith("reason: why"), "expect: fail"},
      {ballWith("outputs: []"), "exr, png or both"},
      {ballWith("outputs: [png], layers: [depth]"), "layers need `exr`"},
      {ballWith("size: [20000, 1]"), "16384"}};
  for (const auto& row : rows)
    EXPECT_THAT(errorOf([&] { return suite(row.first); }), HasSubstr(row.second)) << row.first;
}

TEST_F(SuiteTest, TheSchemaMatchesTheReader) {
  expectSchemaMatchesReader(
      "suite.schema.json",
      {R"({"tolerance": {}, "cases": [{"scene": "ball.yaml", "tolerance": {}, "expect": "fail", "reason": "r"}]})"},
      [&](const std::string& text) { (void)suite(text); });
}

TEST_F(SuiteTest, ApprovingMakesAFailingSuitePassAndThenWritesNothing) {
  const std::string text = ballWith("layers: [all], tolerance: {abs: 0}");
  EXPECT_THAT(firstCaseText(check(text)), HasSubstr("the golden is missing"));
  EXPECT_EQ(approve(text, Approval::kDryRun).cases[0].approved.size(), 2);
  EXPECT_FALSE(fs::exists(box() / "images"));
  EXPECT_EQ(approve(text).cases[0].approved.size(), 2);
  EXPECT_TRUE(check(text).passed());
  EXPECT_THAT(approve(text).cases[0].approved, testing::IsEmpty());
  // The failed case kept what approve then wrote, to the byte.
  EXPECT_EQ(contentsOf(box() / "out/ball.exr"), contentsOf(box() / "images/ball.exr"));
}

TEST_F(SuiteTest, AFailureSaysWhatChanged) {
  approve(ballWith(""));
  EXPECT_THAT(firstCaseText(check(ballWith("set: {lights.sun.color: [1, 1, 0.5]}"))),
              testing::AllOf(HasSubstr("the scene changed"), HasSubstr("channel B"),
                             HasSubstr("--set 'lights.sun.color=[1, 1, 0.5]'")));
  EXPECT_TRUE(fs::exists(box() / "out/ball.error.png"));
  EXPECT_THAT(firstCaseText(check(ballWith("set: {resolve.exposure: 2}"))), HasSubstr("ball: png: "));
  EXPECT_THAT(firstCaseText(check(ballWith("set: {lights.sun.shadow.method: traced}"))),
              HasSubstr("equal bits are not promised"));
  EXPECT_THAT(firstCaseText(check(ballWith("layers: depth"))),
              HasSubstr("channels are not the case's: it lacks depth.Z"));

  Image golden = readImage(box() / "images/ball.exr").image;
  golden.channels[0].values[0] = 1;
  golden.metadata = {{"goldlight.version", "0.0.1"},
                     {"goldlight.scene", golden.metadata.at("goldlight.scene")}};
  box().write("images/ball.exr", encodeExr(golden));
  EXPECT_THAT(firstCaseText(check(ballWith(""))),
              testing::ContainsRegex("renderer changed from version 0.0.1 .*the scene is the same"));
}

TEST_F(SuiteTest, ADamagedGoldenIsReplacedButALaterOneIsNot) {
  approve(ballWith(""));
  Image golden = readImage(box() / "images/ball.exr").image;
  box().write("images/ball.exr", "junk");
  EXPECT_TRUE(check(ballWith("")).cases[0].badInput);
  EXPECT_EQ(approve(ballWith("")).cases[0].approved.at(0).why, "it was damaged");
  golden.metadata = {{"goldlight.golden", "2"}};
  box().write("images/ball.exr", encodeExr(golden));
  EXPECT_THAT(approve(ballWith("")).cases[0].reason, HasSubstr("format version 2"));
}

TEST_F(SuiteTest, AGoldenThatNoCaseOwnsFailsOnce) {
  approve(ballWith(""));
  const std::string text = ballWith("outputs: png");
  EXPECT_THAT(describeCase(check(text).cases.at(1)), HasSubstr("ball.exr: no case owns"));
  EXPECT_TRUE(check(text, {.selection = {{"ball"}}}).passed());
  EXPECT_TRUE(check(text, {.selection = {{}, 2, 2}}).passed());
  EXPECT_THAT(errorOf([&] { return checkSuite(suite(text), {}, box() / "images/"); }),
              HasSubstr("among the goldens"));
}

TEST_F(SuiteTest, AnExpectedFailureFailsOnceItPasses) {
  const std::string expected = "expect: fail, reason: too dark";
  EXPECT_THAT(firstCaseText(check(ballWith(expected))), HasSubstr("FAIL  ball: the golden is missing"));
  approve(ballWith(""));
  EXPECT_THAT(firstCaseText(check(ballWith(expected))), HasSubstr("FAIL  ball: it passes"));
  approve(ballWith(expected + ", set: {ambient: 1}"));
  EXPECT_THAT(firstCaseText(check(ballWith(expected + ", set: {ambient: 1}"))),
              HasSubstr("xfail ball: too dark"));
}

TEST_F(SuiteTest, ABlankImageIsApprovedOnlyOnRequest) {
  const std::string dark = "set: {lights.sun.intensity: 0}";
  EXPECT_THAT(approve(ballWith(dark)).cases[0].reason, HasSubstr("blank"));
  EXPECT_FALSE(fs::exists(box() / "images"));
  EXPECT_TRUE(approve(ballWith(dark + ", allow_blank: true")).passed());
}

TEST_F(SuiteTest, BadInputStopsOnlyItsOwnCase) {
  box().write("broken.yaml", "camera: {");
  const std::string text =
      "cases: [{scene: broken.yaml}, {scene: none/*.yaml}, {name: late, scene: ball.yaml, frame: 3}, {scene: "
      "ball.yaml}]";
  const RunResult run = approve(text);
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(run.cases[i].badInput) << i;
  EXPECT_TRUE(check(text).cases.at(3).passed);
  const MemoryLimit limit(1000);
  EXPECT_THAT(firstCaseText(check(ballWith(""))), HasSubstr("--max-memory"));
}

TEST_F(SuiteTest, ARunOfNoCasesFails) {
  EXPECT_EQ(check("cases: []").reason, "there are no cases");
  EXPECT_THAT(check(ballWith(""), {.selection = {{"bal"}}}).reason, HasSubstr("no cases match"));
}

TEST_F(SuiteTest, MergeWantsEachCaseExactlyOnce) {
  const std::string text = "cases: [{scene: ball.yaml, set: {frames: 3}}]";
  approve(text);
  std::vector<fs::path> shards;
  for (int shard = 1; shard <= 4; ++shard)
    shards.push_back(box().write(std::to_string(shard) + ".json",
                                 resultJson(check(text, {.selection = {{}, shard, 4}}), box().path())));
  EXPECT_EQ(describeRun(mergeResults(shards)), "3 cases passed");
  EXPECT_THAT(describeCase(mergeResults({shards[0], shards[2]}).cases.at(1)),
              HasSubstr("ball.0001: missing"));
  EXPECT_TRUE(mergeResults({shards[0], shards[2]}, {"*[02]"}).passed());
  EXPECT_THAT(firstCaseText(mergeResults({shards[0], shards[0], shards[1], shards[2]})),
              HasSubstr("appears 2 times"));
  shards.push_back(box().write("other.json", resultJson(check(ballWith("")), box().path())));
  EXPECT_THAT(mergeResults(shards).reason, HasSubstr("another suite"));
}

TEST_F(SuiteTest, ResultsSurviveJson) {
  CaseResult result{"a \"<é>\"", false, false, "why", {"detail"}, "hint", {"command"}, "scene.yaml"};
  result.comparison = {
      1, 2, 3, kInfinity, 5, 6, 7, 8, WorstPixel{1, 2, "R", -kInfinity, NAN}, FlipSummary{0.1, 0.2, 0.3}};
  CaseResult validated{"b"};
  validated.validation = {
      {"depth", "normal"}, "normal", 9, 0.75, {{"normal-map-y", 0.98, std::nullopt, "wall", "flipped"}}};
  const std::string written = resultJson({{result, validated}}, box().path());
  EXPECT_EQ(resultJson(readResultJson(box().write("r.json", written)), box().path()), written);
  EXPECT_EQ(firstCaseText(readResultJson(box() / "r.json")), describeCase(result));
  for (const std::string& text :
       {written.substr(0, 99), std::string("[]"),
        std::string(R"({"version": 1, "passed": true, "cases": [{"name": 1}]})"), std::string(99999, '[')})
    EXPECT_THAT(errorOf([&] { return readResultJson(box().write("r.json", text)); }),
                HasSubstr("r.json: this is not a result file"));
  EXPECT_THAT(errorOf([&] { return readResultJson(box().write("r.json", R"({"version": 2})")); }),
              HasSubstr("version 2"));
}

TEST(ShellWords, AShellReadsWhatIsJoined) {
  const std::vector<std::string> words{"printf", "%s|", "a b", "it's", "", "$HOME;*", "\\\"é"};
  EXPECT_EQ(Sandbox().run({"sh", "-c", joinShellWords(words)}).out, "a b|it's||$HOME;*|\\\"é|");
  EXPECT_EQ(splitShellWords(joinShellWords(words)), words);
  EXPECT_THAT(splitShellWords(R"( a\ b "c \" \d" --e='f g' )"), ElementsAre("a b", R"(c " \d)", "--e=f g"));
  EXPECT_THROW((void)splitShellWords("a 'b"), Error);
}

Suite projectSuite() { return readSuite(sourceDir() / "golden/suite.yaml"); }

TEST(ProjectSuite, Passes) {
  const RunResult run = checkSuite(projectSuite(), {}, binaryDir() / "goldlight-out");
  for (const CaseResult& result : run.cases) EXPECT_TRUE(result.passed) << describeCase(result);
  EXPECT_GT(run.cases.size(), 25);
  size_t bytes = 0;
  for (const auto& golden : fs::directory_iterator(projectSuite().goldens)) bytes += golden.file_size();
  EXPECT_LT(bytes, 10'000'000);
}

// Each setting draws what a slip in that formula would.
TEST(ProjectSuite, NoticesAnotherBrdfBiasOrCurve) {
  const Sandbox box;
  for (const char* slip : {"conventions.visibility=separable", "conventions.fresnel=spherical_gaussian",
                           "lights.sun.shadow.depth_bias=1.2", "lights.sun.shadow.normal_bias=0.9",
                           "resolve.encoding=gamma22"}) {
    Suite suite = projectSuite();
    for (SuiteCase& suiteCase : suite.cases) {
      auto entry = std::make_shared<SuiteEntry>(*suiteCase.entry);
      entry->options.sets = {slip};
      suiteCase.entry = entry;
    }
    const CaseResult result = checkSuite(suite, {.selection = {{"pssm"}}}, box.path()).cases.at(0);
    EXPECT_THAT(describeCase(result), testing::ContainsRegex("FAIL .* pixels")) << slip;
  }
}

}  // namespace
}  // namespace goldlight::test
