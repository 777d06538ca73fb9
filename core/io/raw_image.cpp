#include "core/io/raw_image.h"

#include <OpenImageIO/imageio.h>
#include <fmt/core.h>

#include <cstring>

#include "core/error.h"
#include "core/io/files.h"

namespace goldlight {
namespace {

OIIO::TypeDesc rawType(SampleType type) {
  if (type == SampleType::kUint8) return OIIO::TypeDesc::UINT8;
  if (type == SampleType::kUint16) return OIIO::TypeDesc::UINT16;
  return type == SampleType::kHalf ? OIIO::TypeDesc::HALF : OIIO::TypeDesc::FLOAT;
}

}  // namespace

StoredImage readRawImage(const std::filesystem::path& file, const RawLayout& layout) {
  const OIIO::TypeDesc type = rawType(layout.type);
  const size_t width = layout.size.x;
  const size_t height = layout.size.y;
  const size_t packed = width * layout.channels * type.size();
  const size_t stride = layout.rowBytes == 0 ? packed : layout.rowBytes;
  if (stride < packed)
    throw Error(fmt::format("{}: a row takes {} bytes, which is more than row_bytes", file.string(), packed));
  requireReadableFile(file);
  const auto checkLength = [&](size_t length) {
    // Direct3D leaves the last row unpadded.
    if (length != stride * height && length != stride * (height - 1) + packed)
      throw Error(
          fmt::format("{}: the file has {} bytes, but {} x {} pixels of this format take {}\n"
                      "  hint: if rows are padded, give row_bytes",
                      file.string(), length, width, height, stride * height));
  };
  checkLength(std::filesystem::file_size(file));
  const std::string bytes = readFile(file);
  checkLength(bytes.size());

  StoredImage stored{{layout.size.x, layout.size.y}, std::vector(layout.channels, layout.type)};
  for (int c = 0; c < layout.channels; ++c) stored.image.add(std::string(1, "RGBA"[c]));
  std::vector<float> aligned(width * layout.channels);
  std::vector<float> row(aligned.size());
  for (size_t y = 0; y < height; ++y) {
    std::memcpy(aligned.data(), bytes.data() + y * stride, packed);
    OIIO::convert_pixel_values(type, aligned.data(), OIIO::TypeDesc::FLOAT, row.data(),
                               static_cast<int>(row.size()));
    for (int c = 0; c < layout.channels; ++c)
      for (size_t x = 0; x < width; ++x)
        stored.image.channels[c].values[y * width + x] = row[x * layout.channels + c];
  }
  return stored;
}

}  // namespace goldlight
