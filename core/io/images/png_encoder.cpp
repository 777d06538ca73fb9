#include <fmt/core.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "core/error.h"
#include "core/io/image_file.h"

namespace goldlight {
namespace {

struct PngWriteState {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr,
      [](png_structp, const char* reason) { throw Error(fmt::format("cannot encode the PNG: {}", reason)); },
      [](png_structp, const char* /*warning*/) {});
  png_infop info = png_create_info_struct(png);

  ~PngWriteState() { png_destroy_write_struct(&png, &info); }
};

void appendPngBytes(png_structp png, png_bytep bytes, size_t count) {
  static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
}

template <class Sample>
std::string encodeSamplesAsPng(const Buffer<Sample>& samples, int width, int channels,
                               const std::map<std::string, std::string>& metadata) {
  constexpr std::array kColorTypes{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GA, PNG_COLOR_TYPE_RGB,
                                   PNG_COLOR_TYPE_RGBA};
  const size_t rowLength = static_cast<size_t>(width) * channels;
  std::string bytes;
  PngWriteState state;
  auto& [png, info] = state;
  if (info == nullptr) throw std::bad_alloc();
  png_set_write_fn(png, &bytes, appendPngBytes, [](png_structp) {});
  png_set_IHDR(png, info, width, samples.size() / rowLength, 8 * sizeof(Sample), kColorTypes.at(channels - 1),
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  for (const auto& [key, value] : metadata) {
    const png_text text{PNG_TEXT_COMPRESSION_NONE, const_cast<char*>(key.c_str()),
                        const_cast<char*>(value.c_str())};
    png_set_text(png, info, &text, 1);
  }
  // Many times as fast as the defaults, and little larger.
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
  png_set_compression_level(png, 1);
  png_set_compression_strategy(png, Z_RLE);
  png_write_info(png, info);
  if (std::endian::native == std::endian::little) png_set_swap(png);
  for (size_t first = 0; first < samples.size(); first += rowLength)
    png_write_row(png, reinterpret_cast<png_const_bytep>(&samples[first]));
  png_write_end(png, nullptr);
  return bytes;
}

std::string encodeSamplesAsPng(const Buffer<float>& samples, int width, int channels,
                               const std::map<std::string, std::string>& metadata) {
  Buffer<uint16_t> steps(samples.size());
  for (size_t i = 0; i < steps.size(); ++i)
    steps[i] = std::lround(std::clamp(samples[i], 0.0F, 1.0F) * 65535);
  return encodeSamplesAsPng(steps, width, channels, metadata);
}

}  // namespace

std::string encodePng(const Picture& picture, const std::map<std::string, std::string>& metadata) {
  return encodeSamplesAsPng(picture.rgb, picture.width, 3, metadata);
}

std::string encodePng(const Texels& texels) {
  return std::visit(
      [&](const auto& values) { return encodeSamplesAsPng(values, texels.width, texels.channels, {}); },
      texels.values);
}

}  // namespace goldlight
