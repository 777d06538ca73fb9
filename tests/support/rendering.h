// Rendering from scene text, for the test programs that link the renderer and the scene reader.
#pragma once

#include <gtest/gtest.h>

#include <bit>

#include "core/io/scene_file.h"
#include "lighting/frame.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {

using Words = std::vector<std::string>;

// The text may name the files of scenes/assets as assets/NAME.
inline Scene sceneFrom(std::string_view yaml, const Words& sets = {}) {
  const Sandbox box;
  std::filesystem::create_directory_symlink(sourceDir() / "scenes/assets", box / "assets");
  return readScene(box.write("scene.yaml", yaml), {.sets = sets});
}

inline Scene shippedScene(const std::string& name, ivec2 size, const Words& sets = {}) {
  return readScene(sourceDir() / "scenes" / (name + ".yaml"), {.sets = sets, .size = size});
}

inline Image imageOf(const Scene& scene, const Words& layers = {}, int frame = 0) {
  return Renderer(scene).render({.frame = frame, .layers = layers}).image;
}

inline const Buffer<float>& planeOf(const Image& image, const std::string& name) {
  const Channel* channel = image.find(name);
  if (channel == nullptr) throw std::runtime_error("no channel " + name);
  return channel->values;
}

// A pixel of three channels: tripleAt(image, i) is its radiance, and tripleAt(image, i, "normal.", "XYZ") its
// normal.
inline dvec3 tripleAt(const Image& image, size_t pixel, const std::string& prefix = "",
                      std::string_view axes = "RGB") {
  return {planeOf(image, prefix + axes[0])[pixel], planeOf(image, prefix + axes[1])[pixel],
          planeOf(image, prefix + axes[2])[pixel]};
}

inline size_t centreOf(const Image& image) {
  return static_cast<size_t>(image.height / 2) * image.width + image.width / 2;
}

inline bool isNear(dvec3 actual, dvec3 expected, double relative, double absolute = 0) {
  return glm::all(glm::lessThanEqual(glm::abs(actual - expected), absolute + relative * glm::abs(expected)));
}

inline testing::AssertionResult near(dvec3 actual, dvec3 expected, double relative, double absolute = 0) {
  if (isNear(actual, expected, relative, absolute)) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << actual.x << ", " << actual.y << ", " << actual.z
                                     << "; expected " << expected.x << ", " << expected.y << ", "
                                     << expected.z;
}

// The share of pixels at which three channels differ by more than absolute + relative * |reference|.
inline double shareOver(const Image& actual, const Image& reference, double relative, double absolute,
                        const std::string& prefix = "", std::string_view axes = "RGB") {
  double over = 0;
  for (size_t i = 0; i < reference.pixelCount(); ++i)
    over +=
        isNear(tripleAt(actual, i, prefix, axes), tripleAt(reference, i, prefix, axes), relative, absolute)
            ? 0
            : 1;
  return over / static_cast<double>(reference.pixelCount());
}

inline testing::AssertionResult sameBits(const Image& actual, const Image& expected) {
  if (actual.channels.size() != expected.channels.size() || actual.pixelCount() != expected.pixelCount())
    return testing::AssertionFailure() << "other channels, or another size";
  for (const Channel& channel : expected.channels) {
    const Buffer<float>& values = planeOf(actual, channel.name);
    for (size_t i = 0; i < expected.pixelCount(); ++i)
      if (std::bit_cast<uint32_t>(values[i]) != std::bit_cast<uint32_t>(channel.values[i]))
        return testing::AssertionFailure()
               << channel.name << " at " << i % expected.width << ", " << i / expected.width << " is "
               << values[i] << ", not " << channel.values[i];
  }
  return testing::AssertionSuccess();
}

}  // namespace goldlight::test
