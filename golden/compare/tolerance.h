// How far two images may differ. docs/suites.md describes the keys.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace goldlight {

class Field;

struct Tolerance {
  static constexpr double kDefaultAbs = 1e-6;
  static constexpr double kDefaultPpd = 67.0206;

  // A pixel is over when a channel differs by more than abs + rel * |reference|.
  std::optional<double> abs;
  std::optional<double> rel;
  double maxPixels = 0;
  bool maxPixelsIsPercent = false;
  std::optional<double> hard;
  int shift = 0;
  std::optional<double> flipMean;
  std::optional<double> flipWindow;
  double ppd = kDefaultPpd;
  std::filesystem::path mask;
  std::vector<std::string> layers;  // empty: all of the reference's

  [[nodiscard]] bool limitsFlip() const { return flipMean || flipWindow; }
  [[nodiscard]] bool flipReplacesColorTest() const { return limitsFlip() && !abs && !rel; }
};

// One key that takes a number, from a suite or an option.
void readToleranceNumber(std::string_view key, const Field& value, Tolerance& tolerance);

[[nodiscard]] Tolerance readTolerance(const Field& map);

}  // namespace goldlight
