// How much memory a job may take.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string_view>

namespace goldlight {

// Three quarters of the least of: the machine's memory, its control groups' limits and `ulimit -v`.
// /proc and /sys are looked for under `root`.
[[nodiscard]] size_t memoryAllowance(const std::filesystem::path& root = "/");

// For the whole process; call it between jobs. Absent, as at first, it is memoryAllowance().
void setMemoryLimit(std::optional<size_t> bytes);
[[nodiscard]] size_t memoryLimit();

// Throws Error when the estimate is above the limit.
void requireMemory(std::string_view job, size_t estimate);

// The most that this process has held so far.
[[nodiscard]] size_t peakMemory();

[[nodiscard]] inline double mebibytes(size_t bytes) { return static_cast<double>(bytes) / (1 << 20); }

}  // namespace goldlight
