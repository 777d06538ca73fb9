#include "core/raster/rasterizer.h"

#include <algorithm>

#include "core/memory.h"
#include "core/parallel.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster/rasterizer.cpp"
#include <hwy/foreach_target.h>

#include "core/raster/targets-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// One corner of each lane's triangle.
struct Corner {
  Vec3s projected;  // after pixelMatrix()
  Mask inside;      // the near plane and the guard band
};

// Setups by lane, in memory.
struct StoredSetups {
  std::array<Linear<LaneArray<int32_t>>, 3> edges;
  Linear<LaneArray<float>> closeness;
  PixelRange<LaneArray<int32_t>> blocks;

  HWY_INLINE explicit StoredSetups(const TriangleSetup<Ints, Floats>& s) {
    const auto put = [](const auto& from, auto& to) HWY_ATTR {
      store(from.value, to.value.data());
      store(from.across, to.across.data());
      store(from.down, to.down.data());
    };
    for (int k = 0; k < 3; ++k) put(s.edges[k], edges[k]);
    put(s.closeness, closeness);
    store(s.blocks.left, blocks.left.data());
    store(s.blocks.top, blocks.top.data());
    store(s.blocks.right, blocks.right.data());
    store(s.blocks.bottom, blocks.bottom.data());
  }

  HWY_INLINE BinTriangle operator[](int i) const {
    const auto edge = [&](int k) {
      return Linear<int32_t>{edges[k].value[i], edges[k].across[i], edges[k].down[i]};
    };
    return {{edge(0), edge(1), edge(2)},
            {closeness.value[i], closeness.across[i], closeness.down[i]},
            {blocks.left[i], blocks.top[i], blocks.right[i], blocks.bottom[i]}};
  }
};

// An edge that is this far from zero has one sign all over the bin.
BinTriangle narrowed(const TriangleSetup<int64_t, double>& s) {
  static constexpr int64_t kFar = 1 << 30;
  const auto whole = [](int64_t value) { return static_cast<int32_t>(std::clamp(value, -kFar, kFar)); };
  const auto edge = [&](int k) {
    return Linear<int32_t>{whole(s.edges[k].value), whole(s.edges[k].across), whole(s.edges[k].down)};
  };
  return {{edge(0), edge(1), edge(2)},
          {static_cast<float>(s.closeness.value), static_cast<float>(s.closeness.across),
           static_cast<float>(s.closeness.down)},
          {whole(s.blocks.left), whole(s.blocks.top), whole(s.blocks.right), whole(s.blocks.bottom)}};
}

template <class Target>
class BinRasterizer {
 public:
  BinRasterizer(const Bins& bins, size_t bin, Target target)
      : bins_(bins), view_(bins.view), bin_(bin), corner_(bins.corner(bin)), target_(target) {}

  // Near packets first, so that far ones are often hidden whole.
  void run() {
    std::vector<uint64_t> order;
    order.reserve(bins_.starts[bin_ + 1] - bins_.starts[bin_]);
    const BinEntry* entries = bins_.entries.data() + bins_.starts[bin_];
    for (size_t i = 0; i < bins_.starts[bin_ + 1] - bins_.starts[bin_]; ++i) {
      const auto bits = std::bit_cast<uint32_t>(entries[i].closeness);
      order.push_back(uint64_t{entries[i].closeness < 0 ? bits : ~bits >> 1} << 32 | i);
    }
    std::sort(order.begin(), order.end());
    for (const uint64_t key : order) {
      const BinEntry& entry = entries[static_cast<uint32_t>(key)];
      if (hidden(entry)) continue;
      draw_ = &bins_.draws[entry.draw];
      tested_ = draw_->draw->material->source->alphaMode == AlphaMode::kMask ||
                entry.closeness * view_.nearDistance > 1;
      const Packet& packet = draw_->draw->mesh->packets[entry.packet];
      for (int first = 0; first < kPacketSize; first += kLanes) drawLanes(packet, first);
    }
  }

