// Results in words, for a terminal, JUnit and the report alike.
#pragma once

#include <string>
#include <vector>

#include "golden/compare/result.h"

namespace goldlight {

// "ok", "FAIL", "ERROR" for bad input, or "xfail" for a failure that was expected.
[[nodiscard]] const char* verdictWord(const CaseResult& result);

// The figures, the faults and the details: all but the reason, the hint and the commands.
[[nodiscard]] std::vector<std::string> findingsOf(const CaseResult& result);

// The probe command for the worst pixel, then the case's own.
[[nodiscard]] std::vector<std::string> commandsOf(const CaseResult& result);

// All of it, in lines without control characters.
[[nodiscard]] std::string describeCase(const CaseResult& result);

// "3 of 12 cases failed"
[[nodiscard]] std::string describeRun(const RunResult& run);

}  // namespace goldlight
