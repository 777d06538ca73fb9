// The kinds of value that several parts of a scene file share.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/io/yaml/field.h"
#include "core/scene/animation.h"

namespace goldlight {

[[nodiscard]] dvec3 readVector(const Field& field, Range range = {});
// Linear RGB, one number, or "#rrggbb" in sRGB.
[[nodiscard]] dvec3 readColor(const Field& field);

// Readers of a track's values.
using ValueReader = std::function<dvec4(const Field&)>;
[[nodiscard]] dvec4 pointValue(const Field& field);
[[nodiscard]] dvec4 directionValue(const Field& field);
[[nodiscard]] dvec4 rotationValue(const Field& field);
[[nodiscard]] dvec4 scaleValue(const Field& field);
[[nodiscard]] dvec4 pairValue(const Field& field);
[[nodiscard]] dvec4 colorValue(const Field& field);
[[nodiscard]] ValueReader numberValue(Range range);

inline constexpr dvec4 kNoRotation{0, 0, 0, 1};

// An object, a light or the camera, with its `keys`.
class KeyedItem {
 public:
  KeyedItem(Field item, const Words& keyable);

  [[nodiscard]] bool hasKeys() const { return !keys_.empty(); }
  // The value in the first key that has it.
  [[nodiscard]] std::optional<Field> findKeyed(std::string_view key) const;
  // Of keys that exclude each other, the one in use, or "".
  [[nodiscard]] std::string_view oneOf(const Words& keys) const;
  // From the keys that have it, else from the item, else the fallback.
  [[nodiscard]] Track track(std::string_view key, dvec4 fallback, const ValueReader& read) const;
  // Frame 0, or each frame from the first key to the last: all the poses that there are.
  [[nodiscard]] std::pair<int, int> frameSpan() const;

 private:
  Field item_;
  std::vector<std::pair<int, Field>> keys_;
};

[[nodiscard]] ObjectTracks readObjectTracks(const KeyedItem& item);

// The copies of an item: one, or the grid of its `repeat`.
class Copies {
 public:
  explicit Copies(const Field& item);

  // In double, where no product overflows.
  [[nodiscard]] double count() const { return counts_.x * counts_.y * counts_.z; }
  [[nodiscard]] size_t size() const { return static_cast<size_t>(count()); }
  [[nodiscard]] bool repeated() const { return repeated_; }
  // X changes fastest.
  [[nodiscard]] dvec3 offset(size_t copy) const;
  [[nodiscard]] std::string name(const std::string& itemName, size_t copy) const;

 private:
  bool repeated_ = false;
  dvec3 counts_{1};
  dvec3 step_{0};
};

}  // namespace goldlight
