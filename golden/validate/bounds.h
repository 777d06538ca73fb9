// For each pixel of each judged image, the range that a correct renderer can produce. Does not look at how
// the capture fits it: see verdict.h.
#pragma once

#include "golden/validate/light_range.h"
#include "golden/validate/observed.h"

namespace goldlight {

// By channel, then by slot. An infinite end means that the value is not judged.
using ImageRange = Ranged<std::vector<Buffer<float>>>;

// Changes to what is drawn on the way. Each may be empty.
struct Edits {
  SurfaceEdit surface;
  std::function<void(const SampleTile&, SurfaceRange&)> surfaceRange;
  std::function<void(const SampleTile&, const GBufferTile&, size_t light, Ranged<Plane>&)> shadow;
  ShadeFunction shade;
  std::function<float(float)> radiance;  // these two never fall as their argument rises
  std::function<float(float)> picture;
};

// Sees what each light adds to each tile by the reference, from many threads.
using LightListener = std::function<void(const SampleTile&, size_t light, const LightTerms&)>;

struct BoundsJob {
  const Stage& stage;  // with the capture's conventions, and no narrow format
  const Capture& capture;
  std::span<const Observed> observed;
  const Samples& samples;
  const ShadowRanges& shadows;
  Edits edits;
  LightListener onLight;
  bool centersOnly = false;  // much quicker, and the ends then say nothing
};

// One for each of the observed images, with room for its file's rounding. Where radiance is judged, the
// picture is held to the capture's own radiance.
[[nodiscard]] std::vector<ImageRange> boundImages(const BoundsJob& job);

// Puts the capture's own G-buffer in place of the reference's, as far as it goes. The capture must outlive
// it.
[[nodiscard]] std::function<void(const SampleTile&, SurfaceRange&)> capturedSurfaces(const SurfaceView& view,
                                                                                     const Capture& capture,
                                                                                     bool withDepth);

}  // namespace goldlight
