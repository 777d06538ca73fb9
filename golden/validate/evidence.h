// A capture beside its bounds: all that the verdict, the diagnosis and the report look at.
#pragma once

#include "golden/validate/excess.h"
#include "golden/validate/gain_fit.h"

namespace goldlight {

// Slots are pixels. The scene and the capture must outlive it.
struct Evidence {
  Evidence(const Scene& original, const Capture& judged, std::span<const std::string> stages);

  [[nodiscard]] ivec2 size() const { return scene.size; }
  [[nodiscard]] const ImageRange& radiance() const { return ranges[indexOf(observed, Quantity::kRadiance)]; }

  const Capture& capture;
  Scene scene;  // as the capture's manifest says that it was drawn, but with no narrow format
  std::vector<Observed> observed;
  MeshCache meshes;
  Stage stage;
  Coverage coverage;
  Samples samples;
  ShadowRanges shadows;
  LightShares shares;
  std::vector<ImageRange> ranges;  // like `excess`, one for each observed image
  float radianceFloor;
  std::vector<Buffer<float>> excess;  // empty for an image that is not judged
  std::vector<const Draw*> shown;     // by pixel; null for the background
  std::vector<bool> firm;
};

}  // namespace goldlight
