#include "tests/support/schema_check.h"

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>

#include "tests/support/errors.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

using nlohmann::json;
using Pointer = json::json_pointer;

// The words that follow a phrase in a message, to the end of its line.
std::set<std::string> wordsAfter(const std::string& message, const std::string& phrase) {
  const size_t start = message.find(phrase);
  if (start == std::string::npos) return {};
  const std::string rest = message.substr(start + phrase.size());
  std::istringstream list(rest.substr(0, std::min(rest.find('\n'), rest.find(", got "))));
  std::set<std::string> words;
  // "shadow.LIGHT" stands for a pattern, and is no key.
  for (std::string word; std::getline(list >> std::ws, word, ',');)
    if (word.find('.') == std::string::npos) words.insert(word);
  return words;
}

class SchemaChecker {
 public:
  SchemaChecker(std::string file, std::function<void(const std::string&)> read)
      : file_(std::move(file)), read_(std::move(read)) {}

  void check(const std::vector<std::string>& documents) {
    const json& root = schemaNamed(file_);
    for (const std::string& text : documents) {
      ASSERT_EQ(errorOf([&] { read_(text); }), "") << text;
      findSites({&root, file_}, json::parse(text), Pointer());
    }
    expectEveryMapHasASite(root);
    for (const auto& [schema, map] : maps_) {
      checkKeys(*schema, map.sites.front());
      for (const auto& property : schema->at("properties").items())
        checkValues({&property.value(), map.file}, property.key(), map.sites);
    }
  }

 private:
  struct Schema {
    const json* node;
    std::string file;
  };
  struct Site {
    json document;
    Pointer pointer;
  };
  struct Map {
    std::string file;
    std::vector<Site> sites;
  };

  const json& schemaNamed(const std::string& file) {
    if (!files_.contains(file)) files_[file] = json::parse(contentsOf(sourceDir() / "schemas" / file));
    return files_[file];
  }

  // The schema itself, and all that it refers to or chooses between.
  std::vector<Schema> formsOf(const Schema& schema) {
    std::vector<Schema> forms{schema};
    for (size_t i = 0; i < forms.size(); ++i) {
      const Schema form = forms[i];
      if (form.node->contains("anyOf"))
        for (const json& choice : form.node->at("anyOf")) forms.push_back({&choice, form.file});
      if (!form.node->contains("$ref")) continue;
      const std::string target = form.node->at("$ref");
      const std::string file = target.starts_with('#') ? form.file : target.substr(0, target.find('#'));
      forms.push_back({&schemaNamed(file).at(Pointer(target.substr(target.find('#') + 1))), file});
    }
    return forms;
  }

  void findSites(const Schema& schema, const json& document, const Pointer& at) {
    const json& value = document.at(at);
    for (const auto& [form, file] : formsOf(schema)) {
      if (value.is_array() && form->contains("items"))
        for (size_t i = 0; i < value.size(); ++i) findSites({&form->at("items"), file}, document, at / i);
      if (!value.is_object() || !form->contains("additionalProperties")) continue;
      const bool hasKeys = form->contains("properties");
      if (hasKeys) maps_.try_emplace(form, Map{file}).first->second.sites.push_back({document, at});
      for (const auto& entry : value.items()) {
        if (hasKeys && !form->at("properties").contains(entry.key())) continue;
        findSites(
            {hasKeys ? &form->at("properties").at(entry.key()) : &form->at("additionalProperties"), file},
            document, at / entry.key());
      }
    }
  }

  void expectEveryMapHasASite(const json& schema) const {
    if (!schema.is_structured()) return;
    EXPECT_TRUE(!schema.contains("properties") || maps_.contains(&schema)) << "no document holds " << schema;
    for (const json& child : schema) expectEveryMapHasASite(child);
  }

  [[nodiscard]] std::string errorWith(Site site, const std::string& key, const json& value) const {
    site.document[site.pointer / key] = value;
    return errorOf([&] { read_(site.document.dump()); });
  }

  void checkKeys(const json& schema, const Site& site) const {
    std::set<std::string> keys;
    for (const auto& property : schema.at("properties").items()) keys.insert(property.key());
    EXPECT_EQ(wordsAfter(errorWith(site, "qqqqqqqq", 0), "the choices are "), keys)
        << site.pointer.to_string();
  }

  static void collectSamples(const json& form, std::vector<json>& valid, std::vector<json>& invalid) {
    const std::string type = form.contains("type") && form.at("type").is_string() ? form.at("type") : "";
    const double step = type == "integer" ? 1 : 0.01;
    for (const char* key : {"enum", "examples"})
      for (const json& value : form.value(key, json::array())) valid.push_back(value);
    for (const char* key : {"default", "minimum", "maximum"})
      if (form.contains(key)) valid.push_back(form.at(key));
    if (type == "boolean") valid.insert(valid.end(), {true, false});
    if (form.contains("minimum")) invalid.emplace_back(form.at("minimum").get<double>() - step);
    if (form.contains("maximum")) invalid.emplace_back(form.at("maximum").get<double>() + step);
    if (form.contains("exclusiveMinimum")) invalid.push_back(form.at("exclusiveMinimum"));
    if (form.contains("enum") && form.at("enum").front().is_number()) invalid.emplace_back(2);
  }

  void checkValues(const Schema& schema, const std::string& key, const std::vector<Site>& sites) {
    SCOPED_TRACE(sites.front().pointer.to_string() + "/" + key);
    const auto accepted = [&](const json& value) {
      return std::ranges::any_of(sites,
                                 [&](const Site& site) { return errorWith(site, key, value).empty(); });
    };
    std::vector<json> valid;
    std::vector<json> invalid;
    for (const Schema& form : formsOf(schema)) {
      collectSamples(*form.node, valid, invalid);
      if (!form.node->contains("enum") || !form.node->at("enum").front().is_string()) continue;
      std::set<std::string> words;
      for (const Site& site : sites)
        words.merge(wordsAfter(errorWith(site, key, "qqqqqqqq"), "expected one of "));
      EXPECT_EQ(words, form.node->at("enum").get<std::set<std::string>>());
    }
    for (const json& value : valid)
      EXPECT_TRUE(accepted(value)) << value << ": " << errorWith(sites.front(), key, value);
    for (const json& value : invalid) EXPECT_FALSE(accepted(value)) << value;
  }

  std::string file_;
  std::function<void(const std::string&)> read_;
  std::map<std::string, json> files_;
  std::map<const json*, Map> maps_;
};

}  // namespace

void expectSchemaMatchesReader(const std::string& schemaFile, const std::vector<std::string>& documents,
                               const std::function<void(const std::string&)>& read) {
  SchemaChecker(schemaFile, read).check(documents);
}

}  // namespace goldlight::test
