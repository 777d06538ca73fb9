#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "core/io/image_file.h"
#include "core/io/image_library.h"

namespace goldlight {
namespace {

// Encodes to memory, since OpenImageIO reports success on a full disk. `write` returns false on failure.
template <class Write>
std::string encodeInMemory(const char* format, OIIO::ImageSpec spec,
                           const std::map<std::string, std::string>& metadata, const Write& write) {
  configureImageLibrary();
  for (const auto& [key, value] : metadata) spec.attribute(key, value);
  std::vector<unsigned char> bytes;
  OIIO::Filesystem::IOVecOutput proxy(bytes);
  const std::unique_ptr<OIIO::ImageOutput> output = OIIO::ImageOutput::create(format);
  if (!output || !output->set_ioproxy(&proxy) || !output->open(format, spec) || !write(*output) ||
      !output->close())
    throw Error(
        fmt::format("cannot encode the {} file: {}", format, output ? output->geterror() : OIIO::geterror()));
  return {bytes.begin(), bytes.end()};
}

OIIO::TypeDesc exrTypeOf(const Channel& channel, ExrPrecision precision) {
  if (channel.type == ChannelType::kUint) return OIIO::TypeDesc::UINT32;
  const bool half = precision == ExrPrecision::kHalf && channel.type == ChannelType::kFloat;
  return half ? OIIO::TypeDesc::HALF : OIIO::TypeDesc::FLOAT;
}

void requireHalfRange(const Channel& channel, int width) {
  constexpr float kRoundsToInfinity = 65520;
  const auto found = std::find_if(channel.values.begin(), channel.values.end(), [](float v) {
    return std::abs(v) >= kRoundsToInfinity && std::isfinite(v);
  });
  if (found == channel.values.end()) return;
  const auto pixel = found - channel.values.begin();
  throw Error(
      fmt::format("--half would turn {} in channel {} at ({}, {}) into infinity: half holds at most 65504",
                  *found, channel.name, pixel % width, pixel / width));
}

template <size_t kBytes>
void scatterSamples(const void* from, size_t count, std::byte* to, size_t stride) {
  for (size_t i = 0; i < count; ++i)
    std::memcpy(to + i * stride, static_cast<const std::byte*>(from) + i * kBytes, kBytes);
}

// One row in the file's own layout.
void packExrRow(const Image& image, const OIIO::ImageSpec& spec, size_t y, std::byte* to) {
  const size_t width = image.width, stride = spec.pixel_bytes(true);
  std::vector<uint16_t> halves(width);
  for (size_t c = 0; c < image.channels.size(); ++c) {
    const float* from = &image.channels[c].values[y * width];
    if (spec.channelformats[c] == OIIO::TypeDesc::HALF) {
      OIIO::convert_pixel_values(OIIO::TypeFloat, from, OIIO::TypeHalf, halves.data(), image.width);
      scatterSamples<2>(halves.data(), width, to, stride);
    } else {
      scatterSamples<4>(from, width, to, stride);
    }
    to += spec.channelformats[c].size();
  }
}

bool writeExrRows(OIIO::ImageOutput& output, const Image& image, const OIIO::ImageSpec& spec) {
  // Whole compressed blocks, and enough of them for each thread.
  const int strip = std::min(128 * threadCount(), image.height);
  const size_t rowBytes = spec.scanline_bytes(true);
  Buffer<std::byte> rows(rowBytes * strip);
  for (int top = 0; top < image.height; top += strip) {
    const int count = std::min(strip, image.height - top);
    parallelFor(count, [&](size_t y) { packExrRow(image, spec, top + y, &rows[y * rowBytes]); });
    if (!output.write_scanlines(top, top + count, 0, OIIO::TypeUnknown, rows.data())) return false;
  }
  return true;
}

template <class T>
std::string encodeSamplesAsPng(OIIO::ImageSpec spec, const T* samples,
                               const std::map<std::string, std::string>& metadata) {
  // Many times as fast as the defaults, and little larger.
  constexpr int kSubFilter = 0x10;
  spec.attribute("compression", "rle");
  spec.attribute("png:compressionLevel", 1);
  spec.attribute("png:filter", kSubFilter);
  spec.attribute("oiio:UnassociatedAlpha", 1);
  spec.set_format(sizeof(T) == 1 ? OIIO::TypeDesc::UINT8 : OIIO::TypeDesc::UINT16);
  return encodeInMemory("png", spec, metadata, [&](OIIO::ImageOutput& output) {
    return output.write_image(OIIO::BaseTypeFromC<T>::value, samples);
  });
}

}  // namespace

std::string encodeExr(const Image& image, ExrPrecision precision) {
  OIIO::ImageSpec spec(image.width, image.height, static_cast<int>(image.channels.size()), OIIO::TypeFloat);
  spec.channelnames.clear();
  spec.alpha_channel = -1;
  for (const Channel& channel : image.channels) {
    spec.channelnames.push_back(channel.name);
    spec.channelformats.push_back(exrTypeOf(channel, precision));
    if (spec.channelformats.back() == OIIO::TypeDesc::HALF) requireHalfRange(channel, image.width);
  }
  spec.attribute("compression", precision == ExrPrecision::kHalf ? "piz" : "zip:1");
  spec.attribute("DateTime", "");
  return encodeInMemory("exr", spec, image.metadata,
                        [&](OIIO::ImageOutput& output) { return writeExrRows(output, image, spec); });
}

std::string encodePng(const Picture& picture, const std::map<std::string, std::string>& metadata) {
  return encodeSamplesAsPng({picture.width, picture.height, 3}, picture.rgb.data(), metadata);
}

std::string encodePng(const Texels& texels) {
  const OIIO::ImageSpec spec(texels.width, texels.height, texels.channels);
  return std::visit([&](const auto& values) { return encodeSamplesAsPng(spec, values.data(), {}); },
                    texels.values);
}

}  // namespace goldlight
