// The process's memory limit, for as long as this lives.
#pragma once

#include "core/memory.h"

namespace goldlight::test {

class MemoryLimit {
 public:
  explicit MemoryLimit(size_t bytes) { setMemoryLimit(bytes); }
  ~MemoryLimit() { setMemoryLimit({}); }
  MemoryLimit(const MemoryLimit&) = delete;
  MemoryLimit& operator=(const MemoryLimit&) = delete;
};

}  // namespace goldlight::test