 private:
  [[nodiscard]] HWY_INLINE bool hidden(const BinEntry& entry) const {
    for (int y = entry.top; y <= entry.bottom; ++y) {
      const float* row = target_.stored + ptrdiff_t{y} * kBinBlocks * kBlockPixels;
      Floats farthest = std::numeric_limits<float>::infinity();
      for (int i = entry.left * kBlockPixels; i < (entry.right + 1) * kBlockPixels; i += kLanes)
        farthest = min(farthest, load(row + i));
      if (any(farthest <= entry.closeness)) return false;
    }
    return true;
  }

  HWY_INLINE void drawLanes(const Packet& packet, int first) {
    const bool orthographic = view_.camera.orthographic;
    std::array<Corner, 3> corners;
    std::array<Floats, 3> closeness;
    SnappedTriangle<Ints> snapped;
    for (int k = 0; k < 3; ++k) {
      const auto& axes = packet.corners[k];
      const Vec3s p = transformPoint(
          draw_->toPixels, Vec3s(load(&axes[0][first]), load(&axes[1][first]), load(&axes[2][first])));
      closeness[k] = orthographic ? -p.z : 1 / p.z;
      const Floats x = orthographic ? p.x : p.x * closeness[k], y = orthographic ? p.y : p.y * closeness[k];
      const Mask inside = (p.z >= view_.camera.near) &
                          (max(abs(x - view_.size.x / 2), abs(y - view_.size.y / 2)) < kGuardBand);
      snapped.x[k] = toInts(round(select(inside, x, 0) * kSubpixels)) - corner_.x * kSubpixels;
      snapped.y[k] = toInts(round(select(inside, y, 0) * kSubpixels)) - corner_.y * kSubpixels;
      corners[k] = {p, inside};
    }
    const Mask unclipped = corners[0].inside & corners[1].inside & corners[2].inside;
    const PixelRange<Ints> pixels = pixelRange(snapped);
    const Mask inBin = unclipped & !((pixels.left > pixels.right) | (pixels.top > pixels.bottom));
    Mask slow = !unclipped;
    if (any(inBin)) slow = slow | drawSmall(snapped, closeness, pixels, inBin, &packet.triangles[first]);
    if (any(slow)) slow = slow & mayReachBin(corners);
    if (any(slow)) drawSlowly(corners, snapped, packet, first, slow);
  }

  // Returns the lanes whose triangles are too large for 32 bits.
  HWY_INLINE Mask drawSmall(const SnappedTriangle<Ints>& snapped, const std::array<Floats, 3>& closeness,
                            const PixelRange<Ints>& pixels, Mask inBin, const int32_t* triangles) {
    constexpr float kLongestSide = 512 * kSubpixels;
    SnappedTriangle<Floats> sides{{0, 0, 0}, {0, 0, 0}};
    for (int k = 1; k < 3; ++k) {
      sides.x[k] = toFloats(snapped.x[k] - snapped.x[0]);
      sides.y[k] = toFloats(snapped.y[k] - snapped.y[0]);
    }
    const Mask small =
        max(max(abs(sides.x[1]), abs(sides.x[2])), max(abs(sides.y[1]), abs(sides.y[2]))) < kLongestSide;
    // Floats may get a small area's sign wrong, and integers wrap around on a large one.
    const Floats rough = signedArea(sides);
    const Floats area = select(abs(rough) < 0x1p30F, toFloats(signedArea(snapped)), rough);
    const Mask facing = (draw_->keptArea == 0 ? abs(area) : area * draw_->keptArea) > 0;
    uint32_t bits = bitsOf(inBin & small & facing);
    if (bits != 0) {
      const StoredSetups setups(setUpTriangle(snapped, closeness, area, pixels));
      for (; bits != 0; bits &= bits - 1)
        fill(setups[std::countr_zero(bits)], triangles[std::countr_zero(bits)]);
    }
    return inBin & !small;
  }

