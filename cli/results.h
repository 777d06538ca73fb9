// How diff, check, approve, merge and validate give their results.
#pragma once

#include <filesystem>

#include "cli/command.h"
#include "golden/suite/case_run.h"

namespace goldlight::cli {

struct ResultOptions {
  std::filesystem::path json;
  std::filesystem::path junit;
  std::filesystem::path report;

  // Call it first: it keeps standard output clear for "-". The settings print each case as it ends, and pack
  // its views if there is a report.
  [[nodiscard]] RunSettings begin(RunSettings settings = {}) const;
  // Prints the summary and writes the files.
  [[nodiscard]] ExitStatus finish(RunResult run) const;
};

// --json, --junit and --report.
void declareResults(Command& command, ResultOptions& options);

// --filter, --shard, --max-memory, --threads and --simd.
void declareRun(Command& command, RunSettings& settings);

// Bad input goes to standard error. Under GitHub Actions, a failure is also an annotation.
void sayCase(const CaseResult& result);

[[nodiscard]] ExitStatus exitStatusOf(const RunResult& run);

}  // namespace goldlight::cli
