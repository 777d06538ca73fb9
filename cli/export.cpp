#include "golden/validate/export.h"

#include <fmt/ranges.h>

#include <span>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "core/error.h"
#include "core/io/files.h"
#include "core/io/glb/encode.h"

namespace goldlight::cli {
namespace {

struct ExportOptions {
  SceneArguments scene;
  std::filesystem::path output;
  std::optional<int> frame;
};

void declareExport(Command& command, ExportOptions& options) {
  command.option("-o,--output", "FILE.glb", "The model; FILE.json is written beside it", into(options.output),
                 Occurs::kOnce);
  declareFrame(command, options.frame);
  declareScene(command, options.scene);
}

// A scene's mesh is often named as its export would be: hall.yaml, hall.glb.
void refuseToReplaceSources(const ExportOptions& options) {
  std::error_code absent;
  for (const auto& file : {options.output, jsonBeside(options.output)})
    if (std::filesystem::equivalent(file, options.scene.file, absent))
      throw Error(fmt::format("{}: this is the scene itself: name another output with -o", file.string()));
  if (std::filesystem::is_regular_file(options.output, absent) &&
      isAnotherProgramsGlb(readFile(options.output)))
    throw Error(
        fmt::format("{}: this model is not an earlier export: remove it, or name another output with -o",
                    options.output.string()));
}

ExitStatus runExport(const ExportOptions& options) {
  refuseToReplaceSources(options);
  const Export result = exportScene(options.scene.read(), options.frame.value_or(0), options.output);
  say(fmt::format("wrote {}", options.output.string()));
  say(fmt::format("wrote {}", result.json.string()));
  constexpr size_t kMostShown = 12;
  const std::vector<std::string>& lost = result.notInGltf;
  if (!lost.empty())
    say(fmt::format("not in the .glb: {}{}",
                    fmt::join(std::span(lost).first(std::min(lost.size(), kMostShown)), "; "),
                    lost.size() > kMostShown ? "; and more, which the JSON lists" : ""));
  return kSuccess;
}

}  // namespace

void addExport(Program& program) {
  program.add({"export", "Write a scene as a .glb and a JSON file, for another renderer",
               "goldlight export scenes/hall.yaml -o out/hall.glb\n"
               "goldlight export moving.yaml --frame 9 --size 640x360 -o out/moving.glb"},
              declareExport, runExport);
}

}  // namespace goldlight::cli
