#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "core/error.h"
#include "core/io/yaml/tree.h"

namespace goldlight::yaml {
namespace {

constexpr size_t kMaxJsonNesting = 256;

class JsonTreeBuilder final : public nlohmann::json_sax<nlohmann::json> {
 public:
  explicit JsonTreeBuilder(Source source)
      : origin_{.source = std::make_shared<const Source>(std::move(source))} {}

  [[nodiscard]] NodePtr root() const { return root_; }

  bool null() override { return add(makeAt(origin_, Kind::kNull, "null")); }
  bool boolean(bool value) override { return add(word(value ? "true" : "false")); }
  bool number_integer(number_integer_t value) override { return addScalar(std::to_string(value)); }
  bool number_unsigned(number_unsigned_t value) override {
    return value < 16 ? add(word(std::to_string(value))) : addScalar(std::to_string(value));
  }
  // The text that comes with the value is in the user's locale.
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return addScalar(fmt::format("{}", value));
  }
  bool string(string_t& value) override { return addScalar(value); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool key(string_t& text) override {
    key_ = word(text);
    return true;
  }
  bool start_object(size_t /*size*/) override { return open(Kind::kMap); }
  bool start_array(size_t /*size*/) override { return open(Kind::kList); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& failure) override {
    // Without the library's own code in front, or the bytes that it quotes behind.
    std::string_view reason = failure.what();
    reason = reason.substr(reason.find("] ") + 2);
    throw Error(fmt::format("{}: the JSON is damaged: {}", origin_.place(),
                            reason.substr(0, reason.find("; last read"))));
  }

 private:
  // Keys and small numbers recur all through a file, so each has one node.
  NodePtr word(const std::string& text) {
    NodePtr& node = words_[text];
    if (!node) node = makeAt(origin_, Kind::kScalar, text);
    return node;
  }

  bool addScalar(std::string text) { return add(makeAt(origin_, Kind::kScalar, std::move(text))); }

  bool add(NodePtr node) {
    if (open_.empty()) {
      root_ = std::move(node);
    } else {
      open_.back()->entries.push_back({std::move(key_), std::move(node)});
    }
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == kMaxJsonNesting)
      throw Error(
          fmt::format("{}: the JSON nests deeper than the limit of {}", origin_.place(), kMaxJsonNesting));
    const auto node = makeAt(origin_, kind);
    add(node);
    open_.push_back(node.get());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  Node origin_;
  NodePtr root_;
  NodePtr key_;
  std::vector<Node*> open_;
  std::unordered_map<std::string, NodePtr> words_;
};

}  // namespace

NodePtr parseJson(std::string_view text, Source source) {
  JsonTreeBuilder builder(std::move(source));
  nlohmann::json::sax_parse(text.begin(), text.end(), &builder);
  return builder.root();
}

}  // namespace goldlight::yaml
