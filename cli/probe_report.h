// A pixel's history as text and as JSON.
#pragma once

#include <string>

#include "lighting/probe.h"

namespace goldlight::cli {

[[nodiscard]] std::string probeText(const Probe& probe);
[[nodiscard]] std::string probeJson(const Probe& probe);

}  // namespace goldlight::cli
