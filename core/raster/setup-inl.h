// Triangle setup: edge functions in fixed point and the plane of closeness. Each formula serves both lanes of
// 32-bit integers and floats, and the slow path's 64-bit integers and doubles.
#if defined(GOLDLIGHT_SETUP_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_SETUP_INL_H
#undef GOLDLIGHT_SETUP_INL_H
#else
#define GOLDLIGHT_SETUP_INL_H
#endif

#include "core/math/vec3-inl.h"
#include "core/raster/clip.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

template <int kBits>
HWY_INLINE int64_t shiftRight(int64_t a) {
  return a >> kBits;
}
HWY_INLINE int64_t select(bool m, int64_t yes, int64_t no) { return m ? yes : no; }
HWY_INLINE int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }
HWY_INLINE int64_t max(int64_t a, int64_t b) { return a > b ? a : b; }
HWY_INLINE double toFloats(int64_t a) { return static_cast<double>(a); }

template <class Int>
struct SnappedTriangle {
  std::array<Int, 3> x, y;  // subpixels from the bin's corner
};

// The pixels of the bin whose centres the triangle's box holds, inclusive.
template <class Int>
struct PixelRange {
  Int left, top, right, bottom;
};

template <class Int>
HWY_INLINE PixelRange<Int> pixelRange(const SnappedTriangle<Int>& t) {
  const auto first = [](const std::array<Int, 3>& v) HWY_ATTR {
    return max(shiftRight<kSubpixelBits>(min(v[0], min(v[1], v[2])) + (kSubpixels / 2 - 1)), Int{0});
  };
  const auto last = [](const std::array<Int, 3>& v) HWY_ATTR {
    return min(shiftRight<kSubpixelBits>(max(v[0], max(v[1], v[2])) - kSubpixels / 2), Int{kBinSize - 1});
  };
  return {first(t.x), first(t.y), last(t.x), last(t.y)};
}

// Twice the area in subpixels; positive when clockwise on the screen.
template <class Int>
HWY_INLINE Int signedArea(const SnappedTriangle<Int>& t) {
  return (t.x[1] - t.x[0]) * (t.y[2] - t.y[0]) - (t.y[1] - t.y[0]) * (t.x[2] - t.x[0]);
}

// value + across x + down y, at x and y pixels from the corner of the triangle's first block.
template <class T>
struct Linear {
  T value, across, down;
};

template <class Int, class Real>
struct TriangleSetup {
  std::array<Linear<Int>, 3> edges;  // a pixel is covered where none is negative
  Linear<Real> closeness;
  PixelRange<Int> blocks;
};

template <class Int, class Real>
HWY_INLINE TriangleSetup<Int, Real> setUpTriangle(const SnappedTriangle<Int>& t,
                                                  const std::array<Real, 3>& closeness, Real area,
                                                  const PixelRange<Int>& pixels) {
  TriangleSetup<Int, Real> setup;
  setup.blocks = {shiftRight<2>(pixels.left), shiftRight<2>(pixels.top), shiftRight<2>(pixels.right),
                  shiftRight<2>(pixels.bottom)};
  const Int startX = setup.blocks.left * (kBlockSize * kSubpixels) + kSubpixels / 2;
  const Int startY = setup.blocks.top * (kBlockSize * kSubpixels) + kSubpixels / 2;
  for (int from = 0; from < 3; ++from) {
    const int to = (from + 1) % 3;
    const Int across = select(area > 0, t.y[from] - t.y[to], t.y[to] - t.y[from]);
    const Int down = select(area > 0, t.x[to] - t.x[from], t.x[from] - t.x[to]);
    const Int onTheEdge =
        select((across > 0) | ((across == 0) & (down > 0)), Int{0}, Int{-1});  // top-left rule
    // Pixels are whole steps apart, so dividing by the subpixels and rounding down keeps every sign. Whole
    // pixels and the rest are multiplied apart, to stay within 32 bits.
    const Int x = startX - t.x[from], y = startY - t.y[from];
    const Int rest = across * (x & (kSubpixels - 1)) + down * (y & (kSubpixels - 1)) + onTheEdge;
    setup.edges[from] = {across * shiftRight<kSubpixelBits>(x) + down * shiftRight<kSubpixelBits>(y) +
                             shiftRight<kSubpixelBits>(rest),
                         across, down};
  }
  const Real second = (closeness[1] - closeness[0]) / area, third = (closeness[2] - closeness[0]) / area;
  const Real across = second * toFloats(t.y[2] - t.y[0]) - third * toFloats(t.y[1] - t.y[0]);
  const Real down = third * toFloats(t.x[1] - t.x[0]) - second * toFloats(t.x[2] - t.x[0]);
  setup.closeness = {closeness[0] + (across * toFloats(startX - t.x[0]) + down * toFloats(startY - t.y[0])),
                     across * kSubpixels, down * kSubpixels};
  return setup;
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
