#include "core/io/image_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/io/files.h"
#include "core/io/images/decoder.h"
#include "core/io/images/exr_file.h"
#include "core/io/images/sample_rows.h"

namespace goldlight {
namespace {

// Puts the image's name before the reason of whatever its library throws.
template <class Read>
auto namingTheImage(const ImageSource& source, const Read& read) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& failure) {
    const std::string_view reason = failure.what();
    throw Error(fmt::format("{}: cannot read the image: {}", source.name,
                            reason.empty() ? "it is damaged" : reason.substr(0, reason.find('\n'))));
  }
}

ImageSource sourceOfFile(const std::filesystem::path& file) {
  requireReadableFile(file);
  return {file};
}

Texels decodePage(ImageDecoder& decoder, int mostChannels) {
  const PageHeader& header = decoder.header();
  Texels texels{header.width, header.height, std::min(header.channels, mostChannels)};
  if (header.type == SampleType::kUint16) texels.values = Buffer<uint16_t>();
  if (header.type >= SampleType::kHalf) texels.values = Buffer<float>();
  std::visit(
      [&](auto& values) {
        values.resize(static_cast<size_t>(texels.width) * texels.height * texels.channels);
        decoder.decode(values.data(), texels.channels);
      },
      texels.values);
  return texels;
}

void addPage(ImageDecoder& decoder, const std::string& prefix, StoredImage& stored) {
  const Texels texels = decodePage(decoder, decoder.header().channels);
  const PageHeader& header = decoder.header();
  const void* samples =
      std::visit([](const auto& values) -> const void* { return values.data(); }, texels.values);
  std::vector<float*> planes;
  for (int c = 0; c < header.channels; ++c) {
    const char* letters = header.channels <= 2 ? "YA" : "RGBA";
    planes.push_back(
        stored.image.add(prefix + (header.names.empty() ? std::string(1, letters[c]) : header.names[c])));
    stored.types.push_back(header.type);
  }
  const SampleType type = header.type == SampleType::kHalf ? SampleType::kFloat : header.type;
  spreadSamples({samples, type, {header.width, header.height}}, planes);
}

StoredImage readPages(ImageDecoder& decoder) {
  StoredImage stored{{decoder.header().width, decoder.header().height, {}, decoder.header().metadata}};
  addPage(decoder, "", stored);
  for (int page = 1; decoder.nextPage(); ++page) addPage(decoder, fmt::format("page{}.", page), stored);
  return stored;
}

constexpr int kTextureChannels = 4;

Texels texelsOfPlanes(const Image& image) {
  const size_t count = image.channels.size();
  Buffer<float> values(image.pixelCount() * count);
  for (size_t c = 0; c < count; ++c) {
    if (image.channels[c].type == ChannelType::kUint)
      throw Error("it holds ids, and a texture holds colours");
    for (size_t i = 0; i < image.pixelCount(); ++i) values[i * count + c] = image.channels[c].values[i];
  }
  return {image.width, image.height, static_cast<int>(count), std::move(values)};
}

Texels decodeTexture(const Texture& texture) {
  const ImageSource source{texture.name, texture.bytes};
  Texels texels = namingTheImage(source, [&] {
    return isExr(source) ? texelsOfPlanes(ExrFile(source).read(kTextureChannels).image)
                         : decodePage(*openImage(source), kTextureChannels);
  });
  const auto* values = std::get_if<Buffer<float>>(&texels.values);
  if (values == nullptr) return texels;
  const auto bad = std::find_if(values->begin(), values->end(), [](float v) { return !std::isfinite(v); });
  if (bad == values->end()) return texels;
  const auto texel = (bad - values->begin()) / texels.channels;
  throw Error(fmt::format("{}: the texel at ({}, {}) is not finite", texture.name, texel % texels.width,
                          texel / texels.width));
}

}  // namespace

StoredImage readImage(const std::filesystem::path& file) {
  const ImageSource source = sourceOfFile(file);
  return namingTheImage(
      source, [&] { return isExr(source) ? ExrFile(source).read() : readPages(*openImage(source)); });
}

size_t estimateImageMemory(const std::filesystem::path& file) {
  const ImageSource source = sourceOfFile(file);
  return namingTheImage(source, [&] {
    if (isExr(source)) return ExrFile(source).bytesToRead();
    const std::unique_ptr<ImageDecoder> decoder = openImage(source);
    size_t bytes = 0;
    do {
      const PageHeader& page = decoder->header();
      bytes += (sizeof(float) + bytesPerSample(page.type)) * page.width * page.height * page.channels;
    } while (decoder->nextPage());
    return bytes;
  });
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
  const std::array planes{stored.image.add("R"), stored.image.add("G"), stored.image.add("B")};
  spreadSamples({picture.rgb.data(), SampleType::kUint8, {picture.width, picture.height}}, planes);
  return stored;
}

std::shared_ptr<const Texture> makeTexture(std::string name, std::string bytes) {
  auto texture = std::make_shared<Texture>();
  texture->name = std::move(name);
  texture->bytes = std::move(bytes);
  const ImageSource source{texture->name, texture->bytes};
  const ivec2 size = namingTheImage(source, [&] {
    if (isExr(source)) return ExrFile(source).size();
    const std::unique_ptr<ImageDecoder> decoder = openImage(source);
    return ivec2(decoder->header().width, decoder->header().height);
  });
  texture->width = size.x;
  texture->height = size.y;
  texture->decode = decodeTexture;
  return texture;
}

}  // namespace goldlight
