// A YAML document as an immutable tree, with aliases shared and `<<` merged. Readers use field.h.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace goldlight::yaml {

// Text pasted from a web page often has it.
inline constexpr std::string_view kNoBreakSpace = "\u00A0";

struct Source {
  std::string name;              // for messages
  std::filesystem::path folder;  // where its paths start
  bool hasLines = true;          // false for an option's value
};

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Entry {
  NodePtr key;
  NodePtr value;
  int layer = 0;  // higher for an entry that was laid over the others
};

enum class Kind : uint8_t { kNull, kScalar, kList, kMap };

struct Node {
  Kind kind = Kind::kNull;
  int line = 0;  // both from 1
  int column = 0;
  std::shared_ptr<const Source> source;
  std::string text;            // a scalar's; for a null, its spelling
  std::vector<Entry> entries;  // a list's have no keys

  [[nodiscard]] const Entry* find(std::string_view key) const;
  [[nodiscard]] std::string place() const;
};

// Takes the result of decodeText(). Throws Error.
[[nodiscard]] NodePtr parse(const std::string& text, Source source);

// The same tree for a JSON text, without lines. Throws Error.
[[nodiscard]] NodePtr parseJson(std::string_view text, Source source);

// A node that messages place where `origin` is.
[[nodiscard]] std::shared_ptr<Node> makeAt(const Node& origin, Kind kind, std::string text = "");

// `over` wins, except that maps merge, to the given depth.
[[nodiscard]] NodePtr overlay(const NodePtr& base, const NodePtr& over, int depth = INT32_MAX);

}  // namespace goldlight::yaml
