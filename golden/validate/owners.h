// Whose the bad pixels are.
#pragma once

#include "golden/validate/faults/trials.h"

namespace goldlight {

// Lines that name the objects that they lie on, the lights that reach them, and the split or cube face that
// holds most. `light` is the one that is known to be wrong, if any is.
[[nodiscard]] std::vector<std::string> describeOwners(const Trials& trials, std::optional<size_t> light);

}  // namespace goldlight
