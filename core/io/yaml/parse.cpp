// Builds the tree from yaml-cpp's events, and refuses the mistakes that yaml-cpp lets through.
#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/node/node.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "core/error.h"
#include "core/io/text.h"
#include "core/io/yaml/prepare.h"
#include "core/io/yaml/tree.h"

namespace goldlight::yaml {
namespace {

constexpr size_t kMaxAliasedValues = 10'000'000;
constexpr size_t kMaxMergedMaps = 64;
constexpr std::string_view kTabMessage = "this line is indented with a tab; YAML takes spaces only";
constexpr std::string_view kQuoteMessage = "the quote that opens here is never closed";

// A node, with what it would amount to if its aliases were copies.
struct Subtree {
  NodePtr node;
  size_t values = 1;
  size_t height = 0;
};

struct OpenCollection {
  std::shared_ptr<Node> node;
  YAML::anchor_t anchor = 0;
  bool flow = false;
  NodePtr key;  // awaiting its value
  size_t height = 0;
};

class TreeBuilder final : public YAML::EventHandler {
 public:
  // The first `prefix` characters of the text are not the user's.
  TreeBuilder(std::string_view text, size_t prefix, Source source)
      : text_(text), prefix_(prefix), source_(std::make_shared<const Source>(std::move(source))) {}

  [[nodiscard]] NodePtr root() const { return root_ ? root_ : make(Kind::kNull, YAML::Mark()); }

