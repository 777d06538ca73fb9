#include "core/io/text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/error.h"

namespace goldlight {
namespace {

std::optional<std::string> toUtf8(std::string bytes, const char* encoding) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  size_t inLeft = bytes.size();
  size_t outLeft = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &in, &inLeft, &out, &outLeft);
  iconv_close(converter);
  if (inLeft != 0) return std::nullopt;
  text.resize(text.size() - outLeft);
  return text;
}

}  // namespace

std::string decodeText(std::string bytes, std::string_view name) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    bytes = toUtf8(bytes, "UTF-16").value_or(bytes);
  if (bytes.find('\0') != std::string::npos)
    throw Error(fmt::format("{}: this is not text in UTF-8 or UTF-16", name));
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);

  size_t kept = std::min(bytes.find('\r'), bytes.size());
  for (size_t i = kept; i < bytes.size(); ++i)
    if (bytes[i] != '\r' || bytes[i + 1] != '\n') bytes[kept++] = bytes[i] == '\r' ? '\n' : bytes[i];
  bytes.resize(kept);
  return bytes;
}

bool isUtf8(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; }) ||
         toUtf8(std::string(text), "UTF-8").has_value();
}

std::string asUtf8(std::string_view name) {
  return isUtf8(name) ? std::string(name) : toUtf8(std::string(name), "LATIN1").value_or("");
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, value);
  if (failure != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower)
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  return lower;
}

std::filesystem::path pathFrom(const std::filesystem::path& folder, std::string text) {
  std::ranges::replace(text, '\\', '/');
  return folder / text;
}

}  // namespace goldlight