  // False where all three corners lie beyond one side of the bin or before the near plane, or the whole bin
  // lies beyond one edge. It works before the division by w, so it holds for corners behind the eye too.
  [[nodiscard]] HWY_INLINE Mask mayReachBin(const std::array<Corner, 3>& corners) const {
    constexpr float kHalf = kBinSize / 2.0F + 1;
    constexpr float kRounding = 0x1p-18F;
    std::array<Vec3s, 3> p, size;  // about the bin's centre, and what went into that
    std::array<Mask, 5> within;
    within.fill(everyLane(false));
    for (int k = 0; k < 3; ++k) {
      const Vec3s c = corners[k].projected;
      const Floats w = view_.camera.orthographic ? Floats(1) : c.z;
      p[k] = {c.x - w * (corner_.x + kBinSize / 2), c.y - w * (corner_.y + kBinSize / 2), w};
      size[k] = {abs(c.x) + abs(p[k].x), abs(c.y) + abs(p[k].y), abs(w)};
      const Floats reach = w * kHalf + (size[k].x + size[k].y) * kRounding;
      within = {within[0] | (p[k].x >= -reach), within[1] | (p[k].x <= reach), within[2] | (p[k].y >= -reach),
                within[3] | (p[k].y <= reach), within[4] | (c.z >= view_.camera.near)};
    }
    const Mask inFrustum = within[0] & within[1] & within[2] & within[3] & within[4];
    // Inside, the three edges' functions share a sign.
    Mask somePositive = everyLane(false), someNegative = everyLane(false);
    for (int k = 0; k < 3; ++k) {
      const int next = (k + 1) % 3;
      const Vec3s edge = cross(p[k], p[next]);
      const Floats terms =
          (size[k].x + size[k].y + size[k].z * kHalf) * (size[next].x + size[next].y + size[next].z * kHalf);
      const Floats reach = (abs(edge.x) + abs(edge.y)) * kHalf + terms * kRounding;
      somePositive = somePositive | (edge.z > reach);
      someNegative = someNegative | (edge.z < -reach);
    }
    return inFrustum & !(somePositive & someNegative);
  }

  HWY_NOINLINE void drawSlowly(const std::array<Corner, 3>& corners, const SnappedTriangle<Ints>& snapped,
                               const Packet& packet, int first, Mask lanes) {
    const dmat4 toPixels = bins_.worldToPixels * draw_->draw->object->transform;
    for (uint32_t bits = bitsOf(lanes); bits != 0; bits &= bits - 1) {
      const int lane = std::countr_zero(bits), place = first + lane;
      std::array<ClipCorner, 3> exact;
      for (int k = 0; k < 3; ++k) {
        const auto& axes = packet.corners[k];
        exact[k] = {goldlight::transformPoint(toPixels, {axes[0][place], axes[1][place], axes[2][place]}),
                    (bitsOf(corners[k].inside) >> lane & 1) != 0,
                    ivec2(lanesOf(snapped.x[k])[lane], lanesOf(snapped.y[k])[lane]) + corner_ * kSubpixels};
      }
      drawPolygon(clipTriangle(exact, view_), packet.triangles[place]);
    }
  }

  void drawPolygon(const ClippedPolygon& polygon, int32_t triangle) {
    const auto fan = [&](int i) {
      const ivec2 origin = corner_ * kSubpixels;
      const ivec2 a = polygon.snapped[0] - origin, b = polygon.snapped[i - 1] - origin,
                  c = polygon.snapped[i] - origin;
      return SnappedTriangle<int64_t>{{a.x, b.x, c.x}, {a.y, b.y, c.y}};
    };
    double wholeArea = 0;
    for (int i = 2; i < polygon.count; ++i) wholeArea += toFloats(signedArea(fan(i)));
    if (wholeArea * draw_->keptArea < 0) return;
    for (int i = 2; i < polygon.count; ++i) {
      const SnappedTriangle<int64_t> part = fan(i);
      const double area = toFloats(signedArea(part));
      const PixelRange<int64_t> pixels = pixelRange(part);
      // Snapping may turn a sliver of the fan over.
      if (area * wholeArea <= 0 || pixels.left > pixels.right || pixels.top > pixels.bottom) continue;
      const std::array closeness{polygon.closeness[0], polygon.closeness[i - 1], polygon.closeness[i]};
      fill(narrowed(setUpTriangle(part, closeness, area, pixels)), triangle);
    }
  }

