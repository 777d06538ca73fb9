#include "core/io/scene/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/math/srgb.h"

namespace goldlight {

dvec3 readVector(const Field& field, Range range) {
  const std::vector<double> values = field.numbers(3, range);
  return {values[0], values[1], values[2]};
}

dvec3 readColor(const Field& field) {
  if (field.isList()) return readVector(field, kNotNegative);
  const std::string text = field.isScalar() ? field.text() : "";
  if (parseNumber(text)) return dvec3(field.number(kNotNegative));
  unsigned rgb = 0;
  const char* end = text.data() + text.size();
  if (text.size() != 7 || text[0] != '#' || std::from_chars(text.data() + 1, end, rgb, 16).ptr != end)
    throw field.expected(
        "a colour: [r, g, b], one finite number, or \"#rrggbb\"",
        text.find(',') == std::string::npos ? "" : "write decimals with a point, and a list in [ ]");
  const auto channel = [&](int shift) { return srgbDecoded(((rgb >> shift) & 0xFF) / 255.0); };
  return {channel(16), channel(8), channel(0)};
}

dvec4 pointValue(const Field& field) { return {readVector(field), 0}; }

dvec4 directionValue(const Field& field) {
  const dvec3 direction = readVector(field);
  if (largest(glm::abs(direction)) < 1e-100) throw field.error("a direction cannot be zero");
  return {direction, 0};
}

dvec4 rotationValue(const Field& field) {
  const size_t count = field.isList() ? field.items().size() : 0;
  if (count == 3) return quaternionFromAngles(readVector(field));
  if (count != 4) throw field.expected("three angles in degrees, or a quaternion [x, y, z, w]");
  const std::vector<double> values = field.numbers(4);
  const dvec4 quaternion{values[0], values[1], values[2], values[3]};
  // Loose enough for a quaternion typed with two decimals.
  if (std::abs(glm::length(quaternion) - 1) > 0.015)
    throw field.error(fmt::format("four numbers are a unit quaternion, but these have length {:.4g}",
                                  glm::length(quaternion)),
                      "for angles give three numbers, with a decimal point and no decimal comma");
  return glm::normalize(quaternion);
}

dvec4 scaleValue(const Field& field) { return field.isList() ? pointValue(field) : dvec4(field.number()); }

dvec4 pairValue(const Field& field) {
  const std::vector<double> values = field.numbers(2);
  return {values[0], values[1], 0, 0};
}

dvec4 colorValue(const Field& field) { return {readColor(field), 0}; }

ValueReader numberValue(Range range) {
  return [range](const Field& field) { return dvec4(field.number(range)); };
}

KeyedItem::KeyedItem(Field item, const Words& keyable) : item_(std::move(item)) {
  const auto keys = item_.find("keys");
  if (!keys) return;
  for (const auto& [frame, values] : keys->entries()) {
    values.allowKeys(keyable);
    keys_.emplace_back(frame.integer(0, kMaxFrames), values);
  }
  std::ranges::stable_sort(keys_, {}, &std::pair<int, Field>::first);
  const auto twice = std::ranges::adjacent_find(keys_, {}, &std::pair<int, Field>::first);
  if (twice != keys_.end()) throw(twice + 1)->second.error(fmt::format("frame {} is repeated", twice->first));
}

std::optional<Field> KeyedItem::findKeyed(std::string_view key) const {
  for (const auto& [frame, values] : keys_)
    if (auto field = values.find(key)) return field;
  return std::nullopt;
}

std::string_view KeyedItem::oneOf(const Words& keys) const {
  const std::string_view fixed = item_.oneOf(keys);
  std::string_view keyed;
  for (const std::string_view key : keys) {
    const auto field = findKeyed(key);
    if (!field) continue;
    if (!keyed.empty()) throw field->error(fmt::format("keys give either {} or {}, not both", keyed, key));
    keyed = key;
  }
  return keyed.empty() ? fixed : keyed;
}

Track KeyedItem::track(std::string_view key, dvec4 fallback, const ValueReader& read) const {
  if (const auto field = item_.find(key)) fallback = read(*field);
  Track track;
  for (const auto& [frame, values] : keys_)
    if (const auto field = values.find(key)) track.keys.push_back({frame, read(*field)});
  if (track.keys.empty()) track.keys.push_back({0, fallback});
  return track;
}

std::pair<int, int> KeyedItem::frameSpan() const {
  return keys_.empty() ? std::pair(0, 0) : std::pair(keys_.front().first, keys_.back().first);
}

ObjectTracks readObjectTracks(const KeyedItem& item) {
  return {item.track("position", dvec4(0), pointValue), item.track("rotation", kNoRotation, rotationValue),
          item.track("scale", dvec4(1), scaleValue)};
}

Copies::Copies(const Field& item) {
  const auto repeat = item.find("repeat");
  if (!repeat) return;
  repeat->allowKeys({"count", "step"});
  repeated_ = true;
  const Field count = repeat->required("count");
  if (!count.isList() || count.items().size() != 3)
    throw count.expected("the copies along X, Y and Z, such as [4, 1, 2]");
  for (int axis = 0; axis < 3; ++axis) counts_[axis] = count.items()[axis].integer(1, INT32_MAX);
  step_ = readVector(repeat->required("step"));
}

dvec3 Copies::offset(size_t copy) const {
  const glm::vec<3, size_t> counts(counts_);
  return step_ * dvec3(glm::vec<3, size_t>(copy, copy / counts.x, copy / counts.x / counts.y) % counts);
}

std::string Copies::name(const std::string& itemName, size_t copy) const {
  return repeated_ ? fmt::format("{}_{}", itemName, copy) : itemName;
}

}  // namespace goldlight
