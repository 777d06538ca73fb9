#include "core/io/image_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/io/files.h"
#include "core/io/image_input.h"
#include "core/io/sample_rows.h"

namespace goldlight {
namespace {

using OIIO::ImageSpec;
using OIIO::TypeDesc;

SampleType sampleTypeOf(const TypeDesc& format, bool isExr) {
  if (format == TypeDesc::HALF) return SampleType::kHalf;
  if (format.is_floating_point()) return SampleType::kFloat;
  if (isExr) return SampleType::kUint32;
  return format == TypeDesc::UINT8 ? SampleType::kUint8 : SampleType::kUint16;
}

// A file's samples, and where they lie in the image.
struct DataWindow {
  const void* samples = nullptr;
  SampleType type = SampleType::kUint8;
  int width = 0;
  int height = 0;
  int64_t left = 0;
  int64_t top = 0;
};

// Fills `count` channels of the image, from `first` on.
void spreadSamples(const DataWindow& window, Image& image, size_t first, int count) {
  const int64_t left = std::max<int64_t>(window.left, 0), top = std::max<int64_t>(window.top, 0);
  const int64_t right = std::min<int64_t>(window.left + window.width, image.width);
  const int64_t bottom = std::min<int64_t>(window.top + window.height, image.height);
  if (left > 0 || top > 0 || right < image.width || bottom < image.height)
    for (int c = 0; c < count; ++c)
      std::fill_n(image.channels[first + c].values.data(), image.pixelCount(), 0);
  for (int64_t y = top; y < bottom && left < right; ++y) {
    const size_t start = ((y - window.top) * window.width + left - window.left) * count;
    for (int c = 0; c < count; ++c)
      unpackSamples({window.samples, window.type, start + c, count}, static_cast<int>(right - left),
                    &image.channels[first + c].values[y * image.width + left]);
  }
}

std::string channelNameOf(const ImageInput& input, int channel, const Image& image) {
  const ImageSpec& spec = input.spec();
  // Some readers call a grey channel R, or a second one G.
  const bool isGrey = !input.isExr() && spec.nchannels <= (spec.format.is_floating_point() ? 1 : 2);
  std::string name = isGrey ? std::string(1, "YA"[channel]) : std::string(spec.channel_name(channel));
  if (input.part() == 0 || (input.isExr() && image.find(name) == nullptr)) return name;
  if (!input.isExr()) return fmt::format("page{}.{}", input.part(), name);
  return fmt::format("{}.{}", std::string(spec.get_string_attribute("name")), name);
}

void readPart(ImageInput& input, StoredImage& stored) {
  const ImageSpec spec = input.spec();
  Image& image = stored.image;
  const size_t first = image.channels.size();
  for (int c = 0; c < spec.nchannels; ++c) {
    stored.types.push_back(sampleTypeOf(spec.channelformat(c), input.isExr()));
    image.add(channelNameOf(input, c, image),
              stored.types.back() == SampleType::kUint32 ? ChannelType::kUint : ChannelType::kFloat);
  }
  const auto spread = [&](const auto& samples, SampleType type, int channel, int count) {
    const int64_t left = input.isExr() ? int64_t{spec.x} - spec.full_x : 0,
                  top = input.isExr() ? int64_t{spec.y} - spec.full_y : 0;
    spreadSamples({samples.data(), type, spec.width, spec.height, left, top}, image, first + channel, count);
  };
  const int all = spec.nchannels;
  if (spec.format == TypeDesc::UINT8) return spread(input.read<uint8_t>(0, all), SampleType::kUint8, 0, all);
  if (spec.format.basetype == TypeDesc::UINT16 || spec.format.basetype == TypeDesc::HALF)
    return spread(input.read<uint16_t>(0, all, spec.format), stored.types.back(), 0, all);
  spread(input.read<float>(0, all), SampleType::kFloat, 0, all);
  for (int c = 0; c < all; ++c)
    if (stored.types[first + c] == SampleType::kUint32)
      spread(input.read<uint32_t>(c, 1), SampleType::kUint32, c, 1);
}

Texels decodeTexture(const Texture& texture) {
  ImageInput input(texture.name, texture.bytes);
  const ImageSpec spec = input.spec();
  Texels texels{spec.width, spec.height, std::min(spec.nchannels, 4)};
  if (spec.format == TypeDesc::UINT8) {
    texels.values = input.read<uint8_t>(0, texels.channels);
  } else if (!spec.format.is_floating_point()) {
    texels.values = input.read<uint16_t>(0, texels.channels);
  } else {
    Buffer<float> values = input.read<float>(0, texels.channels);
    const auto bad = std::find_if(values.begin(), values.end(), [](float v) { return !std::isfinite(v); });
    const auto texel = (bad - values.begin()) / texels.channels;
    if (bad != values.end())
      throw Error(fmt::format("{}: the texel at ({}, {}) is not finite", texture.name, texel % spec.width,
                              texel / spec.width));
    texels.values = std::move(values);
  }
  return texels;
}

}  // namespace

StoredImage readImage(const std::filesystem::path& file) {
  ImageInput input(file);
  const ImageSpec& spec = input.spec();
  StoredImage stored{input.isExr() ? Image{spec.full_width, spec.full_height}
                                   : Image{spec.width, spec.height}};
  for (const OIIO::ParamValue& attribute : spec.extra_attribs)
    if (attribute.type() == OIIO::TypeString)
      stored.image.metadata[attribute.name().string()] = attribute.get_ustring().string();
  do {
    readPart(input, stored);
  } while (input.nextPart());
  return stored;
}

size_t estimateImageMemory(const std::filesystem::path& file) {
  ImageInput input(file);
  size_t bytes = 0;
  do {
    const ImageSpec& spec = input.spec();
    bytes += spec.image_bytes() + sizeof(float) * spec.full_width * spec.full_height * spec.nchannels;
  } while (input.nextPart());
  return bytes;
}

bool isImageName(const std::filesystem::path& file) {
  constexpr std::array kExtensions{".avif", ".bmp",  ".cin",  ".dds",  ".dpx", ".exr",  ".fits", ".gif",
                                   ".hdr",  ".heic", ".heif", ".ico",  ".iff", ".j2k",  ".jp2",  ".jpeg",
                                   ".jpg",  ".jxl",  ".ktx",  ".ktx2", ".qoi", ".pbm",  ".pfm",  ".pgm",
                                   ".pic",  ".png",  ".pnm",  ".ppm",  ".psd", ".rgbe", ".rla",  ".sgi",
                                   ".tga",  ".tif",  ".tiff", ".tx",   ".webp"};
  return std::find(kExtensions.begin(), kExtensions.end(), extensionOf(file)) != kExtensions.end();
}

StoredImage storedImageOf(const Picture& picture) {
  StoredImage stored{{picture.width, picture.height}, std::vector(3, SampleType::kUint8)};
  for (const char* name : {"R", "G", "B"}) stored.image.add(name);
  spreadSamples({picture.rgb.data(), SampleType::kUint8, picture.width, picture.height}, stored.image, 0, 3);
  return stored;
}

std::shared_ptr<const Texture> makeTexture(std::string name, std::string bytes) {
  auto texture = std::make_shared<Texture>();
  texture->name = std::move(name);
  texture->bytes = std::move(bytes);
  const ImageInput input(texture->name, texture->bytes);
  texture->width = input.spec().width;
  texture->height = input.spec().height;
  texture->decode = decodeTexture;
  return texture;
}

}  // namespace goldlight
