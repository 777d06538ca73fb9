// --set, and a suite's `set`.
#include <fmt/core.h>

#include <algorithm>

#include "core/io/scene/document.h"
#include "core/io/text.h"
#include "core/io/yaml/tree.h"

namespace goldlight {
namespace {

using yaml::Kind;
using yaml::NodePtr;

constexpr int kMaxKeySteps = 32;

// Whether the dotted key starts with this step, which may hold dots itself.
bool startsWithStep(std::string_view key, std::string_view step) {
  return !step.empty() && key.starts_with(step) && (key.size() == step.size() || key[step.size()] == '.');
}

std::string_view afterStep(std::string_view key, size_t length) {
  return key.substr(std::min(length + 1, key.size()));
}

// Messages write "lights[0]", so that is taken for "lights.0".
std::string withDottedIndices(std::string key) {
  for (size_t open = key.find('['); open != std::string::npos; open = key.find('[', open + 1)) {
    const size_t close = key.find_first_not_of("0123456789", open + 1);
    if (close == std::string::npos || close == open + 1 || key[close] != ']' || open == 0 ||
        key[open - 1] == '.')
      continue;
    key.erase(close, 1);
    key[open] = '.';
  }
  return key;
}

class Setter {
 public:
  Setter(Field key, const Field& value) : key_(std::move(key)), value_(value.node()) {}

  // `node`, which its parent calls `name`, with the value set at `rest` below it.
  [[nodiscard]] NodePtr set(const NodePtr& node, std::string_view name, std::string_view rest) const {
    if (node->kind == Kind::kList) return setInList(*node, name, rest);
    return setInMap(node->kind == Kind::kMap ? node : asMap(node, name), rest);
  }

 private:
  [[nodiscard]] bool removes(std::string_view rest) const {
    return rest.empty() && value_->kind == Kind::kNull && !value_->text.empty();
  }
  [[nodiscard]] std::shared_ptr<yaml::Node> make(Kind kind, std::string_view text = "") const {
    return yaml::makeAt(*key_.node(), kind, std::string(text));
  }
  [[nodiscard]] NodePtr descend(const NodePtr& node, std::string_view name, std::string_view rest) const {
    if (!rest.empty()) return set(node, name, rest);
    return value_->kind == Kind::kMap ? yaml::overlay(node, value_) : value_;
  }

  // The long form of a value that was written short.
  [[nodiscard]] NodePtr asMap(const NodePtr& node, std::string_view name) const {
    auto map = make(Kind::kMap);
    if (name.ends_with("_map") || name == "volume") {
      if (node->kind == Kind::kScalar)
        map->entries.push_back({make(Kind::kScalar, name == "volume" ? "shape" : "file"), node});
    } else if (node->kind == Kind::kScalar && name != "shadow") {
      throw key_.error(
          fmt::format("{} is the single value \"{}\", which has no keys or items", name, node->text),
          name == "material" ? fmt::format("set materials.{}.KEY", node->text) : "set all of it");
    }
    return map;
  }

  [[nodiscard]] NodePtr setInMap(const NodePtr& map, std::string_view rest) const {
    std::string_view step = rest.substr(0, rest.find('.'));
    for (const yaml::Entry& entry : map->entries)
      if (entry.key->text.size() > step.size() && startsWithStep(rest, entry.key->text))
        step = entry.key->text;
    rest = afterStep(rest, step.size());
    const yaml::Entry* old = map->find(step);
    if (removes(rest) && old != nullptr) return without(*map, old - map->entries.data());
    if (removes(rest)) throw key_.error(fmt::format("there is no \"{}\" to remove", step));

    const auto change = yaml::makeAt(*map, Kind::kMap);
    const NodePtr absent = make(step == "objects" || step == "lights" ? Kind::kList : Kind::kNull);
    change->entries.push_back({old != nullptr ? old->key : make(Kind::kScalar, step),
                               descend(old != nullptr ? old->value : absent, step, rest)});
    return yaml::overlay(map, change, 1);
  }

  [[nodiscard]] NodePtr setInList(const yaml::Node& list, std::string_view name,
                                  std::string_view rest) const {
    const auto [index, length] = findItem(list, name, rest);
    const std::string_view step = rest.substr(0, length);
    rest = afterStep(rest, length);
    if (removes(rest)) return without(list, index);
    auto changed = std::make_shared<yaml::Node>(list);
    changed->entries[index].value = descend(list.entries[index].value, step, rest);
    return changed;
  }

  // The item that the key starts with, by name or else by index, and the length of that step.
  [[nodiscard]] std::pair<size_t, size_t> findItem(const yaml::Node& list, std::string_view listName,
                                                   std::string_view rest) const {
    std::vector<std::string> names;
    std::pair<size_t, size_t> found{0, 0};
    for (const yaml::Entry& item : list.entries) {
      const yaml::Entry* name = item.value->find("name");
      const std::string_view noun =
          item.value->kind == Kind::kMap ? listName.substr(0, listName.size() - 1) : "";
      names.push_back(name != nullptr ? name->value->text : fmt::format("{}{}", noun, names.size()));
      if (names.back().size() > found.second && startsWithStep(rest, names.back()))
        found = {names.size() - 1, names.back().size()};
    }
    if (found.second > 0) return found;
    const std::string_view step = rest.substr(0, rest.find('.'));
    if (const auto index = parseNumber(step);
        index && *index >= 0 && *index < static_cast<double>(names.size()))
      return {static_cast<size_t>(*index), step.size()};
    throw key_.error(fmt::format("{} has no item \"{}\"", listName, step),
                     suggest(step, Words(names.begin(), names.end())));
  }

  static NodePtr without(const yaml::Node& parent, size_t index) {
    auto rest = std::make_shared<yaml::Node>(parent);
    rest->entries.erase(rest->entries.begin() + static_cast<ptrdiff_t>(index));
    return rest;
  }

  Field key_;
  NodePtr value_;
};

Field withAssignment(const Field& document, const std::string& assignment) {
  const std::string name = "--set " + assignment;
  const size_t equals = assignment.find('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == assignment.size())
    throw Error(name + ": expected KEY=VALUE, such as lights.sun.shadow.splits=3");
  const std::string text = assignment.substr(equals + 1);
  // On a command line, #ff8000 is a colour and no comment.
  const Field value = parseYaml(text.starts_with('#') ? '"' + text + '"' : text, name);
  return withValue(document, Field(yaml::makeAt(*value.node(), Kind::kScalar, assignment.substr(0, equals))),
                   value);
}

}  // namespace

Field withValue(const Field& document, const Field& key, const Field& value) {
  const std::string steps = withDottedIndices(key.text());
  if (std::ranges::count(steps, '.') > kMaxKeySteps) throw key.error("this key has too many parts");
  if (startsWithStep(steps, "include"))
    throw key.error("include cannot be set: the files are read before overrides apply");
  return Field(Setter(key, value).set(document.node(), "", steps));
}

Field withOverrides(Field document, const SceneOptions& options) {
  if (options.set)
    for (const auto& [key, value] : options.set->entries()) document = withValue(document, key, value);
  for (const std::string& assignment : options.sets) document = withAssignment(document, assignment);
  return document;
}

}  // namespace goldlight
