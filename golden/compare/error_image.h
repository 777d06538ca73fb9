// Pictures of where a view is wrong.
#pragma once

#include "golden/compare/result.h"

namespace goldlight {

// The first that failed, or else the first. There must be one.
[[nodiscard]] const View& mostTelling(const std::vector<View>& views);

// Black where all is well. Bad pixels run from red to yellow at the worst, and are cyan where they are not
// finite; a difference that the tolerance allows is dark blue. FLIP runs from black through purple to yellow
// at 1. The view must have an `error`.
[[nodiscard]] Picture heatMap(const View& view);

// |reference - test| in each channel of the views, which must have both, and any FLIP error as flip.Y.
[[nodiscard]] Image absoluteDifference(const std::vector<View>& views);

}  // namespace goldlight
