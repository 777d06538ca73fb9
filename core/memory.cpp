#include "core/memory.h"

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "core/error.h"

namespace goldlight {
namespace {

constexpr size_t kNoMemoryLimit = std::numeric_limits<size_t>::max();

std::optional<size_t> chosenMemoryLimit;

// A group is also held to the limits of those around it.
size_t groupLimit(const std::filesystem::path& mount, std::filesystem::path group, const char* file) {
  size_t least = kNoMemoryLimit;
  for (;; group = group.parent_path()) {
    if (size_t limit = 0; std::ifstream(mount / group / file) >> limit) least = std::min(least, limit);
    if (group.empty()) return least;
  }
}

size_t containerLimit(const std::filesystem::path& root) {
  size_t least = kNoMemoryLimit;
  std::ifstream groups(root / "proc/self/cgroup");
  // Each line is ID:CONTROLLERS:/PATH. Version 2 names no controllers.
  for (std::string line; std::getline(groups, line);) {
    const std::filesystem::path group =
        std::filesystem::path(line.substr(line.find(":/") + 1)).relative_path();
    if (line.starts_with("0::"))
      least = std::min(least, groupLimit(root / "sys/fs/cgroup", group, "memory.max"));
    if (line.find(":memory:") != std::string::npos)
      least = std::min(least, groupLimit(root / "sys/fs/cgroup/memory", group, "memory.limit_in_bytes"));
  }
  return least;
}

}  // namespace

size_t memoryAllowance(const std::filesystem::path& root) {
  rlimit addressSpace{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &addressSpace);
  const auto machine = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return std::min<size_t>({machine, containerLimit(root), addressSpace.rlim_cur}) / 4 * 3;
}

void setMemoryLimit(std::optional<size_t> bytes) { chosenMemoryLimit = bytes; }

size_t memoryLimit() {
  static const size_t allowance = memoryAllowance();
  return chosenMemoryLimit.value_or(allowance);
}

void requireMemory(std::string_view job, size_t estimate) {
  const size_t allowed = memoryLimit();
  if (estimate <= allowed) return;
  throw Error(
      fmt::format("{}: this needs about {:.0f} MiB of memory, and the limit (--max-memory) is {:.0f} MiB\n"
                  "  hint: take a smaller size, fewer layers or smaller shadow maps, or raise the limit",
                  job, mebibytes(estimate), mebibytes(allowed)));
}

// getrusage() would count the parent's peak too.
size_t peakMemory() {
  std::ifstream status("/proc/self/status");
  size_t kibibytes = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:") status >> kibibytes;
  return kibibytes * 1024;
}

}  // namespace goldlight
