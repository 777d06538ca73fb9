#include "cli/render_stats.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "core/math/simd.h"
#include "core/memory.h"
#include "core/parallel.h"

namespace goldlight::cli {
namespace {

void sayTime(std::string_view name, double milliseconds) {
  say(fmt::format("  {:<16}{:9.1f} ms", name, milliseconds));
}

}  // namespace

void sayFrameStats(const FrameRecord& record) {
  const FrameStats& stats = record.stats;
  say(fmt::format("frame {}: {} triangles, {} shadow maps drawn in {} batches", record.frame, stats.triangles,
                  stats.shadowMapsDrawn, stats.shadowBatches));
  for (const PassTime& pass : stats.passes) sayTime(pass.name, pass.milliseconds);
  sayTime("all passes", record.renderMilliseconds);
  sayTime("write", record.writeMilliseconds);
  constexpr size_t kMostLightsShown = 16;
  for (size_t i = 0; i < std::min(stats.shadows.size(), kMostLightsShown); ++i)
    say(fmt::format("  shadow texel of {}: {:.3g} m", stats.shadows[i].light,
                    fmt::join(stats.shadows[i].texels, ", ")));
  if (stats.shadows.size() > kMostLightsShown)
    say(fmt::format("  and {} more shadowed lights, which --json lists",
                    stats.shadows.size() - kMostLightsShown));
}

void sayPeakMemory() {
  say(fmt::format("peak memory: {:.0f} MiB ({} threads, {})", mebibytes(peakMemory()), threadCount(),
                  simdTarget()));
}

std::string statsJson(const Scene& scene, double loadMilliseconds, const std::vector<FrameRecord>& records) {
  using Json = nlohmann::ordered_json;
  Json frames = Json::array();
  for (const FrameRecord& record : records) {
    nlohmann::json passes = nlohmann::json::object(), texels = nlohmann::json::object();
    for (const PassTime& pass : record.stats.passes)
      passes[pass.name] = passes.value(pass.name, 0.0) + pass.milliseconds;
    for (const ShadowStats& shadow : record.stats.shadows) texels[shadow.light] = shadow.texels;
    frames.push_back({{"frame", record.frame},
                      {"files", std::vector<std::string>(record.files.begin(), record.files.end())},
                      {"triangles", record.stats.triangles},
                      {"shadow_maps_drawn", record.stats.shadowMapsDrawn},
                      {"shadow_batches", record.stats.shadowBatches},
                      {"shadow_texels", texels},
                      {"passes_ms", passes},
                      {"render_ms", record.renderMilliseconds},
                      {"write_ms", record.writeMilliseconds}});
  }
  const Json json{{"version", 1},
                  {"scene", scene.name},
                  {"size", {scene.size.x, scene.size.y}},
                  {"threads", threadCount()},
                  {"simd", simdTarget()},
                  {"load_ms", loadMilliseconds},
                  {"peak_memory_bytes", peakMemory()},
                  {"warnings", scene.warnings},
                  {"frames", frames}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace goldlight::cli
