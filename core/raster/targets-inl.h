// What becomes of covered pixels. A target has the triangle's `id`, the `stored` closeness that a fragment
// must reach, and put().
#if defined(GOLDLIGHT_TARGETS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_TARGETS_INL_H
#undef GOLDLIGHT_TARGETS_INL_H
#else
#define GOLDLIGHT_TARGETS_INL_H
#endif

#include "core/gbuffer/interpolation-inl.h"
#include "core/raster/fill-inl.h"
#include "core/raster/rasterizer.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

struct DepthTarget {
  float* stored;
  int32_t id = 0;

  HWY_INLINE void put(int index, Mask covered, Floats closeness) const {
    const Floats before = load(stored + index);
    store(select(covered, max(closeness, before), before), stored + index);
  }
};

struct IdTarget {
  float* stored;
  int32_t* ids;
  int32_t id = 0;

  HWY_INLINE void put(int index, Mask covered, Floats closeness) const {
    const Floats before = load(stored + index);
    const Ints idBefore = load(ids + index);
    const Mask wins = covered & ((closeness > before) | ((closeness == before) & (idBefore > id)));
    store(select(wins, closeness, before), stored + index);
    store(select(wins, Ints(id), idBefore), ids + index);
  }
};

struct FragmentTarget {
  const float* stored;
  std::vector<Fragment>* fragments;
  int32_t id = 0;

  HWY_INLINE void put(int index, Mask covered, Floats closeness) const {
    if (fragments->size() + kLanes > fragments->capacity()) growFragments(*fragments);
    const auto values = lanesOf(closeness);
    for (uint32_t bits = bitsOf(covered & (closeness >= load(stored + index))); bits != 0; bits &= bits - 1)
      fragments->push_back({index + std::countr_zero(bits), values[std::countr_zero(bits)], id});
  }
};

// Drops the fragments of one triangle that are cut out or too near, and passes on the rest. They are tested
// together at the end, a step at a time, so that the long chain of one test overlaps the next.
template <class Target>
class TestedTarget {
 public:
  HWY_INLINE TestedTarget(const Target& target, const RasterView& view, const ViewDraw& draw, ivec2 binCorner)
      : target_(target), view_(view), draw_(draw), binCorner_(binCorner) {}

  HWY_INLINE void put(int index, Mask covered, Floats closeness) {
    const Mask inFront = covered & (closeness >= load(target_.stored + index));
    waiting_[count_] = {closeness, inFront, index};
    count_ += any(inFront) ? 1 : 0;
    if (count_ == waiting_.size()) flush();
  }

  HWY_NOINLINE void flush() {
    const bool cutOut = draw_.draw->material->source->alphaMode == AlphaMode::kMask;
    if (count_ > 0 && cutOut && !ready_) readTriangle(*draw_.draw);
    std::array<AlphaPoint, kMostWaiting> alphas;
    for (size_t i = 0; i < count_; ++i) {
      Waiting& next = waiting_[i];
      const int vector = next.index % kBlockPixels / kLanes;
      const ivec2 block = binCorner_ + pixelInBin(next.index & -kBlockPixels);
      const Floats x = toFloats(columnsInBlock(vector) + block.x) + 0.5F;
      const Floats y = toFloats(rowsInBlock(vector) + block.y) + 0.5F;
      if (view_.nearDistance > 0 && any(next.closeness * view_.nearDistance > 1))
        next.covered =
            next.covered & (distanceAt(view_.camera, view_.size, x, y, next.closeness) >= view_.nearDistance);
      if (cutOut) alphas[i] = alphaAt(x, y);
    }
    if (cutOut) dropCutOut(alphas);
    for (size_t i = 0; i < count_; ++i)
      target_.put(waiting_[i].index, waiting_[i].covered, waiting_[i].closeness);
    count_ = 0;
  }

 private:
  static constexpr size_t kMostWaiting = 16;

  struct Waiting {
    Floats closeness;
    Mask covered;
    int index;
  };

  HWY_INLINE AlphaPoint alphaAt(Floats x, Floats y) const {
    const Draw& draw = *draw_.draw;
    PixelWeights weights = weightsAt(screen_, view_.camera.orthographic, x, y);
    weights.center = clampToTriangle(weights.center);
    return view_.subject == Subject::kCasters ? alpha_.at(draw, weights.center, 0)
                                              : alpha_.filtered(draw, weights, view_.lodBias);
  }

  HWY_INLINE void dropCutOut(const std::array<AlphaPoint, kMostWaiting>& alphas) {
    const BoundMaterial& material = *draw_.draw->material;
    const BoundMap& map = material.alpha;
    const Floats cutoff = material.source->alphaCutoff + view_.cutoffShift;
    std::array<TextureTaps, kMostWaiting> taps;
    for (size_t i = 0; i < count_; ++i) alphas[i].locate(map, taps[i]);
    for (size_t i = 0; i < count_; ++i)
      waiting_[i].covered = waiting_[i].covered & (alphas[i].read(map, taps[i]) >= cutoff);
  }

  HWY_INLINE void readTriangle(const Draw& draw) {
    const int32_t* corners = &draw.mesh->corners[size_t{3} * (target_.id - draw.firstId)];
    const auto fetch = [&](VertexOffset offset) HWY_ATTR {
      CornerQuads quads;
      for (int k = 0; k < 3; ++k)
        for (int i = 0; i < 4; ++i) quads.corner[k][i] = draw.mesh->vertices[corners[k] + offset + i];
      return quads;
    };
    screen_ = transformTriangle(draw_.toPixels, fetch(kPositionAndU).xyz());
    alpha_.read(draw, fetch);
    ready_ = true;
  }

  Target target_;
  const RasterView& view_;
  const ViewDraw& draw_;
  ivec2 binCorner_;
  bool ready_ = false;  // most triangles reach no test, so the rest is read late
  Varying<Vec3s> screen_;
  AlphaSource alpha_;
  std::array<Waiting, kMostWaiting> waiting_;
  size_t count_ = 0;
};

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
