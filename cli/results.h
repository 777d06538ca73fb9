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

  // Runs the job with settings that print each case as it ends, and pack its views if there is a report. Then
  // prints the summary and writes the files. It writes them too if the job throws, so that an earlier run's
  // can't be taken for this one's.
  [[nodiscard]] ExitStatus produce(RunSettings settings,
                                   const std::function<RunResult(RunSettings&)>& job) const;
};

// --json, --junit and --report.
void declareResults(Command& command, ResultOptions& options);

// --filter, --shard, --max-memory, --threads and --simd.
void declareRun(Command& command, RunSettings& settings);

// Bad input goes to standard error. Under GitHub Actions, a failure is also an annotation.
void sayCase(const CaseResult& result);

[[nodiscard]] ExitStatus exitStatusOf(const RunResult& run);

}  // namespace goldlight::cli
