// goldlight as a library: load a scene, render it, compare images, and validate another renderer's.
// Bad input throws std::runtime_error, whose message names the cause and the place. Nothing here prints.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace goldlight::api {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::string> channels{"R", "G", "B"};  // layers have their names in an EXR, such as "normal.X"
  std::vector<float> values;                         // rows from the top, channels interleaved
  bool linear = true;                                // false for a picture: 8 bits, encoded, as 0..1

  [[nodiscard]] float at(int x, int y, const std::string& channel) const;
};

struct Frame {
  Image radiance;  // with the layers that were asked for
  Image picture;
  std::vector<std::string> warnings;
};

struct Result {
  bool passed = false;
  std::string text;  // as the command line prints it
  std::string json;  // as --json writes it, with every figure

  size_t badPixels = 0;             // over the tolerance, or outside their bounds
  std::string stage;                // of a validation: the first that is wrong, or ""
  std::vector<std::string> faults;  // of a validation: their ids, best first
};

// Copies share one scene. Any number of threads may use it at once.
class Scene {
 public:
  // A YAML scene or a model. Each of `sets` is KEY=VALUE, as with --set: "image.size=[320, 180]".
  explicit Scene(const std::filesystem::path& file, const std::vector<std::string>& sets = {});

  [[nodiscard]] int width() const;
  [[nodiscard]] int height() const;
  [[nodiscard]] int frames() const;

  // `layers` are as with --layers.
  [[nodiscard]] Frame render(int frame = 0, const std::vector<std::string>& layers = {}) const;

  // Writes FILE.glb and FILE.json.
  void exportTo(const std::filesystem::path& glb, int frame = 0) const;

  // A linear image is radiance and whichever layers its channels name, and another is the final picture.
  // `settings` is a capture's manifest without `images`: "{origin: bottom_left, formats: {accumulation:
  // f32}}".
  [[nodiscard]] Result validate(const std::vector<Image>& images, const std::string& settings = "") const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// `tolerance` is as in a suite: "{abs: 0.01, max_pixels: 0.1%}".
[[nodiscard]] Result compare(const Image& reference, const Image& test, const std::string& tolerance = "");

[[nodiscard]] Image readImage(const std::filesystem::path& file);
// An .exr of every channel, or a .png of a picture. The file is written whole or not at all.
void writeImage(const std::filesystem::path& file, const Image& image);

// For the whole process, while nothing else here runs. 0, the default, is one per core.
void setThreadCount(int threads);

[[nodiscard]] std::string version();

}  // namespace goldlight::api
#pragma GCC visibility pop
