#include "lighting/probe.h"

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/probe_report.h"
#include "core/memory.h"
#include "lighting/frame.h"

namespace goldlight::cli {
namespace {

struct ProbeOptions {
  SceneArguments scene;
  ivec2 pixel{0};
  std::optional<int> frame;
  std::filesystem::path json;
};

void declareProbe(Command& command, ProbeOptions& options) {
  declareScene(command, options.scene);
  for (const int axis : {0, 1}) {
    command.argument(axis == 0 ? "X" : "Y",
                     axis == 0 ? "The pixel's column, from 0 at the left" : "Its row, from 0 at the top",
                     [&options, axis](const std::string& word) {
                       options.pixel[axis] = parseInteger(word, 0, INT32_MAX);
                     });
  }
  declareFrame(command, options.frame);
  command.option("--json", "FILE", "Write the same as JSON; - is standard output", into(options.json));
}

ExitStatus runProbe(const ProbeOptions& options) {
  reserveOutputIfDash(options.json);
  const Scene scene = options.scene.read();
  requireMemory(options.scene.file.string(), estimateMemory(scene, {.radiance = false, .picture = false}));
  const Probe probe = probePixel(scene, options.frame.value_or(0), options.pixel);
  say(probeText(probe));
  if (!options.json.empty()) writeFileOrOutput(options.json, probeJson(probe));
  return kSuccess;
}

}  // namespace

void addProbe(Program& program) {
  program.add({"probe", "Explain one pixel: its surface, and what each light and shadow does to it",
               "goldlight probe scenes/hall.yaml 640 400\n"
               "goldlight probe scenes/hall.yaml 160 90 --size 320x180 --json -"},
              declareProbe, runProbe);
}

}  // namespace goldlight::cli
