#include "golden/validate/capture_decoding.h"

#include <cmath>

#include "core/math/srgb.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

// Cigolle et al. 2014: the lower half of an octahedron is folded over the upper.
dvec3 fromOctahedral(dvec2 stored) {
  const dvec2 folded = 2.0 * stored - 1.0;
  const double z = 1 - std::abs(folded.x) - std::abs(folded.y);
  const dvec2 signs{folded.x < 0 ? -1 : 1, folded.y < 0 ? -1 : 1};
  return glm::normalize(dvec3(z < 0 ? (1.0 - glm::abs(dvec2(folded.y, folded.x))) * signs : folded, z));
}

// `nearness` is 1 at the near plane and 0 at the far one.
double depthFromWindow(double nearness, const Camera& camera) {
  if (nearness <= 0) return 0;
  if (camera.orthographic) return glm::mix(camera.far, camera.near, nearness);
  return 1 / glm::mix(1 / camera.far, 1 / camera.near, nearness);
}

}  // namespace

void decodeCapturedDepth(DepthEncoding encoding, const Camera& camera, CapturedImage& image) {
  // The far plane, as a float and then the file may have rounded it down.
  const double cleared = camera.far * (1 - 2.0 * image.rounding.relative - 0x1p-23);
  for (float& depth : image.planes[0]) {
    if (depth == 0 || std::isinf(depth)) {
      depth = 0;
    } else if (encoding == DepthEncoding::kLinear) {
      if (depth >= cleared) depth = 0;
    } else {
      depth = static_cast<float>(
          depthFromWindow(encoding == DepthEncoding::kWindow ? 1.0 - depth : depth, camera));
    }
  }
}

void decodeCapturedNormals(NormalEncoding encoding, const std::optional<dmat3>& viewToWorld,
                           CapturedImage& image) {
  std::vector<Buffer<float>>& planes = image.planes;
  const size_t pixels = planes[0].size();
  if (planes.size() == 2) planes.emplace_back(pixels, 0.0F);
  for (size_t i = 0; i < pixels; ++i) {
    dvec3 normal{planes[0][i], planes[1][i], planes[2][i]};
    if (encoding == NormalEncoding::kUnsigned) normal = 2.0 * normal - 1.0;
    if (encoding == NormalEncoding::kOctahedral) normal = fromOctahedral(normal);
    if (viewToWorld) normal = *viewToWorld * normal;
    for (int axis = 0; axis < 3; ++axis) planes[axis][i] = static_cast<float>(normal[axis]);
  }
}

void decodeCapturedSrgb(CapturedImage& image) {
  parallelFor(image.planes.size(), [&](size_t plane) {
    for (float& value : image.planes[plane]) value = static_cast<float>(srgbDecoded(value));
  });
}

}  // namespace goldlight
