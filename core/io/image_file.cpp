#include "core/io/image_file.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/image_library.h"

namespace goldlight {
namespace {

using OIIO::ImageInput;
using OIIO::ImageSpec;
using OIIO::TypeDesc;

ImageSpec readingOptions() {
  configureImageLibrary();
  ImageSpec options;
  options.attribute("oiio:UnassociatedAlpha", 1);
  return options;
}

Error damagedImage(const std::string& name, std::string reason) {
  reason = reason.substr(0, reason.find('\n'));
  return Error(fmt::format("{}: cannot read the image: {}", name, reason.empty() ? "it is damaged" : reason));
}

void checkHeader(const ImageSpec& spec, const std::string& name) {
  const int width = std::max(spec.width, spec.full_width), height = std::max(spec.height, spec.full_height);
  if (width > kMaxImageSide || height > kMaxImageSide)
    throw Error(fmt::format("{}: the image is {} x {}, and the limit is {} a side", name, width, height,
                            kMaxImageSide));
  if (spec.deep) throw damagedImage(name, "deep images are not supported");
  if (spec.depth > 1) throw damagedImage(name, "volume images are not supported");
  if (spec.width < 1 || spec.height < 1 || spec.nchannels < 1) throw damagedImage(name, "it has no pixels");
}

// The data window of the current part, interleaved.
template <class T>
Buffer<T> readSamples(ImageInput& input, const std::string& name, int firstChannel, int channels) {
  Buffer<T> samples(input.spec().image_pixels() * channels);
  const bool read = input.read_image(input.current_subimage(), 0, firstChannel, firstChannel + channels,
                                     OIIO::BaseTypeFromC<T>::value, samples.data());
  // A truncated JPEG leaves an error, but reports success.
  if (!read || input.has_error()) throw damagedImage(name, input.geterror());
  return samples;
}

SampleType sampleTypeOf(TypeDesc format, bool isExr) {
  if (format == TypeDesc::HALF) return SampleType::kHalf;
  if (format.is_floating_point()) return SampleType::kFloat;
  if (isExr) return SampleType::kUint32;
  return format == TypeDesc::UINT8 ? SampleType::kUint8 : SampleType::kUint16;
}

float unitValue(uint8_t sample) { return static_cast<float>(sample) / 255; }
float unitValue(uint16_t sample) { return static_cast<float>(sample) / 65535; }
float unitValue(float sample) { return sample; }
float unitValue(uint32_t id) {
  float bits = 0;
  std::memcpy(&bits, &id, sizeof bits);
  return bits;
}

// Where a file's pixels lie in the image.
struct DataWindow {
  int64_t left = 0;
  int64_t top = 0;
  int width = 0;
  int height = 0;
};

template <class T>
void spreadRow(const T* __restrict from, size_t stride, size_t count, float* __restrict to) {
  // A constant stride lets the compiler use vectors.
  const auto copy = [&](auto step) {
    for (size_t x = 0; x < count; ++x) to[x] = unitValue(from[x * step]);
  };
  if (stride == 3) return copy(std::integral_constant<size_t, 3>());
  if (stride == 4) return copy(std::integral_constant<size_t, 4>());
  copy(stride);
}

// Fills `count` channels of the image, from `first` on.
template <class T>
void spreadSamples(const T* samples, DataWindow window, Image& image, size_t first, size_t count) {
  const int64_t left = std::max<int64_t>(window.left, 0), top = std::max<int64_t>(window.top, 0);
  const int64_t right = std::min<int64_t>(window.left + window.width, image.width);
  const int64_t bottom = std::min<int64_t>(window.top + window.height, image.height);
  if (left > 0 || top > 0 || right < image.width || bottom < image.height)
    for (size_t c = 0; c < count; ++c)
      std::fill_n(image.channels[first + c].values.data(), image.pixelCount(), 0);
  for (int64_t y = top; y < bottom && left < right; ++y) {
    const T* row = samples + ((y - window.top) * window.width + left - window.left) * count;
    for (size_t c = 0; c < count; ++c)
      spreadRow(row + c, count, right - left, &image.channels[first + c].values[y * image.width + left]);
  }
}

std::string channelNameOf(const ImageSpec& spec, int channel, bool isExr, const Image& image) {
  // Some readers call a grey channel R, or a second one G.
  if (!isExr && spec.nchannels <= 2 && spec.format.size() <= 2) return channel == 0 ? "Y" : "A";
  if (!isExr && spec.nchannels == 1) return "Y";
  std::string name = spec.channel_name(channel);
  if (image.find(name) == nullptr) return name;
  return fmt::format("{}.{}", std::string(spec.get_string_attribute("name")), name);
}

void readPart(ImageInput& input, const std::string& name, bool isExr, StoredImage& stored) {
  const ImageSpec spec = input.spec();
  checkHeader(spec, name);
  Image& image = stored.image;
  const size_t first = image.channels.size();
  if (first == 0) {
    image.width = isExr ? spec.full_width : spec.width;
    image.height = isExr ? spec.full_height : spec.height;
  }
  DataWindow window{0, 0, spec.width, spec.height};
  if (isExr) window = {int64_t{spec.x} - spec.full_x, int64_t{spec.y} - spec.full_y, spec.width, spec.height};

  for (int c = 0; c < spec.nchannels; ++c) {
    stored.types.push_back(sampleTypeOf(spec.channelformat(c), isExr));
    image.add(channelNameOf(spec, c, isExr, image),
              stored.types.back() == SampleType::kUint32 ? ChannelType::kUint : ChannelType::kFloat);
  }
  const auto read = [&](auto sample, int channel, int count) {
    spreadSamples(readSamples<decltype(sample)>(input, name, channel, count).data(), window, image,
                  first + channel, count);
  };
  if (spec.format == TypeDesc::UINT8) return read(uint8_t{}, 0, spec.nchannels);
  if (spec.format == TypeDesc::UINT16) return read(uint16_t{}, 0, spec.nchannels);
  read(float{}, 0, spec.nchannels);
  for (int c = 0; c < spec.nchannels; ++c)
    if (stored.types[first + c] == SampleType::kUint32) read(uint32_t{}, c, 1);
}

std::unique_ptr<ImageInput> openImageFile(const std::string& name) {
  requireReadableFile(name);
  const ImageSpec options = readingOptions();
  std::unique_ptr<ImageInput> input = ImageInput::open(name, &options);
  if (!input) throw damagedImage(name, OIIO::geterror());
  checkHeader(input->spec(), name);
  return input;
}

// An encoded texture, open for reading.
class MemoryImage {
 public:
  explicit MemoryImage(const Texture& texture) : proxy_(texture.bytes.data(), texture.bytes.size()) {
    const ImageSpec options = readingOptions();
    // Left to itself, OpenImageIO also tries readers that ignore the bytes and open the name. TGA has no
    // signature, so it comes last.
    for (const char* format :
         {"jpg", "png", "webp", "exr", "tif", "bmp", "hdr", "dds", "gif", "pnm", "tga"}) {
      input_ = ImageInput::create(format);
      proxy_.seek(0);
      ImageSpec spec;
      if (input_ && input_->set_ioproxy(&proxy_) && input_->open(texture.name, spec, options)) {
        checkHeader(spec, texture.name);
        return;
      }
      (void)(input_ ? input_->geterror() : OIIO::geterror());
    }
    throw damagedImage(
        texture.name,
        "it is damaged, or not a PNG, JPEG, WebP, EXR, TIFF, BMP, HDR, 8-bit DDS, GIF, PNM or TGA");
  }

