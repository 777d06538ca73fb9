// Stands for your engine: it draws floor.yaml by formula.
#pragma once

#include <cmath>
#include <vector>

inline constexpr int kSide = 96;

// RGB radiance, top row first. Light falls off with this power of the distance, and 2 is right.
inline std::vector<float> drawFloor(double falloffPower) {
  std::vector<float> radiance;
  for (int row = 0; row < kSide; ++row) {
    for (int column = 0; column < kSide; ++column) {
      const double x = 4 * (column + 0.5) / kSide - 2, z = 4 * (row + 0.5) / kSide - 2;
      const double distance = std::hypot(x - 0.5, 1.0, z + 0.5), cosine = 1 / distance;
      radiance.insert(radiance.end(), 3,
                      static_cast<float>(0.5 * 1.5 * cosine / std::pow(distance, falloffPower)));
    }
  }
  return radiance;
}
