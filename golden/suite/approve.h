// Making goldens of what a suite renders now.
#pragma once

#include "golden/suite/case_run.h"
#include "golden/suite/suite.h"

namespace goldlight {

enum class Approval { kWrite, kDryRun };

// Writes each golden that is missing, damaged or fails, and lists it in the case's `approved`. A case with
// `expect: fail` keeps the goldens that it has. A render that is not finite, or of one colour, is bad input.
[[nodiscard]] RunResult approveSuite(const Suite& suite, const RunSettings& settings, Approval approval);

}  // namespace goldlight
