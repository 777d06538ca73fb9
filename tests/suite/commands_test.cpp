// The commands as a shell sees them: statuses, streams and files.
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/suite/suite_fixture.h"
#include "tests/support/images.h"

namespace goldlight::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;

class CommandTest : public SuiteTest {
 protected:
  // `goldlight` is on the path.
  [[nodiscard]] Outcome shell(const std::string& script) const {
    return box().run({"env", "-u", "GITHUB_ACTIONS", "bash", "-c", "PATH=$0:$PATH; " + script, binaryDir()});
  }
  [[nodiscard]] json jsonOf(const std::string& script, int status) const {
    const Outcome outcome = shell(script);
    EXPECT_EQ(outcome.status, status) << script << "\n" << outcome.err;
    return json::parse(outcome.out);
  }
};

TEST_F(CommandTest, WrongUsageIsStatusTwoAndWritesNothing) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"rendr ball.yaml", "rendr"},
      {"render ball.yaml -o a.jpg", ".exr or .png"},
      {"render ball.yaml --size 0x10", "--size: expected WIDTHxHEIGHT"},
      {"render ball.yaml --threads 0", "--threads"},
      {"render ball.yaml --layers normal", "add -o NAME.exr"},
      {"render ball.yaml --all-frames -o a.png", "####"},
      {"render ball.yaml --frame 1", "frame"},
      {"render ball.yaml --size 4000x4000 --max-memory 20M", "--max-memory"},
      {"render ball.yaml --half -o a.png -o a.exr --set lights.sun.intensity=1e9", "infinity"},
      {"diff ball.yaml ball.yaml", "cannot read the image"},
      {"diff . ball.yaml", "two files or two folders"},
      {"diff a.png b.png --abs -1", "--abs"},
      {"check --shard 0/2", "from 1 to 2"},
      {"check", "golden/suite.yaml"},
      {"--version >/dev/full", "standard output"}};
  for (const auto& [arguments, says] : rows) {
    const Outcome outcome = shell("goldlight " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_THAT(outcome.err, HasSubstr(says)) << arguments;
  }
  EXPECT_EQ(std::distance(fs::directory_iterator(box().path()), {}), 1);
}

TEST_F(CommandTest, RenderWritesWhatItIsAskedFor) {
  const json stats = jsonOf(
      "goldlight render ball.yaml --set frames=2 --all-frames -o 'out/a_##.exr' -o 'b#.PNG' --half "
      "--layers depth,id --shadow-maps maps --stats --json - --threads 3 --simd Scalar",
      0);
  EXPECT_EQ(stats["threads"], 3);
  EXPECT_EQ(stats["simd"], "scalar");
  EXPECT_EQ(stats["frames"][1]["files"], json({"out/a_01.exr", "b1.PNG"}));
  EXPECT_EQ(readImage(box() / "out/a_01.exr").types.front(), SampleType::kHalf);
  EXPECT_EQ(readImage(box() / "maps/sun.split1.0001.exr").image.width, 64);
  EXPECT_THAT(shell("goldlight render ball.yaml --size 8x4 --stats").out, HasSubstr("peak memory"));
  EXPECT_EQ(readImage(box() / "ball.png").image.width, 8);
  EXPECT_THAT(
      shell("goldlight render ball.yaml --set 'objects.ball.material={base_color_map: ball.png}'").err,
      HasSubstr("one of the scene's textures"));
}

