// Names the known faults that account for a capture's bad pixels. A wrong name is worse than none.
#pragma once

#include "golden/compare/result.h"
#include "golden/validate/faults/trials.h"

namespace goldlight {

struct Diagnosis {
  std::vector<NamedFault> faults;  // best first; several only where they can't be told apart
  std::optional<Guess> best;       // of the first
  std::vector<std::string> notes;  // settings that would pass, or what is known of a fault without a name
};

[[nodiscard]] Diagnosis diagnose(const Trials& trials);

}  // namespace goldlight
