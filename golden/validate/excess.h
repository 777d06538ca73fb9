// How far a captured image lies outside its bounds.
#pragma once

#include "golden/validate/bounds.h"

namespace goldlight {

// For a value that is not finite.
inline constexpr float kEndlessExcess = 1000;

// A radiance that is negligible in this frame: a small part of what its drawn pixels typically hold.
[[nodiscard]] float radianceFloor(const ImageRange& radiance, const Resolve& resolve);

// An error counts against `constant + relative * the value`, so that 0.1 is about as wrong as 10% in
// radiance.
struct ErrorScale {
  float constant;
  float relative;

  [[nodiscard]] float at(float value) const { return constant + relative * std::abs(value); }
};

[[nodiscard]] ErrorScale errorScale(Quantity quantity, float radianceFloor);

// By slot: 0 inside the bounds, else the scaled distance from them.
[[nodiscard]] Buffer<float> excessOf(const Observed& observed, const ImageRange& range, float radianceFloor);

}  // namespace goldlight