  [[nodiscard]] ImageInput& input() const { return *input_; }

 private:
  OIIO::Filesystem::IOMemReader proxy_;
  std::unique_ptr<ImageInput> input_;
};

Texels decodeTexture(const Texture& texture) {
  const MemoryImage file(texture);
  const ImageSpec spec = file.input().spec();
  Texels texels{spec.width, spec.height, std::min(spec.nchannels, 4)};
  if (spec.format == TypeDesc::UINT8) {
    texels.values = readSamples<uint8_t>(file.input(), texture.name, 0, texels.channels);
  } else if (!spec.format.is_floating_point()) {
    texels.values = readSamples<uint16_t>(file.input(), texture.name, 0, texels.channels);
  } else {
    Buffer<float> values = readSamples<float>(file.input(), texture.name, 0, texels.channels);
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
  const std::string name = file;
  const std::unique_ptr<ImageInput> input = openImageFile(name);
  StoredImage stored;
  for (const OIIO::ParamValue& attribute : input->spec().extra_attribs)
    if (attribute.type() == OIIO::TypeString)
      stored.image.metadata[attribute.name().string()] = attribute.get_string();
  const bool isExr = std::string_view(input->format_name()) == "openexr";
  const int parts = isExr ? input->spec().get_int_attribute("oiio:subimages", 1) : 1;
  for (int part = 0; part < parts; ++part) {
    if (part > 0 && !input->seek_subimage(part, 0)) throw damagedImage(name, input->geterror());
    readPart(*input, name, isExr, stored);
  }
  return stored;
}

size_t estimateImageMemory(const std::filesystem::path& file) {
  const ImageSpec spec = openImageFile(file)->spec();
  const size_t pixels =
      std::max<size_t>(spec.image_pixels(), static_cast<size_t>(spec.full_width) * spec.full_height);
  return pixels * spec.nchannels * (sizeof(float) + spec.format.size());
}

bool isImageName(const std::filesystem::path& file) {
  constexpr std::array kExtensions{".bmp",  ".cin",  ".dds", ".dpx",  ".exr",  ".gif", ".hdr",
                                   ".heic", ".avif", ".j2k", ".jp2",  ".jpeg", ".jpg", ".pbm",
                                   ".pfm",  ".pgm",  ".png", ".pnm",  ".ppm",  ".psd", ".rgbe",
                                   ".sgi",  ".tga",  ".tif", ".tiff", ".tx",   ".webp"};
  return std::find(kExtensions.begin(), kExtensions.end(), extensionOf(file)) != kExtensions.end();
}

StoredImage storedImageOf(const Picture& picture) {
  StoredImage stored{{picture.width, picture.height}, std::vector(3, SampleType::kUint8)};
  for (const char* name : {"R", "G", "B"}) stored.image.add(name);
  spreadSamples(picture.rgb.data(), {0, 0, picture.width, picture.height}, stored.image, 0, 3);
  return stored;
}

std::shared_ptr<const Texture> makeTexture(std::string name, std::string bytes) {
  auto texture = std::make_shared<Texture>();
  texture->name = std::move(name);
  texture->bytes = std::move(bytes);
  const MemoryImage file(*texture);
  texture->width = file.input().spec().width;
  texture->height = file.input().spec().height;
  texture->decode = decodeTexture;
  return texture;
}

}  // namespace goldlight
