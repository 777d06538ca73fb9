// The sections that scenes and captures share. Each function lays what a section gives over the values
// passed.
#pragma once

#include "core/io/yaml/field.h"

namespace goldlight {

void readConventions(const Field& section, AccumulatorKind accumulator, Conventions& conventions);
void readFormats(const Field& section, Formats& formats);
void readResolve(const Field& section, Resolve& resolve);

// 1, 3 or 5 taps a side.
[[nodiscard]] int readShadowFilter(const Field& field);

// Refuses any of these keys that the map has.
void refuseKeys(const Field& map, const Words& keys, std::string_view reason, std::string_view hint = "");

}  // namespace goldlight
