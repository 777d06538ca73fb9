// OpenEXR allocates what an attribute claims before reading it: 2 GiB, for one damaged byte.
#pragma once

#include "core/io/images/source.h"

namespace goldlight {

// Throws Error with a reason if an attribute is longer than the file.
void requireAttributesFit(const ImageSource& source);

}  // namespace goldlight
