#include "golden/validate/capture_files.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/io/files.h"
#include "core/io/raw_image.h"
#include "core/io/scene/settings.h"
#include "core/io/text.h"

namespace goldlight {
namespace {

// Half a step.
Rounding roundingOf(SampleType type) {
  if (type == SampleType::kUint8) return {0.5F / UINT8_MAX, 0};
  if (type == SampleType::kUint16) return {0.5F / UINT16_MAX, 0};
  return type == SampleType::kHalf ? Rounding{0x1p-25F, 0x1p-11F} : Rounding{0, 0x1p-24F};
}

void requireCaptureSize(const std::string& name, ivec2 found, ivec2 size) {
  if (found != size)
    throw Error(fmt::format(
        "{}: the image is {} x {}, but the scene's size is {} x {}\n  hint: --size {}x{} sets the scene's",
        name, found.x, found.y, size.x, size.y, found.x, found.y));
}

RawLayout readRawLayout(const Field& entry, ivec2 sceneSize) {
  constexpr auto kFormats = names("r8", "rg8", "rgb8", "rgba8", "r16", "rg16", "rgb16", "rgba16", "r16f",
                                  "rg16f", "rgb16f", "rgba16f", "r32f", "rg32f", "rgb32f", "rgba32f");
  constexpr std::array kTypes{SampleType::kUint8, SampleType::kUint16, SampleType::kHalf, SampleType::kFloat};
  const size_t format = entry.required("raw").indexIn(kFormats);
  RawLayout layout{sceneSize, static_cast<int>(format % 4 + 1), kTypes.at(format / 4)};
  if (const auto size = entry.find("size")) layout.size = size->imageSize();
  if (const auto rowBytes = entry.find("row_bytes")) layout.rowBytes = rowBytes->integer(1, INT32_MAX);
  return layout;
}

bool isGreyFile(const Image& image) {
  return image.channels.front().name == "Y" && (image.channels.size() == 1 || image.channels[1].name == "A");
}

size_t channelNamed(const Field& field, const CaptureFile& file) {
  const Image& image = file.stored.image;
  if (const auto exact = file.find({field.text()}); !exact.empty()) return exact.front();
  const std::string typed = lowerCase(field.text());
  if (isGreyFile(image) && (typed == "r" || typed == "g" || typed == "b")) return 0;
  Words known;
  for (const Channel& channel : image.channels) {
    if (lowerCase(channel.name) == typed) return known.size();
    known.emplace_back(channel.name);
  }
  throw field.error(fmt::format("{} has no channel \"{}\"", file.name, field.text()),
                    fmt::format("it has {}", fmt::join(known, ", ")));
}

}  // namespace

std::vector<size_t> CaptureFile::find(const std::vector<std::string>& names) const {
  std::vector<size_t> channels;
  for (const std::string& wanted : names) {
    const Channel* channel = stored.image.find(wanted);
    if (channel == nullptr) return {};
    channels.push_back(channel - stored.image.channels.data());
  }
  return channels;
}

CapturedImage CaptureFile::planes(const std::vector<size_t>& channels, bool bottomUp) const {
  const Image& image = stored.image;
  const size_t width = image.width;
  const size_t height = image.height;
  CapturedImage captured{.file = name};
  for (const size_t channel : channels) {
    if (stored.types[channel] == SampleType::kUint32)
      throw Error(fmt::format("{}: the channel {} holds whole numbers, such as ids", name,
                              image.channels[channel].name));
    const Rounding rounding = roundingOf(stored.types[channel]);
    captured.rounding = {std::max(captured.rounding.absolute, rounding.absolute),
                         std::max(captured.rounding.relative, rounding.relative)};
    Buffer<float>& plane = captured.planes.emplace_back(image.pixelCount());
    for (size_t y = 0; y < height; ++y)
      std::copy_n(&image.channels[channel].values[(bottomUp ? height - 1 - y : y) * width], width,
                  &plane[y * width]);
  }
  return captured;
}

CaptureFile readCaptureFile(const std::filesystem::path& file, ivec2 size) {
  constexpr auto kLossy = names(".jpg", ".jpeg", ".hdr", ".rgbe", ".gif", ".heic", ".avif");
  if (std::ranges::find(kLossy, extensionOf(file)) != kLossy.end())
    throw Error(
        fmt::format("{}: this format loses more than a verdict can allow for\n  hint: save a PNG, an EXR or "
                    "the raw bytes",
                    file.string()));
  CaptureFile opened{file.string(), readImage(file)};
  requireCaptureSize(opened.name, {opened.stored.image.width, opened.stored.image.height}, size);
  return opened;
}

const CaptureFile& CaptureFiles::open(const Field& entry) {
  const Field name = entry.isMap() ? entry.required("file") : entry;
  const std::filesystem::path file = name.path();
  std::optional<RawLayout> raw;
  if (entry.isMap() && entry.find("raw")) raw = readRawLayout(entry, size_);
  if (entry.isMap() && !raw)
    refuseKeys(entry, {"size", "row_bytes"}, "this describes a raw file",
               "add its format, as in raw: rgba16f");
  if (!raw && (extensionOf(file) == ".bin" || extensionOf(file) == ".raw"))
    throw name.error("a raw file needs its format",
                     "write {file: FILE, raw: rgba16f, size: [WIDTH, HEIGHT]}");

  const std::string key = raw ? entry.place() : file.string();
  if (const auto known = files_.find(key); known != files_.end()) return known->second;
  return files_[key] = name.blame([&] {
    if (!raw) return readCaptureFile(file, size_);
    requireCaptureSize(file.string(), raw->size, size_);
    return CaptureFile{file.string(), readRawImage(file, *raw)};
  });
}

std::vector<size_t> chooseChannels(const Field& entry, const CaptureFile& file,
                                   const std::vector<std::string>& layer, size_t count, bool greyServes) {
  std::vector<size_t> channels;
  if (const auto listed = entry.isMap() ? entry.find("channels") : std::nullopt) {
    for (const Field& name : listed->itemsOrOne()) channels.push_back(channelNamed(name, file));
    if (channels.size() != count)
      throw listed->expected(fmt::format("{} channel{}", count, count == 1 ? "" : "s"));
    return channels;
  }
  channels = file.find(layer);
  if (channels.size() == count) return channels;
  channels.assign(count, 0);
  if (greyServes && isGreyFile(file.stored.image)) return channels;
  if (file.stored.types.size() < count)
    throw entry.error(fmt::format("this image needs {} channels, and {} has {}", count, file.name,
                                  file.stored.types.size()));
  std::iota(channels.begin(), channels.end(), 0);
  return channels;
}

}  // namespace goldlight
