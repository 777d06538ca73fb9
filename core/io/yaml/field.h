// Reading scenes, suites and captures. Every accessor throws an Error that starts "file:line:column:
// key.path: ".
#pragma once

#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/scene/names.h"

namespace goldlight {

namespace yaml {
struct Node;  // core/io/yaml/tree.h
}

using Words = std::vector<std::string_view>;

struct Range {
  // Products of a few such numbers stay finite in float.
  static constexpr double kLargest = 1e12;

  double low = -kLargest;
  double high = kLargest;
  bool aboveLow = false;  // `low` itself is out

  [[nodiscard]] bool holds(double value) const {
    return (aboveLow ? value > low : value >= low) && value <= high;
  }
};

inline constexpr Range kFinite{-std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
inline constexpr Range kZeroToOne{0, 1};
inline constexpr Range kNotNegative{.low = 0};
inline constexpr Range kPositive{.low = 0, .aboveLow = true};

// A value that knows where it was written. It keeps its document alive.
class Field {
 public:
  explicit Field(std::shared_ptr<const yaml::Node> node, std::string keyPath = "")
      : node_(std::move(node)), keyPath_(std::move(keyPath)) {}

  [[nodiscard]] bool isMap() const;
  [[nodiscard]] bool isList() const;
  [[nodiscard]] bool isScalar() const;
  [[nodiscard]] const std::shared_ptr<const yaml::Node>& node() const { return node_; }

  // Maps. An empty value counts as an empty map.
  void allowKeys(const Words& keys) const;
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] Field required(std::string_view key) const;
  // The map at a key, which is empty if the key is absent.
  [[nodiscard]] Field section(std::string_view key) const;
  // Of keys that exclude each other, the one given last by includes and overrides, or "". Two given together
  // are an error.
  [[nodiscard]] std::string_view oneOf(const Words& keys) const;
  // Whether `key` is present, and was laid over `other` or stands without it.
  [[nodiscard]] bool overrides(std::string_view key, std::string_view other) const;
  // Keys and values, in order.
  [[nodiscard]] std::vector<std::pair<Field, Field>> entries() const;

  // Lists. An empty value counts as an empty list.
  [[nodiscard]] std::vector<Field> items() const;
  // Likewise, but a lone scalar is a list of one.
  [[nodiscard]] std::vector<Field> itemsOrOne() const;
  [[nodiscard]] std::vector<double> numbers(size_t count, Range range = {}) const;

  // Scalars.
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] double number(Range range = {}) const;
  [[nodiscard]] int integer(int low, int high) const;
  [[nodiscard]] bool boolean() const;
  // Relative to the file that holds this value.
  [[nodiscard]] std::filesystem::path path() const;
  // [width, height] or WIDTHxHEIGHT, within the limit of an image.
  [[nodiscard]] ivec2 imageSize() const;
  // The index of the word that this is, in any letter case.
  [[nodiscard]] size_t indexIn(std::span<const std::string_view> words) const;
  template <class Enum>
  [[nodiscard]] Enum choice(const std::vector<Enum>& values = valuesOf<Enum>()) const {
    Words words(values.size());
    for (size_t i = 0; i < values.size(); ++i) words[i] = nameOf(values[i]);
    return values[indexIn(words)];
  }

  // Each of these leaves `value` as it is when the map lacks the key.
  void read(std::string_view key, double& value, Range range = {}) const;
  void read(std::string_view key, int& value, int low, int high) const;
  void read(std::string_view key, bool& value) const;
  template <class Enum>
  void read(std::string_view key, Enum& value, const std::vector<Enum>& values = valuesOf<Enum>()) const {
    if (const auto field = find(key)) value = field->choice(values);
  }

  // "file:line:column: key.path"
  [[nodiscard]] std::string place() const;
  [[nodiscard]] Error error(std::string_view message, std::string_view hint = "") const;
  // "expected WHAT, got VALUE"
  [[nodiscard]] Error expected(std::string_view what, std::string_view hint = "") const;

  // Calls `load`, and puts this field's place before the message of an Error that it throws.
  template <class Load>
  auto blame(Load load) const {
    try {
      return load();
    } catch (const Error& failure) {
      throw error(failure.what());
    }
  }

 private:
  [[nodiscard]] Field child(std::shared_ptr<const yaml::Node> node, std::string_view key) const;
  void requireMap() const;

  std::shared_ptr<const yaml::Node> node_;
  std::string keyPath_;
};

// A file of at most 32 MiB.
[[nodiscard]] Field readYaml(const std::filesystem::path& file);
// Text that is no file, such as an option's value: messages give `name` and no line.
[[nodiscard]] Field parseYaml(const std::string& text, std::string name, std::filesystem::path folder = {});

// Refuses a document whose `version` is later than this release reads. Call it before allowKeys().
void checkVersion(const Field& document, int latest = 1);

// `did you mean "X"?` for the closest of the words, or else a list of them.
[[nodiscard]] std::string suggest(std::string_view word, std::span<const std::string_view> words);

}  // namespace goldlight
