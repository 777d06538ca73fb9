#include "golden/suite/golden_file.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/scene/scene_hash.h"
#include "core/version.h"

namespace goldlight {
namespace {

constexpr const char* kFormatKey = "goldlight.golden";
constexpr const char* kVersionKey = "goldlight.version";
constexpr const char* kSceneKey = "goldlight.scene";
constexpr const char* kGoldenFormat = "1";

std::string recorded(const StoredImage& golden, const char* key) {
  const auto found = golden.image.metadata.find(key);
  return found == golden.image.metadata.end() ? "" : found->second;
}

bool hasJpegTexture(const Material& material) {
  return std::any_of(kMaterialMaps.begin(), kMaterialMaps.end(), [&](auto map) {
    return material.*map && (material.*map).texture->bytes.starts_with("\xFF\xD8");
  });
}

}  // namespace

RenderedCase::RenderedCase(const SuiteCase& suiteCase, LoadedScene& loaded)
    : case_(suiteCase), scene_(loaded.scene()) {
  const SuiteEntry& entry = *suiteCase.entry;
  Frame frame = loaded.renderer().render(
      {.frame = suiteCase.frame, .picture = entry.extensions.back() == ".png", .layers = entry.layers});
  radiance_.types.assign(frame.image.channels.size(), SampleType::kFloat);
  radiance_.image = std::move(frame.image);
  picture_ = std::move(frame.picture);
  warnings_ = std::move(frame.warnings);
}

CaseResult RenderedCase::compareWith(const StoredImage& golden, const std::string& extension,
                                     ViewsWanted views) const {
  CompareOptions options{.tolerance = case_.entry->tolerance, .views = views};
  if (extension == ".png") {
    options.tolerance.layers.clear();
    return compareImages(golden, storedImageOf(picture_), options);
  }
  CaseResult result = compareImages(golden, radiance_, options);
  for (View& view : result.views)
    if (view.name == "radiance") view.exposure = scene_.resolve.exposure;
  const auto requireChannels = [&](const Image& all, const Image& other, const char* problem) {
    std::vector<std::string_view> lacking;
    for (const Channel& channel : all.channels)
      if (other.find(channel.name) == nullptr) lacking.push_back(channel.name);
    if (!lacking.empty())
      result.fail(fmt::format("the golden's channels are not the case's: it {} {}", problem,
                              fmt::join(lacking, ", ")));
  };
  requireChannels(radiance_.image, golden.image, "lacks");
  requireChannels(golden.image, radiance_.image, "also has");
  return result;
}

std::string RenderedCase::encode(const std::string& extension) {
  auto& record = radiance_.image.metadata;
  if (!record.contains(kSceneKey)) {
    record[kFormatKey] = kGoldenFormat;
    record[kVersionKey] = version();
    record[kSceneKey] = sceneHash(scene_, case_.frame);
  }
  return extension == ".exr" ? encodeExr(radiance_.image) : encodePng(picture_, record);
}

View RenderedCase::view() const {
  View view = viewOfOneImage(radiance_);
  view.exposure = scene_.resolve.exposure;
  return view;
}

bool RenderedCase::isOneColor(const std::string& extension) const {
  if (extension == ".png")
    return std::equal(picture_.rgb.begin() + 3, picture_.rgb.end(), picture_.rgb.begin());
  return std::all_of(
      radiance_.image.channels.begin(), radiance_.image.channels.begin() + 3, [](const Channel& channel) {
        return std::equal(channel.values.begin() + 1, channel.values.end(), channel.values.begin());
      });
}

std::string RenderedCase::whereNotFinite() const {
  const Image& image = radiance_.image;
  for (const Channel& channel : image.channels) {
    if (channel.type == ChannelType::kUint) continue;
    const auto found =
        std::find_if(channel.values.begin(), channel.values.end(), [](float v) { return !std::isfinite(v); });
    const auto pixel = found - channel.values.begin();
    if (found != channel.values.end())
      return fmt::format("channel {} is {} at ({}, {})", channel.name, *found, pixel % image.width,
                         pixel / image.width);
  }
  return "";
}

std::string RenderedCase::whatChanged(const StoredImage& golden) const {
  const std::string oldScene = recorded(golden, kSceneKey), oldVersion = recorded(golden, kVersionKey);
  if (oldScene.empty()) return "the golden has no record of what made it, so `approve` did not write it";
  const bool sameScene = oldScene == sceneHash(scene_, case_.frame);
  if (oldVersion == version())
    return sameScene ? "the scene and the version are as when the golden was made, so the renderer's build "
                       "or the golden itself changed"
                     : "the scene changed since the golden was made";
  return fmt::format("the renderer changed from version {} to {}{}", oldVersion, version(),
                     sameScene ? "; the scene is the same" : ", and the scene changed too");
}

std::string RenderedCase::whatVariesByMachine() const {
  std::vector<std::string_view> causes;
  if (std::any_of(scene_.lights.begin(), scene_.lights.end(), [](const Light& light) {
        return light.shadow && light.shadow->method == ShadowMethod::kTraced;
      }))
    causes.emplace_back("traced shadows, whose bits vary with the processor");
  if (std::any_of(scene_.materials.begin(), scene_.materials.end(), hasJpegTexture))
    causes.emplace_back("JPEG textures, whose bits vary with the decoder");
  return fmt::format("{}", fmt::join(causes, ", and "));
}

void checkGoldenFormat(const StoredImage& golden, const std::filesystem::path& file) {
  const std::string format = recorded(golden, kFormatKey);
  if (!format.empty() && format != kGoldenFormat)
    throw Error(
        fmt::format("{}: this golden has format version {}, from goldlight {}; this release reads version {}",
                    file.string(), format, recorded(golden, kVersionKey), kGoldenFormat));
}

}  // namespace goldlight
