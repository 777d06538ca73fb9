// OpenEXR allocates what an attribute claims before reading it: 2 GiB, for one damaged byte.
#pragma once

#include <cstdio>

namespace goldlight {

// Throws Error with a reason if an attribute is longer than the file. Leaves the file at its start.
void requireAttributesFit(std::FILE* file);

}  // namespace goldlight
