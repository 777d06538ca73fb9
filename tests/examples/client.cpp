#include "tests/examples/client.h"

#include <nlohmann/json.hpp>

#include "core/io/scene_file.h"
#include "golden/validate/export.h"

namespace goldlight::test {

std::filesystem::path conformanceScene(const std::string& name) {
  return sourceDir() / "scenes/conformance" / (name + ".yaml");
}

Outcome drawWith(const Sandbox& box, std::vector<std::string> client, const std::filesystem::path& scene,
                 const std::vector<std::string>& sets) {
  exportScene(readScene(scene, {.sets = sets}), 0, box / "scene.glb");
  client.insert(client.end(), {"scene.glb", "scene.json", "capture"});
  return box.run(client);
}

Judgement judge(const Sandbox& box, const std::filesystem::path& scene,
                const std::vector<std::string>& sets) {
  std::vector<std::string> words{"validate", scene, "capture/capture.yaml", "--json", "-"};
  for (const std::string& set : sets) words.insert(words.end(), {"--set", set});
  const Outcome outcome = box.goldlight(words);
  if (outcome.status > 1) throw std::runtime_error(outcome.err);

  const nlohmann::json result = nlohmann::json::parse(outcome.out).at("cases").at(0);
  Judgement judgement{.passed = result.at("passed"), .text = outcome.out};
  if (result.at("stage").is_string()) judgement.stage = result["stage"];
  for (const nlohmann::json& fault : result.at("faults")) judgement.faults.push_back(fault.at("id"));
  return judgement;
}

}  // namespace goldlight::test
