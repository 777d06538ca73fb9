// What another renderer drew, decoded to the reference's own terms. Does not judge it.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/image/buffer.h"
#include "core/scene/names.h"

namespace goldlight {

// How far a file's own rounding may have moved a value: absolute + relative * |value|, in the stored
// encoding.
struct Rounding {
  float absolute = 0;
  float relative = 0;
};

// Of the scene's size, top row first. Values that are not finite are kept.
struct CapturedImage {
  std::vector<Buffer<float>> planes;
  Rounding rounding;
  std::string file;  // for messages
};

enum class DepthEncoding { kLinear, kWindow, kWindowReversed };
enum class NormalEncoding { kSigned, kUnsigned, kOctahedral };

template <>
inline constexpr auto kNames<DepthEncoding> = names("linear", "window", "window_reversed");
template <>
inline constexpr auto kNames<NormalEncoding> = names("signed", "unsigned", "octahedral");

// What a light's shadow may do differently. Absent values come from the scene's settings.
struct ShadowAllowance {
  std::optional<double> texel;  // metres
  std::optional<int> filter;
  std::optional<double> bias;  // metres
};

struct Capture {
  int frame = 0;
  bool bottomUp = false;  // the files had `origin: bottom_left`; the planes here are already turned over
  Formats formats{Format::kSrgb8, Format::kUnorm10, Format::kUnorm8, DepthFormat::kD24, Format::kF16};
  Conventions conventions;  // the scene's, with the manifest's over them
  Resolve resolve;          // likewise
  int subpixelBits = 8;
  double anisotropy = 1;
  std::map<std::string, ShadowAllowance> shadowAllowances;  // by light

  std::optional<CapturedImage> radiance;   // R, G, B
  std::optional<CapturedImage> picture;    // `final`: R, G, B in 0..1, still encoded
  std::optional<CapturedImage> depth;      // metres along the camera's axis; 0 where nothing is drawn
  std::optional<CapturedImage> normal;     // X, Y, Z in the world, not normalised again
  std::optional<CapturedImage> baseColor;  // linear R, G, B
  std::optional<CapturedImage> roughness;
  std::optional<CapturedImage> metallic;
  std::map<std::string, CapturedImage> shadows;  // S, by light

  // How the files stored them, which their rounding applies to.
  DepthEncoding depthEncoding = DepthEncoding::kLinear;
  NormalEncoding normalEncoding = NormalEncoding::kSigned;
  bool baseColorSrgb = false;
};

// Reads a manifest, a folder's capture.yaml, or one bare image. Throws Error, also for an image of another
// size than the scene's, a light that the scene lacks and a frame past its last. `frame` serves unless a
// manifest names one.
[[nodiscard]] Capture readCapture(const std::filesystem::path& file, const Scene& scene, int frame = 0);

class Field;
struct CaptureFile;

// From images in memory, of the scene's size, each taken as a bare file would be. `settings` is a manifest
// without `images`.
[[nodiscard]] Capture captureOfImages(const std::vector<CaptureFile>& images, const Field& settings,
                                      const Scene& scene);

}  // namespace goldlight
