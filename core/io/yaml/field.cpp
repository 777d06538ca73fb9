#include "core/io/yaml/field.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/io/yaml/tree.h"

namespace goldlight {
namespace {

using yaml::Kind;

constexpr size_t kLongestQuoted = 60;

// Insertions, deletions and changes; swapping two neighbours counts as one.
size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  std::iota(cost[0].begin(), cost[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    cost[i][0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      cost[i][j] = std::min(
          {cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost.back().back();
}

std::string describeValue(const yaml::Node& node) {
  if (node.kind == Kind::kMap) return "a map";
  if (node.kind == Kind::kList) return fmt::format("a list of {}", node.entries.size());
  if (node.text.empty()) return "nothing";
  if (parseNumber(node.text)) return node.text;
  // Cut between words, so as not to split a character.
  const size_t cut = node.text.find_first_of(" \n", kLongestQuoted);
  return fmt::format("\"{}{}\"", node.text.substr(0, cut), cut == std::string::npos ? "" : "...");
}

std::string describeRange(Range range) {
  if (range.aboveLow) return fmt::format("a number above {:g}, and at most {:g}", range.low, range.high);
  return fmt::format("a number from {:g} to {:g}", range.low, range.high);
}

bool isDigits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

}  // namespace

bool Field::isMap() const { return node_->kind == Kind::kMap; }
bool Field::isList() const { return node_->kind == Kind::kList; }
bool Field::isScalar() const { return node_->kind == Kind::kScalar; }

Field Field::child(yaml::NodePtr node, std::string_view key) const {
  return Field(std::move(node), keyPath_.empty() ? std::string(key) : (keyPath_ + '.').append(key));
}

void Field::requireMap() const {
  if (isList() || isScalar())
    throw expected("keys with values",
                   node_->text.find(':') == std::string::npos ? "" : "put a space after the colon");
}

void Field::allowKeys(const Words& keys) const {
  requireMap();
  for (const yaml::Entry& entry : node_->entries) {
    const std::string& key = entry.key->text;
    if (std::ranges::find(keys, key) != keys.end()) continue;
    std::string hint = suggest(key, keys);
    if (key.find(':') != std::string::npos) hint = "put a space after the colon";
    if (key.find(yaml::kNoBreakSpace) != std::string::npos)
      hint = "it holds a no-break space; type a plain one";
    if (isDigits(key)) hint = "a comma separates entries; write decimal numbers with a point";
    throw Field(entry.key, keyPath_).error(fmt::format("unknown key {}", describeValue(*entry.key)), hint);
  }
}

std::optional<Field> Field::find(std::string_view key) const {
  requireMap();
  const yaml::Entry* entry = node_->find(key);
  if (entry == nullptr) return std::nullopt;
  return child(entry->value, key);
}

Field Field::required(std::string_view key) const {
  if (auto field = find(key)) return *std::move(field);
  throw error(fmt::format("the key \"{}\" is missing", key));
}

Field Field::section(std::string_view key) const {
  if (auto field = find(key)) return *std::move(field);
  return child(yaml::makeAt(*node_, Kind::kNull), key);
}

bool Field::overrides(std::string_view key, std::string_view other) const {
  const yaml::Entry* first = node_->find(key);
  const yaml::Entry* second = node_->find(other);
  return first != nullptr && (second == nullptr || first->layer > second->layer);
}

std::string_view Field::oneOf(const Words& keys) const {
  requireMap();
  std::string_view latest;
  for (const std::string_view key : keys)
    if (node_->find(key) != nullptr && (latest.empty() || overrides(key, latest))) latest = key;
  for (const std::string_view key : keys)
    if (key != latest && node_->find(key) != nullptr && !overrides(latest, key))
      throw required(key).error(fmt::format("give either {} or {}, not both", latest, key));
  return latest;
}

std::vector<std::pair<Field, Field>> Field::entries() const {
  requireMap();
  std::vector<std::pair<Field, Field>> pairs;
  pairs.reserve(node_->entries.size());
  for (const yaml::Entry& entry : node_->entries)
    pairs.emplace_back(Field(entry.key, keyPath_), child(entry.value, entry.key->text));
  return pairs;
}

std::vector<Field> Field::items() const {
  if (isMap() || isScalar())
    throw expected("a list", "start each item with \"- \", or write [first, second]");
  std::vector<Field> fields;
  fields.reserve(node_->entries.size());
  for (const yaml::Entry& entry : node_->entries)
    fields.emplace_back(entry.value, fmt::format("{}[{}]", keyPath_, fields.size()));
  return fields;
}

std::vector<Field> Field::itemsOrOne() const { return isScalar() ? std::vector{*this} : items(); }

std::vector<double> Field::numbers(size_t count, Range range) const {
  if (!isList() || node_->entries.size() != count)
    throw expected(fmt::format("a list of {} numbers", count),
                   node_->entries.size() > count
                       ? "a comma separates items; write decimal numbers with a point"
                       : "put them in [ ], with commas between them");
  std::vector<double> values;
  values.reserve(count);
  for (const yaml::Entry& entry : node_->entries) {
    const std::optional<double> value = parseNumber(entry.value->text);
    // Only a bad item is worth a Field of its own, which throws.
    values.push_back(value && range.holds(*value) ? *value : items()[values.size()].number(range));
  }
  return values;
}

const std::string& Field::text() const {
  if (node_->text.empty()) throw expected("text");
  return node_->text;
}

double Field::number(Range range) const {
  const std::optional<double> value = parseNumber(node_->text);
  if (!value)
    throw expected("a finite decimal number", node_->text.find(',') == std::string::npos
                                                  ? ""
                                                  : "write decimals with a point, and no commas");
  if (!range.holds(*value)) throw expected(describeRange(range));
  return *value;
}

int Field::integer(int low, int high) const {
  const std::optional<double> value = parseNumber(node_->text);
  if (!value || *value != std::floor(*value) || *value < low || *value > high)
    throw expected(fmt::format("a whole number from {} to {}", low, high),
                   value && *value > high ? fmt::format("the limit is {}", high) : "");
  return static_cast<int>(*value);
}

bool Field::boolean() const {
  const std::string word = lowerCase(node_->text);
  if (word == "true" || word == "yes" || word == "on") return true;
  if (word == "false" || word == "no" || word == "off") return false;
  throw expected("true or false");
}

std::filesystem::path Field::path() const {
  if (std::ranges::any_of(text(), [](unsigned char c) { return c < ' '; }))
    throw error("this path holds a control character",
                "in double quotes a backslash starts an escape; write / instead, or use single quotes");
  return pathFrom(node_->source->folder, text());
}

ivec2 Field::imageSize() const {
  std::vector<Field> sides;
  if (isList()) sides = items();
  if (const size_t cross = node_->text.find_first_of("xX"); cross != std::string::npos) {
    for (const std::string& side : {node_->text.substr(0, cross), node_->text.substr(cross + 1)})
      sides.emplace_back(yaml::makeAt(*node_, Kind::kScalar, side), keyPath_);
  }
  if (sides.size() != 2) throw expected("a size, as [width, height]");
  return {sides[0].integer(1, kMaxImageSide), sides[1].integer(1, kMaxImageSide)};
}

size_t Field::indexIn(std::span<const std::string_view> words) const {
  const auto match = std::ranges::find(words, lowerCase(node_->text));
  if (match != words.end()) return match - words.begin();
  const std::string hint = suggest(node_->text, words);
  throw expected(fmt::format("one of {}", fmt::join(words, ", ")), hint.ends_with('?') ? hint : "");
}

void Field::read(std::string_view key, double& value, Range range) const {
  if (const auto field = find(key)) value = field->number(range);
}

void Field::read(std::string_view key, int& value, int low, int high) const {
  if (const auto field = find(key)) value = field->integer(low, high);
}

void Field::read(std::string_view key, bool& value) const {
  if (const auto field = find(key)) value = field->boolean();
}

std::string Field::place() const {
  return keyPath_.empty() ? node_->place() : node_->place() + ": " + keyPath_;
}

Error Field::error(std::string_view message, std::string_view hint) const {
  return Error(fmt::format("{}: {}{}{}", place(), message, hint.empty() ? "" : "\n  hint: ", hint));
}

Error Field::expected(std::string_view what, std::string_view hint) const {
  if (node_->kind == Kind::kNull && node_->text.empty())
    hint = "an unquoted # starts a comment, so put quotes around a value such as \"#ff8000\"";
  return error(fmt::format("expected {}, got {}", what, describeValue(*node_)), hint);
}

Field readYaml(const std::filesystem::path& file) {
  std::error_code unknownSize;
  if (std::filesystem::file_size(file, unknownSize) > kMaxYamlBytes && !unknownSize)
    throw Error(fmt::format("{}: larger than the limit of {} MiB for a YAML file", file.string(),
                            kMaxYamlBytes >> 20));
  return Field(yaml::parse(decodeText(readFile(file), file.string()), {file.string(), file.parent_path()}));
}

Field parseYaml(const std::string& text, std::string name, std::filesystem::path folder) {
  return Field(yaml::parse(text, {std::move(name), std::move(folder), false}));
}

void checkVersion(const Field& document, int latest) {
  const auto version = document.find("version");
  if (version && version->integer(1, INT32_MAX) > latest)
    throw version->error(
        fmt::format("version {} is later than this goldlight reads, which is {}", version->text(), latest),
        "install a newer goldlight");
}

std::string suggest(std::string_view word, std::span<const std::string_view> words) {
  constexpr size_t kMostListed = 40;
  const std::string typed = lowerCase(word.substr(0, kLongestQuoted));
  size_t least = 1 + std::max<size_t>(1, typed.size() / 3);
  std::string_view closest;
  for (const std::string_view candidate : words) {
    const size_t distance = editDistance(typed, lowerCase(candidate.substr(0, kLongestQuoted)));
    if (distance >= least) continue;
    least = distance;
    closest = candidate;
  }
  if (!closest.empty()) return fmt::format("did you mean \"{}\"?", closest);
  if (words.empty()) return "there are none";
  return fmt::format("the choices are {}{}",
                     fmt::join(words.first(std::min(words.size(), kMostListed)), ", "),
                     words.size() > kMostListed ? ", ..." : "");
}

}  // namespace goldlight
