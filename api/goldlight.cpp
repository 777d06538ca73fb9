#include "goldlight/goldlight.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <mutex>
#include <set>

#include "core/io/files.h"
#include "core/io/scene_file.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/version.h"
#include "golden/compare/compare.h"
#include "golden/suite/results/json.h"
#include "golden/suite/results/text.h"
#include "golden/validate/capture_files.h"
#include "golden/validate/export.h"
#include "golden/validate/validate.h"
#include "lighting/frame.h"

namespace goldlight::api {
namespace {

Image interleaved(const goldlight::Image& planes, bool linear) {
  const size_t count = planes.channels.size();
  Image image{planes.width, planes.height, {}, std::vector<float>(planes.pixelCount() * count), linear};
  for (size_t c = 0; c < count; ++c) {
    const Channel& channel = planes.channels[c];
    image.channels.push_back(channel.name);
    for (size_t i = 0; i < channel.values.size(); ++i)
      image.values[i * count + c] = channel.type == ChannelType::kUint
                                        ? static_cast<float>(std::bit_cast<uint32_t>(channel.values[i]))
                                        : channel.values[i];
  }
  return image;
}

void checkShape(const Image& image) {
  const size_t count = image.channels.size();
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > kMaxImageSide)
    throw Error(fmt::format("an image is {} x {}; each side must be from 1 to {}", image.width, image.height,
                            kMaxImageSide));
  if (count == 0 || std::set(image.channels.begin(), image.channels.end()).size() != count)
    throw Error("an image needs channels, each with a name of its own");
  if (const size_t needed = count * image.width * image.height; image.values.size() != needed)
    throw Error(fmt::format("an image of {} x {} with {} channels needs {} values, and has {}", image.width,
                            image.height, count, needed, image.values.size()));
}

StoredImage planesOf(const Image& image) {
  checkShape(image);
  const size_t count = image.channels.size();
  StoredImage stored{{image.width, image.height},
                     std::vector(count, image.linear ? SampleType::kFloat : SampleType::kUint8)};
  for (size_t c = 0; c < count; ++c) {
    float* plane = stored.image.add(image.channels[c]);
    for (size_t i = 0; i < stored.image.pixelCount(); ++i) plane[i] = image.values[i * count + c];
  }
  return stored;
}

std::string pngOf(const Image& picture) {
  checkShape(picture);
  Buffer<uint8_t> bytes(picture.values.size());
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<uint8_t>(std::lround(std::clamp(picture.values[i], 0.0F, 1.0F) * 255));
  return encodePng(
      Texels{picture.width, picture.height, static_cast<int>(picture.channels.size()), std::move(bytes)});
}

Result resultOf(const CaseResult& judged) {
  Result result{judged.passed, describeCase(judged), resultJson({{judged}}, ".")};
  if (judged.comparison) result.badPixels = judged.comparison->pixelsOver;
  if (!judged.validation) return result;
  result.badPixels = judged.validation->pixelsOutside;
  result.stage = judged.validation->stage.value_or("");
  for (const NamedFault& fault : judged.validation->faults) result.faults.push_back(fault.id);
  return result;
}

}  // namespace

float Image::at(int x, int y, const std::string& channel) const {
  const auto found = std::find(channels.begin(), channels.end(), channel);
  if (found == channels.end() || x < 0 || y < 0 || x >= width || y >= height)
    throw Error(fmt::format("the image has no channel {} at ({}, {})", channel, x, y));
  return values.at((static_cast<size_t>(y) * width + x) * channels.size() + (found - channels.begin()));
}

struct Scene::State {
  goldlight::Scene scene;
  std::mutex rendering;
  std::optional<Renderer> renderer;
};

Scene::Scene(const std::filesystem::path& file, const std::vector<std::string>& sets)
    : state_(std::make_shared<State>()) {
  state_->scene = readScene(file, {.sets = sets});
}

int Scene::width() const { return state_->scene.size.x; }
int Scene::height() const { return state_->scene.size.y; }
int Scene::frames() const { return state_->scene.frames; }

Frame Scene::render(int frame, const std::vector<std::string>& layers) const {
  const FrameRequest request{.frame = frame, .layers = layers};
  requireMemory(state_->scene.name, estimateMemory(state_->scene, request));
  const std::lock_guard lock(state_->rendering);
  if (!state_->renderer) state_->renderer.emplace(state_->scene);
  const goldlight::Frame drawn = state_->renderer->render(request);
  Frame result{interleaved(drawn.image, true), interleaved(storedImageOf(drawn.picture).image, false),
               state_->scene.warnings};
  result.warnings.insert(result.warnings.end(), drawn.warnings.begin(), drawn.warnings.end());
  return result;
}

void Scene::exportTo(const std::filesystem::path& glb, int frame) const {
  exportScene(state_->scene, frame, glb);
}

Result Scene::validate(const std::vector<Image>& images, const std::string& settings) const {
  requireMemory(state_->scene.name, estimateValidationMemory(state_->scene));
  std::vector<CaptureFile> files;
  for (const Image& image : images) {
    files.push_back({fmt::format("image {}", files.size()), planesOf(image)});
    if (image.width != width() || image.height != height())
      throw Error(fmt::format("{} is {} x {}, but the scene is {} x {}", files.back().name, image.width,
                              image.height, width(), height()));
  }
  return resultOf(
      validateCapture(state_->scene, captureOfImages(files, parseYaml(settings, "settings"), state_->scene))
          .result);
}

Result compare(const Image& reference, const Image& test, const std::string& tolerance) {
  CaseResult result =
      compareImages(planesOf(reference), planesOf(test), {readTolerance(parseYaml(tolerance, "tolerance"))});
  result.name = "image";
  return resultOf(result);
}

Image readImage(const std::filesystem::path& file) {
  const StoredImage stored = goldlight::readImage(file);
  return interleaved(stored.image, stored.isFloat());
}

void writeImage(const std::filesystem::path& file, const Image& image) {
  if (extensionOf(file) == ".exr") return writeFile(file, encodeExr(planesOf(image).image));
  if (extensionOf(file) != ".png" || image.linear || image.channels.size() > 4)
    throw Error(fmt::format("{}: expected a name that ends in .exr or, for a picture, .png", file.string()));
  writeFile(file, pngOf(image));
}

void setThreadCount(int threads) { goldlight::setThreadCount(threads); }

std::string version() { return std::string(goldlight::version()); }

}  // namespace goldlight::api