TEST_F(CommandTest, DiffMatchesFoldersByRelativePath) {
  const std::string grey = encodeExr(flatImage(8, 8, 0.5).image);
  for (const char* name :
       {"a/same.exr", "b/same.exr", "a/sub/off.exr", "a/gone.exr", "b/new.exr", "a/.hidden.exr"})
    box().write(name, grey);
  box().write("b/notes.txt", "");
  box().write("b/sub/off.exr", encodeExr(flatImage(8, 8, 0.75).image));
  const json cases = jsonOf("goldlight diff a b/ -o errors --json -", 1)["cases"];
  ASSERT_EQ(cases.size(), 4);
  EXPECT_THAT(cases[0]["reason"], HasSubstr("test image is missing"));
  EXPECT_THAT(cases[1]["reason"], HasSubstr("reference is missing"));
  EXPECT_EQ(cases[2]["passed"], true);
  EXPECT_EQ(cases[3]["name"], "sub/off.exr");
  EXPECT_EQ(cases[3]["max_error"], 0.25);
  EXPECT_TRUE(fs::exists(box() / "errors/sub/off.exr.error.png"));

  EXPECT_THAT(shell("goldlight diff a/same.exr b/sub/off.exr -o e.exr").out,
              HasSubstr("worst pixel (0, 0), channel R: reference 0.5, test 0.75"));
  EXPECT_THAT(readImage(box() / "e.exr").image.find("G")->values, testing::Each(0.25));
  EXPECT_EQ(shell("goldlight diff a/same.exr e.exr -o e.exr").status, 2);
  EXPECT_EQ(shell("mkdir c; goldlight diff c c").status, 1);
}

constexpr const char* kAwkwardName = R"(</script><b>&"it's" é 100%, a:b)";

TEST_F(CommandTest, ShardsMergeIntoJunitAnnotationsAndAReport) {
  const auto suiteWith = [](double ambient) {
    return json{{"cases",
                 {{{"scene", "ball.yaml"}},
                  {{"name", kAwkwardName}, {"scene", "ball.yaml"}, {"set", {{"ambient", ambient}}}}}}}
        .dump();
  };
  approve(suiteWith(0));
  box().write("suite.yaml", suiteWith(0.5));
  EXPECT_EQ(shell("goldlight check suite.yaml --shard 1/2 --json goldlight-out/1.json").status, 0);
  EXPECT_THAT(
      shell("GITHUB_ACTIONS=true goldlight check suite.yaml --shard 2/2 --json goldlight-out/2.json").out,
      HasSubstr("\n::error file=ball.yaml,title=goldlight%3A </script><b>&\"it's\" é 100%25%2C a%3Ab::FAIL"));
  const json merged = jsonOf(
      "mv goldlight-out moved; goldlight merge moved/*.json --json - --junit j.xml --report report", 1);
  EXPECT_EQ(merged["cases"][1]["name"], kAwkwardName);
  EXPECT_TRUE(
      fs::exists(box() / "report/views" / merged["cases"][1]["views"][0]["files"][0].get<std::string>()));
  EXPECT_EQ(box()
                .run({"xmllint", "--xpath",
                      "string(//testsuite[@tests=2][@failures=1]/testcase[failure]/@name)", "j.xml"})
                .out,
            std::string(kAwkwardName) + "\n");

  // The command that the failure offers approves that case.
  EXPECT_EQ(
      shell(merged["cases"][1]["commands"][0].get<std::string>() + " && goldlight check suite.yaml").status,
      0);
  EXPECT_EQ(shell(merged["cases"][1]["probe"].get<std::string>() + " 1 1").status, 0);
}

TEST_F(CommandTest, ARefusedRunLeavesNoEarlierPassBehind) {
  approve(ballWith(""));
  EXPECT_EQ(shell("goldlight check suite.yaml --json r.json").status, 0);
  box().write("suite.yaml", "cases: [");
  EXPECT_EQ(shell("goldlight check suite.yaml --json r.json").status, 2);
  EXPECT_THAT(jsonOf("goldlight merge r.json --json -", 1)["reason"], HasSubstr("suite.yaml:"));
}

TEST_F(CommandTest, JunitHoldsAnyFileName) {
  box().write("a/\x01\xFF\xEF\xBF\xBF<.png", "");
  EXPECT_EQ(shell("goldlight diff a a --junit j.xml --json j.json --report r").status, 2);
  EXPECT_EQ(box().run({"xmllint", "--noout", "j.xml"}).status, 0);
  EXPECT_EQ(json::parse(contentsOf(box() / "j.json"))["cases"][0]["bad_input"], true);
}

