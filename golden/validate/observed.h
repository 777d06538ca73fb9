// The images of a capture that are judged, in pipeline order.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "golden/validate/capture.h"

namespace goldlight {

enum class Quantity { kDepth, kNormal, kBaseColor, kRoughness, kMetallic, kShadow, kRadiance, kPicture };

struct Observed {
  Quantity quantity;
  std::string name;                      // as in the manifest: "base_color", "shadow.sun", "final"
  const CapturedImage* image = nullptr;  // null for radiance that is bounded but not judged
  size_t light = 0;                      // a shadow's

  // "depth", "normal", "material", "shadow", "radiance" or "final".
  [[nodiscard]] std::string stage() const;
  [[nodiscard]] std::vector<std::string> channels() const;
  [[nodiscard]] bool inGBuffer() const { return quantity < Quantity::kShadow; }
};

// Radiance is always among them. No `stages` means all. Throws Error for one that is unknown or absent.
[[nodiscard]] std::vector<Observed> observe(const Scene& scene, const Capture& capture,
                                            std::span<const std::string> stages);

[[nodiscard]] size_t indexOf(std::span<const Observed> observed, Quantity quantity);

// The same capture with only these pixels, in their order.
[[nodiscard]] Capture gatherPixels(const Capture& capture, std::span<const int32_t> pixels);

}  // namespace goldlight
