#include "core/io/obj/statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>
#include <vector>

#include "core/io/files.h"
#include "core/io/text.h"
#include "core/io/yaml/field.h"

namespace goldlight::obj {
namespace {

namespace fs = std::filesystem;

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\x1A'; }

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
  while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<fs::path> inAnyCase(fs::path path, std::span<const fs::path> steps) {
  std::error_code unreadable;
  for (const fs::path& step : steps) {
    fs::path match = path / step;
    if (!fs::exists(match, unreadable))
      for (const fs::directory_entry& entry : fs::directory_iterator(path / ".", unreadable))
        if (lowerCase(entry.path().filename().string()) == lowerCase(step.string()))
          match = path / entry.path().filename();
    path = match;
  }
  return fs::is_regular_file(path, unreadable) ? std::optional(path) : std::nullopt;
}

}  // namespace

Statements::Statements(const fs::path& file)
    : name_(file.string()), text_(decodeText(readFile(file), name_)) {}

bool Statements::next() {
  while (position_ < text_.size()) {
    line_ += 1 + std::exchange(continuedLines_, 0);
    size_t end = std::min(text_.find('\n', position_), text_.size());
    while (end > position_ && end < text_.size() && text_[end - 1] == '\\' && text_[position_] != '#') {
      text_.replace(end - 1, 2, "  ");
      end = std::min(text_.find('\n', end), text_.size());
      ++continuedLines_;
    }
    rest_ = trimmed({text_.data() + position_, end - position_});
    position_ = end + 1;
    keyword_ = word();
    if (!keyword_.empty()) return true;
  }
  return false;
}

std::string_view Statements::peek() const {
  return {rest_.begin(), std::ranges::find_if(rest_, [](char c) { return isBlank(c) || c == '#'; })};
}

std::string_view Statements::word() {
  const std::string_view taken = peek();
  rest_ = trimmed(rest_.substr(taken.size()));
  return taken;
}

double Statements::number() {
  const std::string_view text = word();
  const std::optional<double> value = parseNumber(text);
  if (text.empty()) throw error(fmt::format("{} needs more numbers", keyword_));
  if (!value)
    throw error(fmt::format(
        "expected a finite decimal number, got \"{}\"{}", asUtf8(text),
        text.find(',') == std::string_view::npos ? "" : "\n  hint: decimals take a point, not a comma"));
  if (!Range().holds(*value))
    throw error(fmt::format("{} is larger than the limit of {:g}", text, Range::kLargest));
  return *value;
}

std::string_view Statements::rest() {
  const std::string_view all = std::exchange(rest_, {});
  return trimmed(all.substr(0, std::min(all.find(" # "), all.find("\t#", 1))));
}

std::string Statements::place() const { return fmt::format("{}:{}", name_, line_); }

Error Statements::error(std::string_view message) const {
  return Error(fmt::format("{}: {}", place(), message));
}

fs::path findFile(const fs::path& folder, std::string_view written) {
  constexpr size_t kMostSteps = 16;
  if (written.size() > 2 && written.starts_with('"') && written.ends_with('"'))
    written = written.substr(1, written.size() - 2);
  std::error_code unreadable;
  fs::path exact = pathFrom(folder, std::string(written));
  if (fs::is_regular_file(exact, unreadable)) return exact;
  const fs::path relative = pathFrom({}, asUtf8(written)).relative_path();
  const std::vector<fs::path> steps(relative.begin(), relative.end());
  for (size_t kept = std::min(steps.size(), kMostSteps); kept > 0; --kept)
    if (const auto found = inAnyCase(folder, std::span(steps).last(kept))) return *found;
  return exact;
}

}  // namespace goldlight::obj
