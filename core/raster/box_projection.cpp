#include "core/raster/box_projection.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/box_projection.cpp"
#include <hwy/foreach_target.h>

#include "core/math/vec3-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

constexpr float kUnbounded = 1e30F;

struct Span {
  Floats low = kUnbounded;
  Floats high = -kUnbounded;
};

struct ScreenSpans {
  Span x, y, depth;
};

HWY_INLINE void widen(Span& span, Mask where, Floats value) {
  span.low = min(span.low, select(where, value, kUnbounded));
  span.high = max(span.high, select(where, value, -kUnbounded));
}

// A corner behind the eye takes the span to infinity on each side that it lies beyond (Blinn 1996).
HWY_INLINE void widenFromBehind(Span& span, const Span& front, Mask behind, Floats scaled, Floats depth) {
  span.low = select(behind & (scaled <= front.low * depth), -kUnbounded, span.low);
  span.high = select(behind & (scaled >= front.high * depth), kUnbounded, span.high);
}

HWY_INLINE ScreenSpans spansOf(Vec3s center, Vec3s half, const Projection& projection) {
  const glm::mat4x3& m = projection.toPixels;
  const Vec3s middle = transformPoint(m, center);
  const std::array axes{Vec3s(m[0]) * half.x, Vec3s(m[1]) * half.y, Vec3s(m[2]) * half.z};
  const Vec3s reach = abs(axes[0]) + abs(axes[1]) + abs(axes[2]);
  const Vec3s low = middle - reach, high = middle + reach;
  if (projection.orthographic) return {{low.x, high.x}, {low.y, high.y}, {low.z, high.z}};

  ScreenSpans spans{.depth = {low.z, high.z}};
  if (!any((high.z >= projection.near) & (low.z <= projection.far))) return spans;
  std::array<Vec3s, 8> corners;
  for (int i = 0; i < 8; ++i) {
    corners[i] = middle + ((i & 1) != 0 ? axes[0] : -axes[0]) + ((i & 2) != 0 ? axes[1] : -axes[1]) +
                 ((i & 4) != 0 ? axes[2] : -axes[2]);
  }
  constexpr float kAtTheEye = 1e-12F;
  Mask anyBehind = everyLane(false);
  for (const Vec3s& corner : corners) {
    const Mask inFront = corner.z > kAtTheEye;
    const Floats inverse = 1 / corner.z;
    widen(spans.x, inFront, corner.x * inverse);
    widen(spans.y, inFront, corner.y * inverse);
    anyBehind = anyBehind | !inFront;
  }
  if (!any(anyBehind)) return spans;
  const ScreenSpans front = spans;
  for (const Vec3s& corner : corners) {
    widenFromBehind(spans.x, front.x, corner.z <= kAtTheEye, corner.x, corner.z);
    widenFromBehind(spans.y, front.y, corner.z <= kAtTheEye, corner.y, corner.z);
  }
  return spans;
}

// The first and last pixel of `count` whose centres lie in the span.
HWY_INLINE Span pixelsOf(const Span& span, float margin, int count) {
  return {max(-floor(0.5F + margin - span.low), 0), min(floor(span.high + (margin - 0.5F)), count - 1)};
}

void projectBoxesKernel(const BoxArray& boxes, size_t begin, size_t end, const Projection& projection,
                        std::vector<ScreenBox>& visible) {
  for (size_t first = begin; first < end; first += kLanes) {
    const auto at = [&](const std::array<Buffer<float>, 3>& planes) HWY_ATTR {
      return Vec3s(load(&planes[0][first]), load(&planes[1][first]), load(&planes[2][first]));
    };
    const ScreenSpans spans = spansOf(at(boxes.center), at(boxes.halfSize), projection);
    const Span x = pixelsOf(spans.x, projection.margin, projection.size.x);
    const Span y = pixelsOf(spans.y, projection.margin, projection.size.y);
    const Mask seen = firstLanes(std::min<size_t>(end - first, kLanes)) & (x.low <= x.high) &
                      (y.low <= y.high) & (spans.depth.high >= projection.near) &
                      (spans.depth.low <= projection.far);
    if (!any(seen)) continue;
    const auto left = lanesOf(toInts(x.low)), right = lanesOf(toInts(x.high));
    const auto top = lanesOf(toInts(y.low)), bottom = lanesOf(toInts(y.high));
    const auto nearDepth = lanesOf(max(spans.depth.low, projection.near)),
               farDepth = lanesOf(spans.depth.high);
    for (uint32_t bits = bitsOf(seen); bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      visible.push_back({static_cast<uint32_t>(first + i), static_cast<int16_t>(left[i]),
                         static_cast<int16_t>(top[i]), static_cast<int16_t>(right[i]),
                         static_cast<int16_t>(bottom[i]), nearDepth[i], farDepth[i]});
    }
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(projectBoxesKernel);

void BoxArray::resize(size_t count) {
  for (int axis = 0; axis < 3; ++axis) {
    center[axis].resize(count);
    halfSize[axis].resize(count);
  }
}

void BoxArray::set(size_t index, const Box& box) {
  const dvec3 middle = box.center();
  const dvec3 half = box.halfSize() + 0x1p-21 * largest(glm::abs(middle) + box.halfSize());
  for (int axis = 0; axis < 3; ++axis) {
    center[axis][index] = static_cast<float>(middle[axis]);
    halfSize[axis][index] = static_cast<float>(half[axis]);
  }
}

void projectBoxes(const BoxArray& boxes, size_t begin, size_t end, const Projection& projection,
                  std::vector<ScreenBox>& visible) {
  HWY_DYNAMIC_DISPATCH(projectBoxesKernel)(boxes, begin, end, projection, visible);
}

}  // namespace goldlight
#endif
