#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/model.h"
#include "core/io/scene/document.h"
#include "core/io/yaml/tree.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

// Lists each file after those that it includes. A file that several include is read once.
class IncludeWalker {
 public:
  std::vector<Field> documents;

  void visit(const fs::path& file) {
    const Field document = readYaml(file);
    checkVersion(document);
    checkSceneKeys(document);
    open_.push_back(fs::weakly_canonical(file));
    for (const Field& include : document.section("include").itemsOrOne()) follow(include);
    open_.pop_back();
    if (document.isMap()) documents.push_back(document);
  }

 private:
  void follow(const Field& include) {
    const fs::path file = include.path();
    if (isModelName(file))
      throw include.expected("a scene file", "a model goes under objects, as mesh: FILE");
    include.blame([&] { requireReadableFile(file); });
    const fs::path identity = fs::weakly_canonical(file);
    if (std::ranges::find(open_, identity) != open_.end())
      throw include.error(fmt::format("{} includes itself: the includes form a cycle", file.string()));
    if (open_.size() > kMaxIncludeDepth)
      throw include.error(fmt::format("includes nest deeper than the limit of {}", kMaxIncludeDepth));
    if (seen_.insert(identity).second) visit(file);
  }

  std::vector<fs::path> open_;
  std::set<fs::path> seen_;
};

// Items append, except that one with the name of an earlier file's item merges into it.
yaml::NodePtr joinItems(const std::vector<Field>& documents, std::string_view key) {
  struct Named {
    size_t index;
    const Field* document;
    int line;
  };
  std::unordered_map<std::string, Named> named;
  const auto list = yaml::makeAt(*documents.back().section(key).node(), yaml::Kind::kList);
  for (const Field& document : documents) {
    for (const Field& item : document.section(key).items()) {
      if (const auto name = item.find("name")) {
        const Named here{list->entries.size(), &document, name->node()->line};
        const auto [entry, isNew] = named.try_emplace(name->text(), here);
        if (!isNew) {
          Named& earlier = entry->second;
          if (earlier.document == &document)
            throw name->error(
                fmt::format("the name \"{}\" is already used on line {}; names are unique in their list",
                            name->text(), earlier.line));
          earlier = {earlier.index, &document, here.line};
          yaml::NodePtr& merged = list->entries[earlier.index].value;
          merged = yaml::overlay(merged, item.node());
          continue;
        }
      }
      list->entries.push_back({nullptr, item.node()});
    }
  }
  return list;
}

}  // namespace

void checkSceneKeys(const Field& document) {
  document.allowKeys({"version", "include", "profile", "frames", "image", "camera", "background", "ambient",
                      "materials", "objects", "lights", "conventions", "formats", "resolve"});
}

Field readWithIncludes(const fs::path& file) {
  IncludeWalker walker;
  walker.visit(file);
  if (walker.documents.empty())
    throw Error(fmt::format("{}: the file is empty; a scene needs a camera", file.string()));
  yaml::NodePtr merged = yaml::makeAt(*walker.documents.back().node(), yaml::Kind::kMap);
  for (const Field& document : walker.documents) merged = yaml::overlay(merged, document.node());
  const auto root = std::make_shared<yaml::Node>(*merged);
  for (yaml::Entry& entry : root->entries)
    if (entry.key->text == "objects" || entry.key->text == "lights")
      entry.value = joinItems(walker.documents, entry.key->text);
  return Field(root);
}

}  // namespace goldlight
