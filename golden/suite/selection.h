// Which cases a run takes.
#pragma once

#include <string>
#include <vector>

namespace goldlight {

struct Selection {
  std::vector<std::string> filters;  // globs; none takes every case
  int shard = 1;                     // from 1
  int shards = 1;

  // The indices of the names that pass the filters and fall to this shard, which takes every `shards`th of
  // them.
  [[nodiscard]] std::vector<size_t> pick(const std::vector<std::string>& names) const;
  // Why a run of these names has nothing to do in any shard, or "".
  [[nodiscard]] std::string whyEmpty(const std::vector<std::string>& names) const;
};

// A glob also matches the very name that it spells, and a scene's glob matches its frames: NAME.0000 and on.
[[nodiscard]] bool matchesAny(const std::vector<std::string>& globs, const std::string& name);

// A glob that matches this text alone.
[[nodiscard]] std::string escapedForGlob(const std::string& text);

}  // namespace goldlight
