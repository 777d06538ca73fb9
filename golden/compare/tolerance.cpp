#include "golden/compare/tolerance.h"

#include <cmath>

#include "core/io/text.h"
#include "core/io/yaml/field.h"

namespace goldlight {
namespace {

void readMaxPixels(const Field& value, Tolerance& tolerance) {
  std::string_view text = value.text();
  const bool percent = text.ends_with('%');
  text = text.substr(0, text.find_last_not_of(' ', text.size() - (percent ? 2 : 1)) + 1);
  const double number = parseNumber(text).value_or(-1);
  if (number < 0 || (percent ? number > 100 : number != std::floor(number)))
    throw value.expected("a whole number of pixels, or a share such as 0.1%");
  tolerance.maxPixels = number;
  tolerance.maxPixelsIsPercent = percent;
}

}  // namespace

void readToleranceNumber(std::string_view key, const Field& value, Tolerance& tolerance) {
  constexpr int kMaxShift = 16;
  // Below 2, FLIP's edge filters underflow.
  constexpr Range kPpdRange{2, 1000};
  if (key == "abs") tolerance.abs = value.number(kNotNegative);
  if (key == "rel") tolerance.rel = value.number(kNotNegative);
  if (key == "max_pixels") readMaxPixels(value, tolerance);
  if (key == "hard") tolerance.hard = value.number(kNotNegative);
  if (key == "shift") tolerance.shift = value.integer(0, kMaxShift);
  if (key == "flip_mean") tolerance.flipMean = value.number(kZeroToOne);
  if (key == "flip_window") tolerance.flipWindow = value.number(kZeroToOne);
  if (key == "ppd") tolerance.ppd = value.number(kPpdRange);
}

Tolerance readTolerance(const Field& map) {
  map.allowKeys(
      {"abs", "rel", "max_pixels", "hard", "shift", "flip_mean", "flip_window", "ppd", "mask", "layers"});
  Tolerance tolerance;
  for (const auto& [key, value] : map.entries()) readToleranceNumber(key.text(), value, tolerance);
  if (const auto mask = map.find("mask")) tolerance.mask = mask->path();
  if (const auto layers = map.find("layers"))
    for (const Field& layer : layers->itemsOrOne()) tolerance.layers.push_back(layer.text());
  return tolerance;
}

}  // namespace goldlight
