// Results as JUnit XML, in the form that Ant's schema and Jenkins's both accept.
#pragma once

#include <string>

#include "golden/compare/result.h"

namespace goldlight {

[[nodiscard]] std::string resultJunit(const RunResult& run);

}  // namespace goldlight
