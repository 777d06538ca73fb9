#include "core/io/gltf/document.h"

#include <fmt/core.h>
#include <yaml-cpp/binary.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstring>

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/io/yaml/tree.h"

namespace goldlight::gltf {
namespace {

constexpr auto kSupportedExtensions = names(
    "KHR_lights_punctual", "KHR_texture_transform", "KHR_materials_unlit", "KHR_materials_emissive_strength",
    "KHR_mesh_quantization", "KHR_draco_mesh_compression", "EXT_mesh_gpu_instancing", "EXT_texture_webp");

bool isSupported(const Field& name) {
  return std::ranges::find(kSupportedExtensions, name.text()) != kSupportedExtensions.end();
}

// Returns the JSON chunk.
std::string_view splitGlb(std::string_view bytes, const std::string& name, std::string_view& binaryChunk) {
  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kChunkHeaderBytes = 8;
  const auto slice = [&](size_t offset, size_t size) {
    if (offset + size > bytes.size())
      throw Error(fmt::format("{}: the file is truncated: it has {} bytes, and needs {}", name, bytes.size(),
                              offset + size));
    return bytes.substr(offset, size);
  };
  const auto word = [&](size_t offset) {
    uint32_t value = 0;
    std::memcpy(&value, slice(offset, sizeof value).data(), sizeof value);
    return size_t{value};
  };
  if (word(4) != 2)
    throw Error(fmt::format("{}: this is glTF version {}; only version 2 is supported", name, word(4)));
  bytes = slice(0, word(8));
  if (slice(kHeaderBytes + 4, 4) != "JSON")
    throw Error(fmt::format("{}: the file is damaged: its first chunk is not JSON", name));
  const std::string_view json = slice(kHeaderBytes + kChunkHeaderBytes, word(kHeaderBytes));
  const size_t next = kHeaderBytes + kChunkHeaderBytes + json.size();
  if (next + kChunkHeaderBytes <= bytes.size() && slice(next + 4, 3) == "BIN")
    binaryChunk = slice(next + kChunkHeaderBytes, word(next));
  return json;
}

Field readRoot(const std::filesystem::path& file, const std::string& bytes, std::string_view& binaryChunk) {
  const std::string name = file.string();
  if (bytes.starts_with("version https://git-lfs"))
    throw Error(fmt::format("{}: this is a Git LFS pointer, not the model\n  hint: run git lfs pull", name));
  const yaml::Source source{name, file.parent_path(), false};
  if (bytes.starts_with("glTF")) return Field(yaml::parseJson(splitGlb(bytes, name, binaryChunk), source));
  if (extensionOf(file) == ".glb" && !bytes.starts_with('{'))
    throw Error(fmt::format("{}: the file is damaged, or is no GLB: it does not start with \"glTF\"", name));
  return Field(yaml::parseJson(decodeText(bytes, name), source));
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char byte = 0;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return decoded;
}

}  // namespace

Document::Document(const std::filesystem::path& file)
    : bytes_(readFile(file)), root_(readRoot(file, bytes_, binaryChunk_)) {
  const Field version = root_.required("asset").required("version");
  if (!version.text().starts_with('2')) throw version.expected("glTF version 2");
  for (const Field& name : root_.section("extensionsRequired").items())
    if (!isSupported(name))
      throw name.error(
          fmt::format("the model requires the extension {}, which is not supported", name.text()));
  for (const std::string_view array :
       {"accessors", "bufferViews", "buffers", "cameras", "images", "materials", "meshes", "nodes",
        "samplers", "scenes", "skins", "textures"})
    arrays_[array] = root_.section(array).items();
  arrays_["lights"] = root_.section("extensions").section("KHR_lights_punctual").section("lights").items();
  readBuffers();
}

void Document::readBuffers() {
  loaded_.reserve(all("buffers").size());  // so that the views of its strings stay valid
  for (const Field& buffer : all("buffers")) {
    const auto uri = buffer.find("uri");
    if (!uri && (!buffers_.empty() || binaryChunk_.empty())) {
      buffers_.emplace_back();  // an optional extension's, which no view in use may need
      continue;
    }
    std::string_view bytes = binaryChunk_;
    if (uri) {
      std::optional<std::string> embedded = embeddedBytes(*uri);
      const std::filesystem::path file = embedded ? "" : fileOf(*uri);
      bytes =
          loaded_.emplace_back(embedded ? *std::move(embedded) : uri->blame([&] { return readFile(file); }));
    }
    const size_t length = readSize(buffer.required("byteLength"));
    if (bytes.size() < length)
      throw buffer.error(
          fmt::format("the buffer is truncated: it has {} of its {} bytes", bytes.size(), length));
    buffers_.push_back(bytes.substr(0, length));
  }
}

std::vector<std::string> Document::ignoredExtensions() const {
  std::vector<std::string> ignored;
  for (const Field& name : root_.section("extensionsUsed").items())
    if (!isSupported(name)) ignored.push_back(name.text());
  return ignored;
}

size_t Document::indexIn(std::string_view array, const Field& index) const {
  const size_t value = readSize(index);
  if (value >= all(array).size())
    throw index.error(
        fmt::format("index {} is out of range: there are {} {}", value, all(array).size(), array));
  return value;
}

std::string_view Document::view(const Field& index) const {
  const Field& field = at("bufferViews", index);
  const std::string_view buffer = buffers_[indexIn("buffers", field.required("buffer"))];
  const size_t offset = readSize(field, "byteOffset", 0);
  const size_t length = readSize(field.required("byteLength"));
  if (offset + length > buffer.size())
    throw field.error(fmt::format("its bytes {} to {} are out of range: the buffer has {}", offset,
                                  offset + length, buffer.size()));
  return buffer.substr(offset, length);
}

std::optional<std::string> embeddedBytes(const Field& uri) {
  constexpr std::string_view kMarker = ";base64,";
  const std::string& text = uri.text();
  if (!text.starts_with("data:")) return std::nullopt;
  const size_t marker = text.find(kMarker);
  std::string digits = marker == std::string::npos ? "" : text.substr(marker + kMarker.size());
  digits.erase(digits.find_last_not_of('=') + 1);
  // yaml-cpp's decoder reads outside its table for a byte above 127.
  const auto isDigit = [](unsigned char c) {
    return c < 128 && (std::isalnum(c) != 0 || c == '+' || c == '/');
  };
  if (digits.empty() || digits.size() % 4 == 1 || !std::ranges::all_of(digits, isDigit))
    throw uri.error("this data: URI is damaged, or is not base64");
  const std::vector<unsigned char> bytes =
      YAML::DecodeBase64(digits.append((4 - digits.size() % 4) % 4, '='));
  return std::string(bytes.begin(), bytes.end());
}

std::filesystem::path fileOf(const Field& uri) {
  if (uri.text().find("://") != std::string::npos)
    throw uri.expected("a path to a file", "nothing is ever downloaded");
  const std::filesystem::path decoded = pathFrom(uri.node()->source->folder, percentDecoded(uri.text()));
  // Some exporters write a file's name as it is, percent signs and all.
  std::error_code unreadable;
  return !std::filesystem::exists(decoded, unreadable) && std::filesystem::exists(uri.path(), unreadable)
             ? uri.path()
             : decoded;
}

std::optional<Field> extension(const Field& owner, std::string_view name) {
  const auto extensions = owner.find("extensions");
  return extensions ? extensions->find(name) : std::nullopt;
}

std::string nameOf(const Field& owner, std::string_view noun, size_t index) {
  const auto name = owner.find("name");
  return name && name->isScalar() && !name->node()->text.empty() ? name->text()
                                                                 : fmt::format("{}{}", noun, index);
}

size_t readSize(const Field& field) {
  const double value = field.number(kNotNegative);
  if (value != std::floor(value)) throw field.expected("a whole number");
  return static_cast<size_t>(value);
}

size_t readSize(const Field& owner, std::string_view key, size_t fallback) {
  const auto field = owner.find(key);
  return field ? readSize(*field) : fallback;
}

dvec4 readNumbers(const Field& owner, std::string_view key, int count, dvec4 fallback, Range range) {
  if (const auto field = owner.find(key)) {
    const std::vector<double> values = field->numbers(count, range);
    for (int i = 0; i < count; ++i) fallback[i] = values[i];
  }
  return fallback;
}

}  // namespace goldlight::gltf
