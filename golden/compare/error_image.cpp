#include "golden/compare/error_image.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/math/geometry.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

using ScreenColor = glm::vec<3, uint8_t>;

ScreenColor rampColor(float position) {
  static const std::array<glm::vec3, 5> kStops{
      {{0, 0, 0}, {90, 20, 130}, {215, 50, 80}, {255, 145, 50}, {255, 250, 170}}};
  const float scaled = std::clamp(position, 0.0F, 1.0F) * 4;
  const int stop = std::min(static_cast<int>(scaled), 3);
  return glm::mix(kStops[stop], kStops[stop + 1], scaled - static_cast<float>(stop)) + 0.5F;
}

bool differsAt(const View& view, size_t pixel) {
  for (size_t c = 0; c < std::min(view.reference.channels.size(), view.test.channels.size()); ++c)
    if (view.reference.channels[c].values[pixel] != view.test.channels[c].values[pixel]) return true;
  return false;
}

ScreenColor heatAt(const View& view, size_t pixel, float largest) {
  const float error = view.error.channels.front().values[pixel];
  if (!std::isfinite(error)) return {0, 255, 255};
  if (view.errorIsFlip) return rampColor(error);
  if (error > 0) return rampColor(0.5F + 0.5F * std::sqrt(error / largest));
  return view.low.channels.empty() && differsAt(view, pixel) ? ScreenColor(20, 40, 120) : ScreenColor(0);
}

}  // namespace

const View& mostTelling(const std::vector<View>& views) {
  const auto failed = std::find_if(views.begin(), views.end(), [](const View& view) { return !view.passed; });
  return failed == views.end() ? views.front() : *failed;
}

Picture heatMap(const View& view) {
  float largest = 0;
  for (const float error : view.error.channels.front().values)
    if (error > largest && std::isfinite(error)) largest = error;
  Picture picture{view.error.width, view.error.height, Buffer<uint8_t>(3 * view.error.pixelCount())};
  parallelRanges(view.error.pixelCount(), size_t{1} << 16, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const ScreenColor color = heatAt(view, i, largest);
      for (int c = 0; c < 3; ++c) picture.rgb[3 * i + c] = color[c];
    }
  });
  return picture;
}

Image absoluteDifference(const std::vector<View>& views) {
  Image image{views.front().test.width, views.front().test.height};
  for (const View& view : views) {
    for (size_t c = 0; c < view.test.channels.size(); ++c) {
      const Buffer<float>&a = view.reference.channels[c].values, &b = view.test.channels[c].values;
      float* difference = image.add(view.test.channels[c].name);
      for (size_t i = 0; i < a.size(); ++i) difference[i] = a[i] == b[i] ? 0 : std::abs(a[i] - b[i]);
    }
    if (view.errorIsFlip) image.channels.push_back({"flip.Y", view.error.channels.front().values});
  }
  return image;
}

}  // namespace goldlight
