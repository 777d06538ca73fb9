#include "core/io/raw_image.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/images/sample_rows.h"

namespace goldlight {

StoredImage readRawImage(const std::filesystem::path& file, const RawLayout& layout) {
  const size_t width = layout.size.x;
  const size_t height = layout.size.y;
  const size_t packed = width * layout.channels * bytesPerSample(layout.type);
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
  std::vector<float*> planes(layout.channels);
  for (int c = 0; c < layout.channels; ++c) planes[c] = stored.image.add(std::string(1, "RGBA"[c]));
  spreadSamples({bytes.data(), layout.type, layout.size, stride}, planes);
  return stored;
}

}  // namespace goldlight
