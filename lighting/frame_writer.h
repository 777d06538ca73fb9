// Writes the tiles of a frame into its radiance, its layers and its picture.
#pragma once

#include "lighting/frame.h"
#include "lighting/layer_plan.h"
#include "lighting/light_pass.h"

namespace goldlight {

// Layers show the opaque surface at the first sample. The stage and the frame must outlive it.
class FrameWriter final : public TileObserver {
 public:
  FrameWriter(const Stage& stage, const FrameRequest& request, Frame& frame);

  [[nodiscard]] std::vector<uint32_t> watchedLights() const override;
  void surface(const Patch& patch, const GBufferTile& tile) override;
  void light(const Patch& patch, const GBufferTile& tile, const LightVisit& visit) override;
  void lit(const Patch& patch, const GBufferTile& tile, const Sums& sums, const Planes3& radiance) override;
  void pixels(ivec2 corner, const Planes3& radiance) override;

 private:
  struct Output {
    LayerChannel channel;
    float* values;
  };

  [[nodiscard]] bool shows(const Patch& patch) const {
    return !outputs_.empty() && patch.sample == 0 && !patch.blended;
  }
  [[nodiscard]] LightTerms& totalOf(const Patch& patch);
  void write(const Output& output, const Patch& patch, const Plane& plane) const;

  const Stage& stage_;
  Frame& frame_;
  std::vector<Output> outputs_;
  std::vector<std::vector<const Output*>> outputsOfLight_;
  Buffer<LightTerms> totals_;  // by tile, for the diffuse and specular layers
};

}  // namespace goldlight
