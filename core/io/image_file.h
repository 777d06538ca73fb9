// Image files. Each function is thread-safe, and throws Error.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/image/image.h"
#include "core/scene/texture.h"

namespace goldlight {

inline constexpr int kMaxImageSide = 16384;

enum class SampleType { kUint8, kUint16, kUint32, kHalf, kFloat };

struct StoredImage {
  // Channels have the file's names, R, G, B and A first; grey is Y. Parts and pages are joined.
  Image image;
  std::vector<SampleType> types;  // how the file held each channel

  // Floats are taken for linear light, and integers for an encoded picture.
  [[nodiscard]] bool isFloat() const { return types.front() >= SampleType::kHalf; }
};

// Integers become 0..1, except an EXR's, which are ChannelType::kUint. Converts no colour, premultiplies
// nothing and keeps what is not finite. An EXR is its display window, with 0 outside its data window.
[[nodiscard]] StoredImage readImage(const std::filesystem::path& file);

// About the most bytes that readImage will take, from the header.
[[nodiscard]] size_t estimateImageMemory(const std::filesystem::path& file);

// Whether the extension is that of a still image. readImage refuses a few of these kinds.
[[nodiscard]] bool isImageName(const std::filesystem::path& file);

// The same that readImage gives for the picture's PNG.
[[nodiscard]] StoredImage storedImageOf(const Picture& picture);

// Reads the header alone, and sets `decode`. The bytes decide the format; `name` is for messages.
[[nodiscard]] std::shared_ptr<const Texture> makeTexture(std::string name, std::string bytes);

// The encoders write no timestamp, so equal images give equal bytes.

enum class ExrPrecision { kFloat, kHalf };

// kHalf refuses a finite value that it would turn into infinity.
[[nodiscard]] std::string encodeExr(const Image& image, ExrPrecision precision = ExrPrecision::kFloat);
[[nodiscard]] std::string encodePng(const Picture& picture,
                                    const std::map<std::string, std::string>& metadata = {});
// Keeps 8 and 16 bits; floats are clamped to 0..1 and stored in 16.
[[nodiscard]] std::string encodePng(const Texels& texels);

}  // namespace goldlight
