// Keeps a JSON Schema true to the reader of its kind of file.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace goldlight::test {

// `read` takes a document's text, and throws Error if the reader refuses it. The documents are valid JSON
// ones that between them hold every map that the schema describes. For each such map, this checks that
// - the reader knows the same keys, and for each enum the same words;
// - some document accepts each word, bound, default and example;
// - none accepts a number past a bound.
void expectSchemaMatchesReader(const std::string& schemaFile, const std::vector<std::string>& documents,
                               const std::function<void(const std::string&)>& read);

}  // namespace goldlight::test
