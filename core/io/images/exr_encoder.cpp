#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfStringAttribute.h>
#include <fmt/core.h>
#include <half.h>

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/io/image_file.h"
#include "core/io/images/exr_threads.h"

namespace goldlight {
namespace {

Imf::PixelType exrTypeOf(const Channel& channel, ExrPrecision precision) {
  if (channel.type == ChannelType::kUint) return Imf::UINT;
  return precision == ExrPrecision::kHalf && channel.type == ChannelType::kFloat ? Imf::HALF : Imf::FLOAT;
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

Buffer<uint16_t> halvesOf(const Buffer<float>& values) {
  constexpr size_t kValuesPerTask = 1 << 16;
  Buffer<uint16_t> halves(values.size());
  parallelRanges(values.size(), kValuesPerTask, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) halves[i] = Imath::half(values[i]).bits();
  });
  return halves;
}

}  // namespace

std::string encodeExr(const Image& image, ExrPrecision precision) {
  Imf::Header header(image.width, image.height);
  header.compression() = precision == ExrPrecision::kHalf ? Imf::PIZ_COMPRESSION : Imf::ZIP_COMPRESSION;
  header.zipCompressionLevel() = 1;
  for (const auto& [key, value] : image.metadata) header.insert(key, Imf::StringAttribute(value));
  Imf::FrameBuffer planes;
  std::vector<Buffer<uint16_t>> halves;
  for (const Channel& channel : image.channels) {
    // OpenEXR would cut it short, and two channels could become one.
    if (channel.name.size() > Imf::Name::MAX_LENGTH)
      throw Error(fmt::format("the channel {} has a name of more than {} bytes, which is an EXR's limit",
                              channel.name, int{Imf::Name::MAX_LENGTH}));
    const Imf::PixelType type = exrTypeOf(channel, precision);
    const void* values = channel.values.data();
    if (type == Imf::HALF) {
      requireHalfRange(channel, image.width);
      values = halves.emplace_back(halvesOf(channel.values)).data();
    }
    header.channels().insert(channel.name, Imf::Channel(type));
    planes.insert(channel.name, Imf::Slice::Make(type, values, header.dataWindow()));
  }
  Imf::StdOSStream stream;
  {
    Imf::OutputFile file(stream, header, exrThreads());
    file.setFrameBuffer(planes);
    file.writePixels(image.height);
  }
  return stream.str();
}

}  // namespace goldlight