  [[nodiscard]] Error syntaxError(const YAML::Exception& failure) const {
    const YAML::Mark& mark = failure.mark;
    if (indentedWithTab(mark)) return errorAt(mark, kTabMessage);
    if (text_.starts_with("```")) return errorAt(YAML::Mark(), "this line is a Markdown fence, and not YAML");
    if (const std::optional<YAML::Mark> slashes = slashComment(mark))
      return errorAt(*slashes, "a comment starts with #, and not with //");
    if (const size_t space = text_.find(kNoBreakSpace); space != std::string_view::npos)
      return errorAt(
          mark,
          fmt::format("YAML syntax: {}\n  hint: line {} has a no-break space, which YAML takes for a letter",
                      failure.msg, 1 + std::ranges::count(text_.substr(0, space), '\n')));
    if (lastMultilineQuote_)
      return errorAt(*lastMultilineQuote_, "the quote that opens here is not closed on its line");
    if (failure.msg == YAML::ErrorMsg::EOF_IN_SCALAR)
      return errorAt(mark, "a quote before this is never closed");
    if (failure.msg.find("escape") != std::string::npos || failure.msg.find("hex") != std::string::npos)
      return errorAt(
          mark, failure.msg + "\n  hint: in double quotes a backslash starts an escape; write paths with /");
    if (failure.msg.find("flow") != std::string::npos && !open_.empty())
      return Error(fmt::format("{}: the bracket that opens here is not closed, or a comma is missing in it",
                               open_.back().node->place()));
    if (failure.msg.starts_with(YAML::ErrorMsg::UNKNOWN_ANCHOR))
      return errorAt(mark,
                     "this alias has no anchor before it\n  hint: put quotes around text that starts with *");
    return errorAt(mark,
                   fmt::format("YAML syntax: {}\n  hint: check the indentation here and on the line above, "
                               "and that a space follows each colon and dash",
                               failure.msg));
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (documents_++ == 0 || from(mark).starts_with("---")) return;
    if (indentedWithTab(mark)) throw errorAt(mark, kTabMessage);
    if (from(mark).starts_with(',')) throw errorAt(mark, "a stray comma follows the document");
    throw errorAt(mark,
                  "unexpected text after the end of the document\n"
                  "  hint: is the first key indented more than this one?");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    auto node = make(Kind::kNull, mark);
    // An empty value has the mark of whatever follows it.
    const NodePtr key = open_.empty() ? nullptr : open_.back().key;
    const std::string_view word = from(mark).substr(0, from(mark).substr(0, 5).find_first_of(" \t\n,]}:"));
    const bool startsNextKey = key && from(mark).substr(word.size()).starts_with(':');
    if ((word == "~" || lowerCase(word) == "null") && !startsNextKey) {
      node->text = word;
    } else if (key) {
      node->line = key->line;
      node->column = key->column;
    }
    if (!open_.empty() || !node->text.empty()) add({node}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      throw errorAt(mark, "this alias is inside its own anchor, so it contains itself");
    aliasedValues_ += target->second.values;
    if (aliasedValues_ > kMaxAliasedValues)
      throw errorAt(mark, "aliases expand to more than the limit of 10 million values");
    checkNesting(mark, target->second.height);
    add(target->second, 0);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (!isUtf8(value)) throw errorAt(mark, "this text is not UTF-8\n  hint: save the file in that encoding");
    if (!open_.empty() && !open_.back().flow && !open_.back().key && indentedWithTab(mark))
      throw errorAt(mark, kTabMessage);
    checkQuote(mark);
    auto node = make(Kind::kScalar, mark);
    node->text = value;
    add({node}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value style) override {
    open(Kind::kList, mark, anchor, style);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value style) override {
    open(Kind::kMap, mark, anchor, style);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  [[nodiscard]] std::shared_ptr<Node> make(Kind kind, const YAML::Mark& mark) const {
    const int added = mark.line == 0 ? static_cast<int>(std::min<size_t>(prefix_, mark.column)) : 0;
    return std::make_shared<Node>(Node{kind, mark.line + 1, mark.column - added + 1, source_});
  }
  [[nodiscard]] Error errorAt(const YAML::Mark& mark, std::string_view message) const {
    return Error(fmt::format("{}: {}", make(Kind::kNull, mark)->place(), message));
  }
  [[nodiscard]] std::string_view from(const YAML::Mark& mark) const {
    return text_.substr(std::min<size_t>(mark.pos, text_.size()));
  }

  [[nodiscard]] bool indentedWithTab(const YAML::Mark& mark) const {
    const std::string_view line = text_.substr(std::min<size_t>(mark.pos - mark.column, text_.size()));
    return line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos;
  }

  // The first line up to this place that starts with //.
  [[nodiscard]] std::optional<YAML::Mark> slashComment(const YAML::Mark& last) const {
    YAML::Mark mark;
    for (std::string_view rest = text_; !rest.empty() && mark.line <= last.line; ++mark.line) {
      mark.column = static_cast<int>(rest.find_first_not_of(" \t"));
      if (rest.substr(mark.column).starts_with("//")) return mark;
      rest.remove_prefix(rest.find('\n') + 1);
    }
    return {};
  }

  void checkNesting(const YAML::Mark& mark, size_t more) const {
    if (open_.size() + more > kMaxNesting)
      throw errorAt(mark, fmt::format("lists and maps nest deeper than the limit of {}", kMaxNesting));
  }

  // To yaml-cpp, the end of the file closes a quote.
  void checkQuote(const YAML::Mark& mark) {
    lastMultilineQuote_.reset();
    std::string_view rest = from(mark);
    while (rest.starts_with('&') || rest.starts_with('!'))
      rest.remove_prefix(std::min(rest.find_first_not_of(" \n", rest.find_first_of(" \n")), rest.size()));
    if (!rest.starts_with('"') && !rest.starts_with('\'')) return;
    const std::string_view escape = rest[0] == '"' ? "\\" : "''";
    for (size_t i = 1; i < rest.size(); ++i) {
      if (rest[i] == '\n') lastMultilineQuote_ = mark;
      if (rest.substr(i).starts_with(escape)) {
        ++i;
      } else if (rest[i] == rest[0]) {
        return;
      }
    }
    throw errorAt(mark, kQuoteMessage);
  }

  void open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, YAML::EmitterStyle::value style) {
    checkNesting(mark, 1);
    const bool flow = style == YAML::EmitterStyle::Flow || (!open_.empty() && open_.back().flow);
    open_.push_back({make(kind, mark), anchor, flow});
  }

  void close() {
    const OpenCollection done = std::move(open_.back());
    open_.pop_back();
    NodePtr node = done.node;
    if (node->kind == Kind::kMap) {
      checkKeysDiffer(*node);
      node = withMerges(done.node);
    }
    add({node, done.anchor == 0 ? 0 : countValues(*node), done.height + 1}, done.anchor);
  }

  void add(const Subtree& subtree, YAML::anchor_t anchor) {
    const NodePtr& node = subtree.node;
    if (anchor != 0) anchors_[anchor] = subtree;
    if (open_.empty()) {
      if (root_)
        throw Error(fmt::format("{}: a second document follows ---; a file holds one", node->place()));
      root_ = node;
      return;
    }
    OpenCollection& parent = open_.back();
    parent.height = std::max(parent.height, subtree.height);
    if (parent.node->kind == Kind::kList || parent.key) {
      parent.node->entries.push_back({std::exchange(parent.key, nullptr), node});
    } else if (node->kind == Kind::kList || node->kind == Kind::kMap) {
      throw Error(fmt::format("{}: expected a key, got a list or a map", node->place()));
    } else {
      parent.key = node;
    }
  }

  static size_t countValues(const Node& node) {
    size_t count = 1;
    for (const Entry& entry : node.entries) count += countValues(*entry.value);
    return count;
  }

  static void checkKeysDiffer(const Node& map) {
    std::unordered_map<std::string_view, int> lines;
    for (const Entry& entry : map.entries) {
      const auto [first, isNew] = lines.emplace(entry.key->text, entry.key->line);
      if (!isNew)
        throw Error(fmt::format("{}: the key \"{}\" is repeated; it is already on line {}",
                                entry.key->place(), entry.key->text, first->second));
    }
  }

  // The map's own keys win, then those of the first map merged.
  static NodePtr withMerges(const std::shared_ptr<Node>& map) {
    const Entry* merge = map->find("<<");
    if (merge == nullptr) return map;
    const std::vector<Entry> bases =
        merge->value->kind == Kind::kList ? merge->value->entries : std::vector{*merge};
    const Entry erased = *merge;
    map->entries.erase(map->entries.begin() + (merge - map->entries.data()));
    NodePtr merged = map;
    for (const Entry& base : bases) {
      if (base.value->kind != Kind::kMap || bases.size() > kMaxMergedMaps)
        throw Error(fmt::format("{}: << merges a map, or a list of up to {} maps", erased.key->place(),
                                kMaxMergedMaps));
      merged = overlay(base.value, merged, 1);
    }
    return merged;
  }

  std::string_view text_;
  size_t prefix_;
  std::shared_ptr<const Source> source_;
  NodePtr root_;
  std::vector<OpenCollection> open_;
  std::unordered_map<YAML::anchor_t, Subtree> anchors_;
  std::optional<YAML::Mark> lastMultilineQuote_;
  size_t aliasedValues_ = 0;
  int documents_ = 0;
};

}  // namespace

NodePtr parse(const std::string& text, Source source) {
  const auto [lines, prefix] = prepareText(text, source.name);
  std::istringstream stream(lines);
  TreeBuilder builder(lines, prefix, std::move(source));
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& failure) {
    throw builder.syntaxError(failure);
  }
  return builder.root();
}

}  // namespace goldlight::yaml
