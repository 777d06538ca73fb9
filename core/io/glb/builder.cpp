#include "core/io/glb/builder.h"

#include <fmt/format.h>

#include <numeric>

#include "core/error.h"
#include "core/version.h"

namespace goldlight {
namespace {

void padToWord(std::string& bytes, char filler) { bytes.append((4 - bytes.size() % 4) % 4, filler); }

void appendWord(std::string& bytes, size_t word) {
  for (int shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<char>(word >> shift));
}

void appendChunk(std::string& bytes, std::string_view type, const std::string& contents) {
  appendWord(bytes, contents.size());
  bytes.append(type).append(contents);
}

}  // namespace

GlbBuilder::GlbBuilder()
    : root_{{"asset", {{"version", "2.0"}, {"generator", fmt::format("goldlight {}", version())}}}} {}

int GlbBuilder::add(const std::string& array, Json item) {
  Json& items = root_[Json::json_pointer(array)];
  items.push_back(std::move(item));
  return static_cast<int>(items.size()) - 1;
}

int GlbBuilder::addView(std::span<const std::byte> bytes, int target) {
  Json view{{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}};
  if (target != 0) view["target"] = target;
  buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  padToWord(buffer_, '\0');
  return add("/bufferViews", std::move(view));
}

Glb GlbBuilder::finish() {
  std::vector<int> nodes(root_["nodes"].size());
  std::iota(nodes.begin(), nodes.end(), 0);
  root_["scene"] = add("/scenes", {{"nodes", nodes}});
  if (!buffer_.empty()) add("/buffers", {{"byteLength", buffer_.size()}});
  if (!extensions_.empty()) root_["extensionsUsed"] = extensions_;
  std::string text = root_.dump(-1, ' ', false, Json::error_handler_t::replace);
  padToWord(text, ' ');

  constexpr size_t kHeaderBytes = 12;
  constexpr size_t kChunkHeaderBytes = 8;
  const size_t total = kHeaderBytes + kChunkHeaderBytes + text.size() +
                       (buffer_.empty() ? 0 : kChunkHeaderBytes + buffer_.size());
  if (total > std::numeric_limits<uint32_t>::max())
    throw Error(fmt::format("the export would take {} MiB, and a .glb holds less than 4096", total >> 20));

  Glb glb{.bytes = "glTF", .lost = {lost_.begin(), lost_.end()}};
  glb.bytes.reserve(total);
  appendWord(glb.bytes, 2);
  appendWord(glb.bytes, total);
  appendChunk(glb.bytes, "JSON", text);
  if (!buffer_.empty()) appendChunk(glb.bytes, std::string_view("BIN\0", 4), buffer_);
  return glb;
}

bool isAnotherProgramsGlb(std::string_view bytes) {
  return bytes.starts_with("glTF") && bytes.find(R"("generator":"goldlight )") == std::string_view::npos;
}

}  // namespace goldlight