// Draws with goldlight itself, after checking what it is given.
constexpr const char* kStandInRenderer = R"sh(
test -s "$1" && test -s "$2" && test -d "$3" && test -z "$(ls -A "$3")" || exit 9
echo "$4" >>names
goldlight render ball.yaml --size 160x120 --set "lights.sun.intensity=$5" -o "$3/hdr.exr"
echo 'images: {radiance: hdr.exr}' >"$3/capture.yaml"
)sh";

TEST_F(CommandTest, CheckValidatesAnOutsideRenderer) {
  box().write("my engine.sh", kStandInRenderer);
  box().write("suite.yaml", "cases: [{scene: ball.yaml, size: [160, 120], name: 'a b; $(x) {out}'}]");
  const std::string command =
      R"(goldlight check suite.yaml --json - --renderer 'sh "my engine.sh" {gltf} {json} {out} {name} )";
  EXPECT_EQ(jsonOf(command + "3'", 1)["cases"][0]["stage"], "radiance");
  EXPECT_TRUE(fs::exists(box() / "goldlight-out/a b; $(x) {out}.run/out/hdr.exr"));
  EXPECT_EQ(jsonOf(command + "2'", 0)["cases"][0]["stage"], nullptr);
  EXPECT_EQ(contentsOf(box() / "names"), "a b; $(x) {out}\na b; $(x) {out}\n");
}

TEST_F(CommandTest, ARendererThatFailsFailsItsCase) {
  box().write("suite.yaml", ballWith(""));
  const std::vector<std::tuple<std::string, int, std::string>> rows{
      {R"(sh -c "echo no GPU >&2; exit 3")", 1, "exited with status 3\n      | no GPU"},
      {R"(sh -c "kill -SEGV $$")", 1, "crashed with signal 11"},
      {R"(sh -c "sleep 60 & echo $! >pid; wait"' --timeout '0.5)", 1, "timed out after 0.5 s"},
      {"true", 1, "left no goldlight-out/ball.run/out/capture.yaml"},
      {"touch {out}/capture.yaml", 2, "capture.yaml"},
      {"./absent", 2, "cannot start ./absent"}};
  for (const auto& [renderer, status, says] : rows) {
    const Outcome outcome = shell("goldlight check suite.yaml --renderer '" + renderer + "'");
    EXPECT_EQ(outcome.status, status) << renderer;
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr(says));
  }
  // The renderer's own child is gone too, or waits to be reaped.
  EXPECT_THAT(shell("cut -d' ' -f3 /proc/$(cat pid)/stat").out, testing::AnyOf("", "Z\n"));
}

TEST_F(CommandTest, KillingApproveLeavesEachGoldenOldOrNew) {
  const auto suiteWith = [](const char* goldens, double ambient) {
    return fmt::format(
        "{{goldens: {}, cases: [{{scene: ball.yaml, size: [96, 72], set: {{frames: 40, ambient: {}}}}}]}}",
        goldens, ambient);
  };
  box().write("old.yaml", suiteWith("old", 0));
  box().write("new.yaml", suiteWith("new", 0.5));
  ASSERT_EQ(shell("goldlight approve old.yaml && goldlight approve new.yaml").status, 0);
  fs::copy(box() / "old", box() / "images");
  box().write("suite.yaml", suiteWith("images", 0.5));
  // Once with every write cut short, and once killed after its first line.
  EXPECT_EQ(
      shell("(ulimit -f 4; exec goldlight approve suite.yaml) 2>&1 | cat >/dev/null; exit ${PIPESTATUS[0]}")
          .status,
      2);
  EXPECT_EQ(shell("exec goldlight approve suite.yaml > >(read -r; kill -9 $$)").status, 128 + 9);
  int renewed = 0;
  for (const auto& old : fs::directory_iterator(box() / "old")) {
    const std::string now = contentsOf(box() / "images" / old.path().filename());
    const bool isNew = now == contentsOf(box() / "new" / old.path().filename());
    EXPECT_TRUE(isNew || now == contentsOf(old)) << old;
    renewed += isNew ? 1 : 0;
  }
  EXPECT_GT(renewed, 0);
  EXPECT_EQ(shell("goldlight approve suite.yaml && goldlight check suite.yaml").status, 0);
}

}  // namespace
}  // namespace goldlight::test
