// A .gltf or .glb file: its JSON and its buffers. Every index and byte range is checked.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/io/yaml/field.h"

namespace goldlight::gltf {

class Document {
 public:
  // Refuses another version, and a required extension that the importer lacks.
  explicit Document(const std::filesystem::path& file);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  [[nodiscard]] const Field& root() const { return root_; }
  // The optional extensions that the importer leaves out.
  [[nodiscard]] std::vector<std::string> ignoredExtensions() const;

  // A top-level array such as "nodes", or "lights".
  [[nodiscard]] const std::vector<Field>& all(std::string_view array) const { return arrays_.at(array); }
  [[nodiscard]] size_t indexIn(std::string_view array, const Field& index) const;
  [[nodiscard]] const Field& at(std::string_view array, const Field& index) const {
    return all(array)[indexIn(array, index)];
  }

  // The bytes of the buffer view with this index.
  [[nodiscard]] std::string_view view(const Field& index) const;

 private:
  void readBuffers();

  std::string bytes_;
  std::string_view binaryChunk_;
  Field root_;
  std::map<std::string_view, std::vector<Field>> arrays_;
  std::vector<std::string> loaded_;
  std::vector<std::string_view> buffers_;
};

// The bytes of a data: URI, or nothing for another kind.
[[nodiscard]] std::optional<std::string> embeddedBytes(const Field& uri);
// The file that a URI names. Refuses one that is not on this machine.
[[nodiscard]] std::filesystem::path fileOf(const Field& uri);

[[nodiscard]] std::optional<Field> extension(const Field& owner, std::string_view name);
// Its `name`, or else the noun with its index.
[[nodiscard]] std::string nameOf(const Field& owner, std::string_view noun, size_t index);
// A count of bytes or elements.
[[nodiscard]] size_t readSize(const Field& field);
[[nodiscard]] size_t readSize(const Field& owner, std::string_view key, size_t fallback);
// An array of `count` numbers, up to 4; the rest of the result is the fallback's.
[[nodiscard]] dvec4 readNumbers(const Field& owner, std::string_view key, int count, dvec4 fallback,
                                Range range = {});

}  // namespace goldlight::gltf
