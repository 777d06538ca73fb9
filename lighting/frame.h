// A frame: visibility, shadow maps, G-buffer, accumulation and resolve, in order.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/image/image.h"
#include "core/scene/scene.h"

namespace goldlight {

struct FrameRequest {
  int frame = 0;
  bool radiance = true;             // fill Frame::image
  bool picture = true;              // fill Frame::picture
  std::vector<std::string> layers;  // as in --layers: "all", "normal", "shadow.sun"
  // When set, every map is drawn whole and handed over, one at a time. The part is "split1", "+x" or "spot".
  std::function<void(const Light& light, const std::string& part, const Image& map)> onShadowMap;

  // Neither of these changes a bit of the result.
  size_t shadowPoolBytes = size_t{256} << 20;
  bool cullLights = true;
};

struct PassTime {
  std::string name;
  double milliseconds = 0;
};

struct ShadowStats {
  std::string light;
  std::vector<double> texels;  // metres: each of a sun's splits, or a local light's at a distance of 1 m
};

struct FrameStats {
  std::vector<PassTime> passes;
  size_t triangles = 0;
  size_t shadowMapsDrawn = 0;
  size_t shadowBatches = 0;
  std::vector<ShadowStats> shadows;
};

struct Frame {
  Image image;  // R, G, B and the layers
  Picture picture;
  FrameStats stats;
  std::vector<std::string> warnings;
};

// Holds what frames of one scene share: meshes as the rasterizer wants them, and static shadow maps.
// A frame has the same bits whichever frames came before it, for any thread count and SIMD target.
class Renderer {
 public:
  // The scene must outlive this.
  explicit Renderer(const Scene& scene);
  ~Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;

  // Throws Error for an unknown layer, a frame that the scene lacks or a damaged texture.
  [[nodiscard]] Frame render(const FrameRequest& request = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// About the most bytes that rendering will take, textures included. Takes none of them, and decodes nothing.
[[nodiscard]] size_t estimateMemory(const Scene& scene, const FrameRequest& request);

}  // namespace goldlight