  HWY_INLINE void fill(const BinTriangle& setup, int32_t triangle) {
    Target target = target_;
    target.id = draw_->draw->firstId + triangle;
    if (tested_) {
      fillTested(setup, target);
    } else {
      fillTriangle(setup, target);
    }
  }

  HWY_NOINLINE void fillTested(BinTriangle setup, Target target) {
    TestedTarget<Target> tested(target, view_, *draw_, corner_);
    fillTriangle(setup, tested);
    tested.flush();
  }

  const Bins& bins_;
  const RasterView& view_;
  size_t bin_;
  ivec2 corner_;
  Target target_;
  const ViewDraw* draw_ = nullptr;
  bool tested_ = false;
};

void drawDepthKernel(const Bins& bins, size_t bin, BinPlane<float>& closeness) {
  const Camera& camera = bins.view.camera;
  const BinDepths depths =
      bins.view.binDepths.empty() ? BinDepths(static_cast<float>(camera.far)) : bins.view.binDepths[bin];
  for (int cell = 0; cell < kBinCells * kBinCells; ++cell) {
    // Where nothing is wanted, everything is hidden.
    const Floats far =
        depths.cells[cell] == kUnwanted ? -kUnwanted : closenessOf(depths.cells[cell], camera.orthographic);
    for (int y = 0; y < kCellSize; y += kBlockSize) {
      float* blocks = &closeness[indexInBin(cell % kBinCells * kCellSize, cell / kBinCells * kCellSize + y)];
      for (int i = 0; i < kCellSize * kBlockSize; i += kLanes) store(far, blocks + i);
    }
  }
  BinRasterizer<DepthTarget>(bins, bin, {closeness.data()}).run();
}

void drawIdsKernel(const Bins& bins, size_t bin, BinPlane<float>& closeness, BinPlane<int32_t>& ids) {
  const float far = closenessOf(static_cast<float>(bins.view.camera.far), bins.view.camera.orthographic);
  for (int i = 0; i < kBinPixels; i += kLanes) {
    store(far, &closeness[i]);
    store(Ints(kNoTriangle), &ids[i]);
  }
  BinRasterizer<IdTarget>(bins, bin, {closeness.data(), ids.data()}).run();
}

void collectKernel(const Bins& bins, size_t bin, const BinPlane<float>& farthest,
                   std::vector<Fragment>& fragments) {
  BinRasterizer<FragmentTarget>(bins, bin, {farthest.data(), &fragments}).run();
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(drawDepthKernel);
HWY_EXPORT(drawIdsKernel);
HWY_EXPORT(collectKernel);

void drawBin(const Bins& bins, size_t bin, BinPlane<float>& closeness) {
  HWY_DYNAMIC_DISPATCH(drawDepthKernel)(bins, bin, closeness);
}

void drawBin(const Bins& bins, size_t bin, BinPlane<float>& closeness, BinPlane<int32_t>& ids) {
  HWY_DYNAMIC_DISPATCH(drawIdsKernel)(bins, bin, closeness, ids);
}

void growFragments(std::vector<Fragment>& fragments) {
  const size_t room = std::max<size_t>(2 * fragments.capacity(), kBinPixels);
  // Twice, since they are then sorted into a second list.
  requireMemory("the layers of overlapping surfaces", 2 * room * sizeof(Fragment) * threadCount());
  fragments.reserve(room);
}

std::vector<Fragment> collectFragments(const Bins& bins, size_t bin, const BinPlane<float>& farthest) {
  std::vector<Fragment> fragments;
  HWY_DYNAMIC_DISPATCH(collectKernel)(bins, bin, farthest, fragments);
  return fragments;
}

}  // namespace goldlight
#endif
