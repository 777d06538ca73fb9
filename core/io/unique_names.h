#pragma once

#include <string>
#include <unordered_map>

namespace goldlight {

// Hands out each name once.
class UniqueNames {
 public:
  // `name` or, when that is taken, `name_1`, `name_2` and so on.
  std::string claim(const std::string& name) {
    const auto [entry, isNew] = repeats_.try_emplace(name, 0);
    if (isNew) return name;
    int& repeats = entry->second;
    while (true) {
      std::string numbered = name + '_' + std::to_string(++repeats);
      if (repeats_.try_emplace(numbered, 0).second) return numbered;
    }
  }

 private:
  std::unordered_map<std::string, int> repeats_;
};

}  // namespace goldlight
