#include "core/io/gltf/accessor.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <limits>

namespace goldlight::gltf {
namespace {

constexpr size_t kMaxStride = 1 << 16;
// Zeros take no room in the file, so a few bytes could ask for any amount of memory.
constexpr size_t kMaxUnstoredElements = 1 << 22;

Component readComponent(const Field& owner) {
  using enum Component;
  const Field field = owner.required("componentType");
  const int code = field.integer(0, INT32_MAX);
  for (const Component component : {kInt8, kUint8, kInt16, kUint16, kUint32, kFloat})
    if (code == static_cast<int>(component)) return component;
  throw field.expected("5120, 5121, 5122, 5123, 5125 or 5126");
}

// `owner` has a bufferView and a byteOffset.
Elements locate(const Document& document, const Field& owner, Component component, int components,
                size_t count) {
  const Field index = owner.required("bufferView");
  const std::string_view bytes = document.view(index);
  const Field& view = document.at("bufferViews", index);
  const size_t packed = sizeOf(component) * components;
  size_t stride = readSize(view, "byteStride", 0);
  if (stride == 0) stride = packed;
  if (stride < packed || stride > kMaxStride)
    throw view.required("byteStride")
        .expected(fmt::format("a stride that suits elements of {} bytes", packed));
  const size_t offset = readSize(owner, "byteOffset", 0);
  const size_t end = offset + (count == 0 ? 0 : (count - 1) * stride + packed);
  if (end > bytes.size())
    throw owner.error(
        fmt::format("its {} elements are out of range: they end at byte {}, and the buffer view has {}",
                    count, end, bytes.size()));
  return {bytes.substr(offset), stride, component};
}

template <class T>
dvec4 loadAs(const char* bytes, int count, bool normalized) {
  dvec4 values{0, 0, 0, 1};
  for (int i = 0; i < count; ++i) {
    T value;
    std::memcpy(&value, bytes + i * sizeof(T), sizeof(T));
    values[i] = value;
    if (std::is_integral_v<T> && normalized)
      values[i] = std::max(values[i] / std::numeric_limits<T>::max(), -1.0);
  }
  return values;
}

dvec4 load(const Elements& elements, size_t element, int first, int count, bool normalized) {
  const char* bytes = elements.bytes.data() + element * elements.stride + first * sizeOf(elements.component);
  switch (elements.component) {
    case Component::kInt8:
      return loadAs<int8_t>(bytes, count, normalized);
    case Component::kUint8:
      return loadAs<uint8_t>(bytes, count, normalized);
    case Component::kInt16:
      return loadAs<int16_t>(bytes, count, normalized);
    case Component::kUint16:
      return loadAs<uint16_t>(bytes, count, normalized);
    case Component::kUint32:
      return loadAs<uint32_t>(bytes, count, normalized);
    default:
      return loadAs<float>(bytes, count, normalized);
  }
}

}  // namespace

size_t sizeOf(Component component) {
  if (component <= Component::kUint8) return 1;
  return component <= Component::kUint16 ? 2 : 4;
}

Accessor::Accessor(Field field, const Words& types)
    : field_(std::move(field)), size_(readSize(field_.required("count"))) {
  const Field type = field_.required("type");
  if (std::ranges::find(types, type.text()) == types.end())
    throw type.expected(fmt::format("{} for its use", fmt::join(types, " or ")));
  components_ = type.text() == "SCALAR" ? 1 : type.text().back() - '0';
  if (type.text() == "MAT4") components_ = 16;
  field_.read("normalized", normalized_);
  dense_.component = readComponent(field_);
}

Accessor::Accessor(const Document& document, const Field& index, const Words& types)
    : Accessor(document.at("accessors", index), types) {
  if (field_.find("bufferView")) {
    dense_ = locate(document, field_, dense_.component, components_, size_);
  } else if (size_ > kMaxUnstoredElements) {
    throw field_.error(fmt::format("it has {} elements and no buffer view; the limit is then {}", size_,
                                   kMaxUnstoredElements));
  }
  if (const auto sparse = field_.find("sparse")) readSparse(document, *sparse);
}

Accessor::Accessor(const Document& document, const Field& index, const Words& types, std::string decoded,
                   Component component, int components)
    : Accessor(document.at("accessors", index), types) {
  if (components != components_)
    throw field_.error(fmt::format("the compressed data has {} components, not {}", components, components_));
  decoded_ = std::make_shared<const std::string>(std::move(decoded));
  dense_ = {*decoded_, sizeOf(component) * components, component};
  size_ = decoded_->size() / dense_.stride;
}

void Accessor::readSparse(const Document& document, const Field& sparse) {
  const size_t count = readSize(sparse.required("count"));
  const Field indicesField = sparse.required("indices");
  const Elements indices = locate(document, indicesField, readComponent(indicesField), 1, count);
  sparse_ = locate(document, sparse.required("values"), dense_.component, components_, count);
  for (size_t i = 0; i < count; ++i) {
    const double index = load(indices, i, 0, 1, false).x;
    const double least = sparseIndices_.empty() ? 0 : sparseIndices_.back() + 1.0;
    if (indices.component == Component::kFloat || index < least || index >= static_cast<double>(size_))
      throw indicesField.error(
          fmt::format("index {} is out of range: they must rise, and stay below {}", index, size_));
    sparseIndices_.push_back(static_cast<uint32_t>(index));
  }
}

void Accessor::requireSize(size_t size) const {
  if (size_ != size)
    throw field_.error(fmt::format("it has {} elements, where its use needs {}", size_, size));
}

void Accessor::requireIntegers() const {
  using enum Component;
  if (normalized_ ||
      (dense_.component != kUint8 && dense_.component != kUint16 && dense_.component != kUint32))
    throw field_.error("indices must be unsigned integers");
}

dvec4 Accessor::at(size_t element, int column) const {
  const int count = std::min(components_, 4);
  const auto replaced = std::ranges::lower_bound(sparseIndices_, element);
  dvec4 values{0, 0, 0, count == 4 ? 0 : 1};
  if (replaced != sparseIndices_.end() && *replaced == element) {
    values = load(sparse_, replaced - sparseIndices_.begin(), 4 * column, count, normalized_);
  } else if (!dense_.bytes.empty()) {
    values = load(dense_, element, 4 * column, count, normalized_);
  }
  if (!std::isfinite(values.x + values.y + values.z + values.w))
    throw field_.error(fmt::format("element {} holds a number that is not finite", element));
  return values;
}

}  // namespace goldlight::gltf
