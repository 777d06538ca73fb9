// The one way to a model's numbers. The constructors check every byte range, so reading cannot leave them.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/io/gltf/document.h"

namespace goldlight::gltf {

// With glTF's own codes.
enum class Component {
  kInt8 = 5120,
  kUint8 = 5121,
  kInt16 = 5122,
  kUint16 = 5123,
  kUint32 = 5125,
  kFloat = 5126
};

// Evenly spaced elements of one type.
struct Elements {
  std::string_view bytes;
  size_t stride = 0;
  Component component = Component::kFloat;
};

class Accessor {
 public:
  // Of the accessor with this index, which must have one of these types, such as "VEC3".
  Accessor(const Document& document, const Field& index, const Words& types);
  // The same with packed elements that an extension decoded, in place of its buffer view.
  Accessor(const Document& document, const Field& index, const Words& types, std::string decoded,
           Component component, int components);

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] const Field& field() const { return field_; }
  void requireSize(size_t size) const;
  void requireIntegers() const;

  // An element below size(), or a column of one if it is a matrix. Absent components are 0, 0, 0, 1. Throws
  // Error for a value that is not finite.
  [[nodiscard]] dvec4 at(size_t element, int column = 0) const;

 private:
  Accessor(Field field, const Words& types);
  void readSparse(const Document& document, const Field& sparse);

  Field field_;
  size_t size_ = 0;
  int components_ = 0;
  bool normalized_ = false;
  std::shared_ptr<const std::string> decoded_;
  Elements dense_;  // without bytes: all zero
  Elements sparse_;
  std::vector<uint32_t> sparseIndices_;  // rising
};

[[nodiscard]] size_t sizeOf(Component component);

}  // namespace goldlight::gltf
