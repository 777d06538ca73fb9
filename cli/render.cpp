#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/options.h"
#include "cli/render_stats.h"
#include "core/error.h"
#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/stopwatch.h"
#include "core/version.h"
#include "lighting/frame.h"

namespace goldlight::cli {
namespace {

struct RenderOptions {
  SceneArguments scene;
  std::vector<std::filesystem::path> outputs;
  std::vector<std::string> layers;
  std::filesystem::path shadowMaps;
  std::filesystem::path json;
  std::optional<int> frame;
  bool allFrames = false;
  bool half = false;
  bool stats = false;
};

void declareRender(Command& command, RenderOptions& options) {
  command.option("-o,--output", "FILE",
                 "An .exr for radiance or a .png for the picture; may be repeated (default: NAME.png)",
                 appendTo(options.outputs), Occurs::kAnyNumber);
  command.option("--layers", "A,B",
                 "More layers for the EXR: depth, position, normal, base_color, emissive, material, id, "
                 "diffuse, specular, shadow, split, overflow, lights, or all",
                 appendCommaList(options.layers), Occurs::kAnyNumber);
  command.flag("--half", "Store the EXR's colours in 16 bits", options.half);
  command.option("--shadow-maps", "DIR", "Write each shadow map as LIGHT.PART.exr", into(options.shadowMaps));
  declareFrame(command, options.frame);
  command.flag("--all-frames", "Render every frame; #### in a file's name becomes its number",
               options.allFrames);
  command.flag("--stats", "Print the time of each pass, and the peak memory", options.stats);
  command.option("--json", "FILE", "Write those figures as JSON; - is standard output", into(options.json));
  declareScene(command, options.scene);
}

bool hasOutput(const std::vector<std::filesystem::path>& outputs, std::string_view extension) {
  return std::any_of(outputs.begin(), outputs.end(),
                     [&](const auto& file) { return extensionOf(file) == extension; });
}

void checkRenderOptions(const RenderOptions& options) {
  if (options.allFrames && options.frame) throw Error("give --frame or --all-frames, not both");
  for (const std::filesystem::path& file : options.outputs) {
    if (extensionOf(file) != ".exr" && extensionOf(file) != ".png")
      throw Error(fmt::format("-o {}: expected a name that ends in .exr or .png", file.string()));
    if (options.allFrames && file.filename().string().find('#') == std::string::npos)
      throw Error(
          fmt::format("-o {}: with --all-frames, the name needs #### for the frame's number, as in {}_####{}",
                      file.string(), file.stem().string(), file.extension().string()));
  }
  if ((options.half || !options.layers.empty()) && !hasOutput(options.outputs, ".exr"))
    throw Error(fmt::format("{} applies to an EXR: add -o NAME.exr", options.half ? "--half" : "--layers"));
}

// Puts the frame's number in place of the last run of # in the file's name.
std::filesystem::path numbered(std::filesystem::path file, int frame) {
  std::string name = file.filename();
  const size_t last = name.rfind('#');
  if (last == std::string::npos) return file;
  const size_t first = name.find_last_not_of('#', last) + 1, digits = last + 1 - first;
  return file.replace_filename(name.replace(first, digits, fmt::format("{:0{}}", frame, digits)));
}

// A light's name is any text, but its maps stay in their folder and apart from each other.
std::string escapedForFileName(const std::string& name) {
  std::string escaped;
  for (const char c : name)
    escaped += c == '/' || c == '%' || c == '\0' ? fmt::format("%{:02X}", c) : std::string(1, c);
  return escaped;
}

FrameRequest requestFor(const RenderOptions& options, int frame) {
  FrameRequest request{.frame = frame,
                       .radiance = hasOutput(options.outputs, ".exr"),
                       .picture = options.outputs.empty() || hasOutput(options.outputs, ".png"),
                       .layers = options.layers};
  if (options.shadowMaps.empty()) return request;
  request.onShadowMap = [&options, frame](const Light& light, const std::string& part, const Image& map) {
    const std::string number = options.allFrames ? fmt::format(".{:04}", frame) : "";
    writeFile(options.shadowMaps / fmt::format("{}.{}{}.exr", escapedForFileName(light.name), part, number),
              encodeExr(map));
  };
  return request;
}

std::vector<std::filesystem::path> outputsFor(const RenderOptions& options, int frame) {
  const bool byFrame = options.allFrames || options.frame;
  std::vector<std::filesystem::path> files = options.outputs;
  for (std::filesystem::path& file : files) file = byFrame ? numbered(file, frame) : file;
  if (!files.empty()) return files;
  return {options.scene.file.stem().string() +
          (options.allFrames ? fmt::format("_{:04}.png", frame) : ".png")};
}

// A model's picture is named as its texture often is: crate.obj, crate.png.
void refuseToReplaceTextures(const Scene& scene, const std::filesystem::path& file) {
  std::error_code absent;
  const uintmax_t size = std::filesystem::file_size(file, absent);
  for (const Material& material : scene.materials) {
    for (const auto map : kMaterialMaps) {
      const Texture* texture = (material.*map).texture.get();
      if (texture != nullptr && texture->bytes.size() == size && texture->bytes == readFile(file))
        throw Error(fmt::format("{}: this is one of the scene's textures: name another output with -o",
                                file.string()));
    }
  }
}

// Encodes before it writes, so that a refused EXR leaves no PNG behind.
void writeFrame(const Frame& frame, const std::vector<std::filesystem::path>& files, ExrPrecision precision) {
  std::vector<std::string> encoded(files.size());
  parallelFor(files.size(), [&](size_t i) {
    encoded[i] =
        extensionOf(files[i]) == ".exr" ? encodeExr(frame.image, precision) : encodePng(frame.picture);
  });
  for (size_t i = 0; i < files.size(); ++i) writeFile(files[i], encoded[i]);
}

struct DrawnFrame {
  Frame frame;
  FrameRecord record;
};

DrawnFrame drawFrame(const RenderOptions& options, const Scene& scene, Renderer& renderer, int number) {
  FrameRecord record{.frame = number, .files = outputsFor(options, number)};
  for (const std::filesystem::path& file : record.files) refuseToReplaceTextures(scene, file);
  const Stopwatch rendering;
  Frame frame = renderer.render(requestFor(options, number));
  record.renderMilliseconds = rendering.milliseconds();
  record.stats = std::move(frame.stats);
  frame.image.metadata["goldlight.version"] = version();
  if (!scene.warnings.empty())
    frame.image.metadata["goldlight.warnings"] = fmt::format("{}", fmt::join(scene.warnings, "\n"));
  return {std::move(frame), std::move(record)};
}

FrameRecord saveFrame(const RenderOptions& options, DrawnFrame drawn) {
  for (const std::string& warning : drawn.frame.warnings) warn(warning);
  const Stopwatch writing;
  writeFrame(drawn.frame, drawn.record.files, options.half ? ExrPrecision::kHalf : ExrPrecision::kFloat);
  drawn.record.writeMilliseconds = writing.milliseconds();
  if (options.stats) sayFrameStats(drawn.record);
  for (const std::filesystem::path& file : drawn.record.files) say(fmt::format("wrote {}", file.string()));
  return std::move(drawn.record);
}

// A PNG is encoded by one thread, so the others draw the next frame meanwhile, unless the frames are timed.
std::vector<FrameRecord> renderFrames(const RenderOptions& options, const Scene& scene, int first,
                                      int count) {
  const bool timed = options.stats || !options.json.empty();
  Renderer renderer(scene);
  std::vector<FrameRecord> records;
  DrawnFrame next = drawFrame(options, scene, renderer, first);
  for (int done = 1; done <= count; ++done) {
    DrawnFrame drawn = std::exchange(next, {});
    const auto save = [&] {
      FrameRecord record = saveFrame(options, std::move(drawn));
      if (timed) records.push_back(std::move(record));
      showProgress(done, count);
    };
    const auto drawNext = [&] { next = drawFrame(options, scene, renderer, first + done); };
    if (done == count) {
      save();
    } else if (timed) {
      save();
      drawNext();
    } else {
      runTogether(drawNext, save);
    }
  }
  return records;
}

ExitStatus runRender(const RenderOptions& options) {
  checkRenderOptions(options);
  reserveOutputIfDash(options.json);
  const Stopwatch loading;
  const Scene scene = options.scene.read();
  const int first = options.frame.value_or(0), count = options.allFrames ? scene.frames : 1;
  requireMemory(options.scene.file.string(), estimateMemory(scene, requestFor(options, first)));
  const double loadMilliseconds = loading.milliseconds();
  if (options.stats) say(fmt::format("load: {:.1f} ms", loadMilliseconds));
  const std::vector<FrameRecord> records = renderFrames(options, scene, first, count);
  if (options.stats) sayPeakMemory();
  if (!options.json.empty()) writeFileOrOutput(options.json, statsJson(scene, loadMilliseconds, records));
  return kSuccess;
}

}  // namespace

void addRender(Program& program) {
  program.add({"render", "Render a scene or a model to EXR and PNG",
               "goldlight render scenes/hall.yaml\n"
               "goldlight render model.glb --size 1920x1080 -o model.png\n"
               "goldlight render scenes/hall.yaml -o hall.exr --layers normal,shadow --set "
               "lights.sun.shadow.splits=3\n"
               "goldlight render moving.yaml --all-frames -o out_####.exr"},
              declareRender, runRender);
}

}  // namespace goldlight::cli
