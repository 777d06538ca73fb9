#include "golden/suite/report/planes.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <new>

#include "core/io/files.h"
#include "core/io/image_file.h"

namespace goldlight {
namespace {

constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kPlaneEnd = "\");\n";
constexpr size_t kHashDigits = 16;

std::string planeStart(std::string_view name) { return fmt::format(R"(receivePlane("{}", ")", name); }

std::string nameByContents(std::string_view bytes, std::string_view extension) {
  return fmt::format("{:016x}{}", std::hash<std::string_view>()(bytes), extension);
}

// Without padding, which browsers don't need.
std::string base64Of(const Buffer<uint8_t>& bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '\0');
  const auto at = [&](size_t i) { return i < bytes.size() ? uint32_t{bytes[i]} : 0; };
  for (size_t i = 0, digit = 0; i < bytes.size(); i += 3) {
    const uint32_t bits = at(i) << 16 | at(i + 1) << 8 | at(i + 2);
    for (int shift = 18; shift >= 0; shift -= 6) text[digit++] = kBase64Digits[bits >> shift & 63];
  }
  text.resize((bytes.size() * 4 + 2) / 3);
  return text;
}

Buffer<uint8_t> deflated(Buffer<uint8_t>& bytes) {
  z_stream stream{};
  // Differences have runs but no longer matches, and not looking for those is three times as fast.
  if (deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS, 8, Z_RLE) != Z_OK) throw std::bad_alloc();
  Buffer<uint8_t> packed(deflateBound(&stream, bytes.size()));
  stream.next_in = bytes.data();
  stream.avail_in = bytes.size();
  stream.next_out = packed.data();
  stream.avail_out = packed.size();
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

uint8_t byteOf(float value) { return static_cast<uint8_t>(value >= 0 && value <= 1 ? value * 255.5F : 0); }

// Each value less the one before it: a byte each if all are n / 255, or else the four bytes of the floats'
// bits, as four runs from the lowest.
Buffer<uint8_t> differencesOf(const Channel& channel) {
  const Buffer<float>& values = channel.values;
  const size_t count = values.size();
  const bool ids = channel.type == ChannelType::kUint;
  const bool narrow = !ids && std::all_of(values.begin(), values.end(),
                                          [](float v) { return static_cast<float>(byteOf(v)) / 255 == v; });
  const size_t width = narrow ? 1 : 4;
  Buffer<uint8_t> bytes(width * count);
  uint32_t previous = 0;
  for (size_t i = 0; i < count; ++i) {
    const float value = ids ? static_cast<float>(std::bit_cast<uint32_t>(values[i])) : values[i];
    const uint32_t word = narrow ? byteOf(value) : std::bit_cast<uint32_t>(value);
    for (size_t k = 0; k < width; ++k)
      bytes[k * count + i] = static_cast<uint8_t>((word - previous) >> 8 * k);
    previous = word;
  }
  return bytes;
}

}  // namespace

std::string writePlane(const Channel& channel, const std::filesystem::path& folder) {
  const std::string_view raw(reinterpret_cast<const char*>(channel.values.data()),
                             channel.values.size() * sizeof(float));
  std::string name = nameByContents(raw, ".js");
  if (std::filesystem::exists(folder / name)) return name;
  Buffer<uint8_t> differences = differencesOf(channel);
  writeFile(folder / name, planeStart(name).append(base64Of(deflated(differences))).append(kPlaneEnd));
  return name;
}

std::string writeReportPicture(const Picture& picture, const std::filesystem::path& folder) {
  const std::string png = encodePng(picture);
  std::string name = nameByContents(png, ".png");
  writeFile(folder / name, png);
  return name;
}

bool isReportFileName(std::string_view name) {
  return name.find_first_not_of("0123456789abcdef") == kHashDigits &&
         (name.substr(kHashDigits) == ".js" || name.substr(kHashDigits) == ".png");
}

bool isReportFile(std::string_view name, std::string_view bytes) {
  if (!isReportFileName(name)) return false;
  if (name.ends_with(".png")) return bytes.starts_with("\x89PNG");
  const std::string start = planeStart(name);
  // Nothing but a quote, a backslash or a line's end could leave the string.
  const auto leavesString = [](char c) { return c == '"' || c == '\\' || c == '\n' || c == '\r'; };
  return bytes.starts_with(start) &&
         std::string_view(std::find_if(bytes.begin() + start.size(), bytes.end(), leavesString),
                          bytes.end()) == kPlaneEnd;
}

}  // namespace goldlight
