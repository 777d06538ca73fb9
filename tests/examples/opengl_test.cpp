#include <gmock/gmock.h>

#include "tests/examples/bugs.h"
#include "tests/examples/client.h"
#include "tests/support/opengl_example.h"
#include "tests/support/random_scene.h"
#include "tests/support/rendering.h"

namespace goldlight::test {
namespace {

void expectOpenGlPasses(const std::filesystem::path& scene, const Words& options, const Words& sets = {}) {
  const Sandbox box;
  Words client = openGlExample();
  client.insert(client.end(), options.begin(), options.end());
  const Outcome outcome = drawWith(box, client, scene, sets);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Judgement judgement = judge(box, scene, sets);
  EXPECT_TRUE(judgement.passed) << scene << judgement.text;
}

Judgement judgeBug(const Bug& bug) {
  const Sandbox box;
  std::filesystem::copy(sourceDir() / "examples/opengl/shaders", box / "shaders");
  applyPatches(box / "shaders", bug.patches);
  Words client = openGlExample();
  // The pictures are kept, for a look after a failure and for docs/faults.md.
  const std::filesystem::path pictures = binaryDir() / "bug-pictures";
  std::filesystem::create_directories(pictures);
  client.insert(client.end(), {"--shaders", "shaders", "--png", pictures / (bug.id + ".png")});
  const Outcome outcome = drawWith(box, client, conformanceScene(bug.scene), bug.sets);
  if (outcome.status != 0) throw std::runtime_error(bug.id + ": " + outcome.err);
  if (bug.readBack != nullptr) bug.readBack(box / "capture");
  return judge(box, conformanceScene(bug.scene));
}

TEST(OpenGlExample, PassesTheConformanceSuite) {
  for (const char* options : {"", "--wide --shadows"}) {
    const Outcome outcome = checkWithOpenGl(conformanceScene("suite"), options);
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
  }
}

TEST(OpenGlExample, PassesEveryShippedSceneThatItCanDraw) {
  for (const auto& entry : std::filesystem::directory_iterator(sourceDir() / "scenes"))
    if (entry.path().extension() == ".yaml" &&
        readScene(entry.path()).accumulator == AccumulatorKind::kAdditive)
      expectOpenGlPasses(entry.path(), {}, {"image.size=[480, 270]"});
}

TEST(OpenGlExample, PassesRandomScenes) {
  for (unsigned seed = 1; seed <= 50; ++seed) {
    SCOPED_TRACE(seed);
    const Sandbox box;
    expectOpenGlPasses(box.write("random.yaml", randomScene(seed)),
                       seed % 4 == 0 ? Words{"--wide"} : Words{});
  }
}

TEST(OpenGlExample, RefusesWhatItCannotDrawByName) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {"image.samples=4", "4 samples"}, {"conventions.multiple_scattering=true", "multiple_scattering"}};
  for (const auto& [set, name] : refusals) {
    const Outcome outcome = drawWith(Sandbox(), openGlExample(), conformanceScene("lights"), {set});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(name));
  }
  EXPECT_THAT(drawWith(Sandbox(), openGlExample(), sourceDir() / "scenes/merge-10.yaml").err,
              testing::HasSubstr("skyx"));
}

TEST(OpenGlBugs, KnownOnesAreCaughtAndNamed) {
  const std::vector<Bug> bugs = knownBugs();
  EXPECT_EQ(bugs.size(), 33);
  for (const Bug& bug : bugs) {
    const Judgement judgement = judgeBug(bug);
    EXPECT_NE(judgement.stage, "") << bug.id << judgement.text;
    EXPECT_EQ(judgement.faults.empty() ? "" : judgement.faults.front(), bug.id) << judgement.text;
  }
}

TEST(OpenGlBugs, OthersAreCaughtAndNotMisnamed) {
  for (const Bug& bug : otherBugs()) {
    const Judgement judgement = judgeBug(bug);
    EXPECT_NE(judgement.stage, "") << bug.id << judgement.text;
    EXPECT_THAT(judgement.faults, testing::IsEmpty()) << bug.id;
  }
}

}  // namespace
}  // namespace goldlight::test
