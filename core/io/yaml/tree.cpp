#include "core/io/yaml/tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>

namespace goldlight::yaml {

const Entry* Node::find(std::string_view key) const {
  if (kind != Kind::kMap) return nullptr;
  const auto entry = std::ranges::find_if(entries, [&](const Entry& e) { return e.key->text == key; });
  return entry == entries.end() ? nullptr : &*entry;
}

std::string Node::place() const {
  return source->hasLines ? fmt::format("{}:{}:{}", source->name, line, column) : source->name;
}

std::shared_ptr<Node> makeAt(const Node& origin, Kind kind, std::string text) {
  return std::make_shared<Node>(Node{kind, origin.line, origin.column, origin.source, std::move(text)});
}

NodePtr overlay(const NodePtr& base, const NodePtr& over, int depth) {
  if (depth == 0 || base->kind != Kind::kMap) return over;
  // A section whose entries are all commented out changes nothing.
  if (over->kind == Kind::kNull && over->text.empty()) return base;
  if (over->kind != Kind::kMap) return over;

  auto merged = std::make_shared<Node>(*over);
  merged->entries = base->entries;
  std::unordered_map<std::string_view, size_t> indexOf;
  int firstLayer = 0;
  for (const Entry& entry : base->entries) {
    indexOf.emplace(entry.key->text, indexOf.size());
    firstLayer = std::max(firstLayer, entry.layer + 1);
  }
  for (Entry entry : over->entries) {
    entry.layer = std::min(entry.layer + firstLayer, INT32_MAX / 4);
    const auto earlier = indexOf.find(entry.key->text);
    if (earlier == indexOf.end()) {
      merged->entries.push_back(entry);
    } else {
      entry.value = overlay(base->entries[earlier->second].value, entry.value, depth - 1);
      merged->entries[earlier->second] = entry;
    }
  }
  return merged;
}

}  // namespace goldlight::yaml
