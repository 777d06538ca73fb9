// SIMD lanes with the operators of plain numbers, so that a formula reads like the paper and serves both
// Floats and double. This is the only file that names Highway operations, and each one here rounds alike on
// every target: there is no fused multiply-add, no approximate reciprocal and no sum across lanes.
#if defined(GOLDLIGHT_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef GOLDLIGHT_LANES_INL_H
#undef GOLDLIGHT_LANES_INL_H
#else
#define GOLDLIGHT_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;

inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(FloatTag()));  // 1, 4, 8 or 16

// HWY_INLINE turns a use from outside HWY_BEFORE_NAMESPACE(), which g++ would miscompile, into an error.
struct Mask {
  hn::Mask<FloatTag> raw;
};

struct Floats {
  hn::Vec<FloatTag> raw;

  HWY_INLINE Floats() = default;
  HWY_INLINE Floats(hn::Vec<FloatTag> lanes) : raw(lanes) {}
  HWY_INLINE Floats(double value) : raw(hn::Set(FloatTag(), static_cast<float>(value))) {}
  HWY_INLINE Floats(float value) : raw(hn::Set(FloatTag(), value)) {}
  HWY_INLINE Floats(int value) : Floats(static_cast<float>(value)) {}
};

struct Ints {
  hn::Vec<IntTag> raw;

  HWY_INLINE Ints() = default;
  HWY_INLINE Ints(hn::Vec<IntTag> lanes) : raw(lanes) {}
  HWY_INLINE explicit Ints(int32_t value) : raw(hn::Set(IntTag(), value)) {}
};

// Masks.

HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.raw, b.raw)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.raw, b.raw)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.raw, b.raw)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.raw)}; }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(FloatTag(), a.raw); }
HWY_INLINE bool all(Mask a) { return hn::AllTrue(FloatTag(), a.raw); }
HWY_INLINE Mask firstLanes(size_t count) { return {hn::FirstN(FloatTag(), count)}; }
HWY_INLINE Mask everyLane(bool value) { return firstLanes(value ? kLanes : 0); }
// Bit i is lane i.
HWY_INLINE uint32_t bitsOf(Mask a) {
  std::array<uint8_t, 8> bytes{};
  hn::StoreMaskBits(FloatTag(), a.raw, bytes.data());
  return bytes[0] | static_cast<uint32_t>(bytes[1]) << 8;
}
HWY_INLINE Mask maskOf(uint32_t bits) {
  const std::array<uint8_t, 8> bytes{static_cast<uint8_t>(bits), static_cast<uint8_t>(bits >> 8)};
  return {hn::LoadMaskBits(FloatTag(), bytes.data())};
}

// Floats. Memory need not be aligned.

HWY_INLINE Floats load(const float* from) { return hn::LoadU(FloatTag(), from); }
HWY_INLINE void store(Floats a, float* to) { hn::StoreU(a.raw, FloatTag(), to); }
HWY_INLINE Floats operator+(Floats a, Floats b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a, Floats b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Floats operator*(Floats a, Floats b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Floats operator/(Floats a, Floats b) { return hn::Div(a.raw, b.raw); }
HWY_INLINE Floats operator-(Floats a) { return hn::Neg(a.raw); }
HWY_INLINE Floats& operator+=(Floats& a, Floats b) { return a = a + b; }
HWY_INLINE Floats& operator*=(Floats& a, Floats b) { return a = a * b; }
HWY_INLINE Mask operator<(Floats a, Floats b) { return {hn::Lt(a.raw, b.raw)}; }
HWY_INLINE Mask operator<=(Floats a, Floats b) { return {hn::Le(a.raw, b.raw)}; }
HWY_INLINE Mask operator>(Floats a, Floats b) { return b < a; }
HWY_INLINE Mask operator>=(Floats a, Floats b) { return b <= a; }
HWY_INLINE Mask operator==(Floats a, Floats b) { return {hn::Eq(a.raw, b.raw)}; }
HWY_INLINE Floats select(Mask m, Floats yes, Floats no) { return hn::IfThenElse(m.raw, yes.raw, no.raw); }
// Both give b where either is NaN, as x86 does.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
HWY_INLINE Floats min(Floats a, Floats b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Floats max(Floats a, Floats b) { return hn::Max(a.raw, b.raw); }
#else
HWY_INLINE Floats min(Floats a, Floats b) { return select(a < b, a, b); }
HWY_INLINE Floats max(Floats a, Floats b) { return select(a > b, a, b); }
#endif
HWY_INLINE Floats abs(Floats a) { return hn::Abs(a.raw); }
HWY_INLINE Floats sqrt(Floats a) { return hn::Sqrt(a.raw); }
HWY_INLINE Floats floor(Floats a) { return hn::Floor(a.raw); }
// To nearest, ties to even.
#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
// Highway's own adds a half first, which takes 0.49999997 to 1.
HWY_INLINE Floats round(Floats a) {
  const Floats shift = hn::CopySign(Floats(0x1p23F).raw, a.raw);
  return hn::CopySign(select(abs(a) < 0x1p23F, (a + shift) - shift, a).raw, a.raw);
}
#else
HWY_INLINE Floats round(Floats a) { return hn::Round(a.raw); }
#endif
HWY_INLINE float firstLane(Floats a) { return hn::GetLane(a.raw); }

// Integers, which wrap around.

HWY_INLINE Ints load(const int32_t* from) { return hn::LoadU(IntTag(), from); }
HWY_INLINE void store(Ints a, int32_t* to) { hn::StoreU(a.raw, IntTag(), to); }
HWY_INLINE Ints laneIndices() { return hn::Iota(IntTag(), 0); }
HWY_INLINE Ints operator+(Ints a, Ints b) { return hn::Add(a.raw, b.raw); }
HWY_INLINE Ints operator-(Ints a, Ints b) { return hn::Sub(a.raw, b.raw); }
HWY_INLINE Ints operator*(Ints a, Ints b) { return hn::Mul(a.raw, b.raw); }
HWY_INLINE Ints operator&(Ints a, Ints b) { return hn::And(a.raw, b.raw); }
HWY_INLINE Ints operator|(Ints a, Ints b) { return hn::Or(a.raw, b.raw); }
HWY_INLINE Ints operator+(Ints a, int32_t b) { return a + Ints(b); }
HWY_INLINE Ints operator-(Ints a, int32_t b) { return a - Ints(b); }
HWY_INLINE Ints operator*(Ints a, int32_t b) { return a * Ints(b); }
HWY_INLINE Ints operator&(Ints a, int32_t b) { return a & Ints(b); }
HWY_INLINE Mask operator<(Ints a, Ints b) { return {hn::RebindMask(FloatTag(), hn::Lt(a.raw, b.raw))}; }
HWY_INLINE Mask operator>(Ints a, Ints b) { return b < a; }
HWY_INLINE Mask operator==(Ints a, Ints b) { return {hn::RebindMask(FloatTag(), hn::Eq(a.raw, b.raw))}; }
HWY_INLINE Mask operator<(Ints a, int32_t b) { return a < Ints(b); }
HWY_INLINE Mask operator>(Ints a, int32_t b) { return a > Ints(b); }
HWY_INLINE Mask operator==(Ints a, int32_t b) { return a == Ints(b); }
HWY_INLINE Ints min(Ints a, Ints b) { return hn::Min(a.raw, b.raw); }
HWY_INLINE Ints max(Ints a, Ints b) { return hn::Max(a.raw, b.raw); }
HWY_INLINE Ints select(Mask m, Ints yes, Ints no) {
  return hn::IfThenElse(hn::RebindMask(IntTag(), m.raw), yes.raw, no.raw);
}
template <int kBits>
HWY_INLINE Ints shiftLeft(Ints a) {
  return hn::ShiftLeft<kBits>(a.raw);
}
// Keeps the sign, so it divides by 2^kBits and rounds down.
template <int kBits>
HWY_INLINE Ints shiftRight(Ints a) {
  return hn::ShiftRight<kBits>(a.raw);
}

// Conversions.

HWY_INLINE Floats toFloats(Ints a) { return hn::ConvertTo(FloatTag(), a.raw); }
// Toward zero. Targets differ on NaN, so clamp first.
HWY_INLINE Ints toInts(Floats a) { return hn::ConvertTo(IntTag(), a.raw); }
HWY_INLINE Floats asFloats(Ints a) { return hn::BitCast(FloatTag(), a.raw); }
HWY_INLINE Ints asInts(Floats a) { return hn::BitCast(IntTag(), a.raw); }
HWY_INLINE Ints load(const uint8_t* from) {
  return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<uint8_t, IntTag>(), from));
}
// Writes 3 * kLanes bytes: a[0], b[0], c[0], a[1] and so on.
HWY_INLINE void storeBytesInterleaved(Ints a, Ints b, Ints c, uint8_t* to) {
  const hn::Rebind<uint8_t, IntTag> bytes;
  hn::StoreInterleaved3(hn::DemoteTo(bytes, a.raw), hn::DemoteTo(bytes, b.raw), hn::DemoteTo(bytes, c.raw),
                        bytes, to);
}

// Gathers.

HWY_INLINE Floats gather(const float* table, Ints index) {
  return hn::GatherIndex(FloatTag(), table, index.raw);
}

#if HWY_TARGET == HWY_SCALAR
HWY_INLINE std::array<Floats, 4> gatherFour(const float* table, const int32_t* index) {
  const float* from = table + index[0];
  return {load(from), load(from + 1), load(from + 2), load(from + 3)};
}
#else
// The four floats at every fourth index, side by side.
template <class Tag>
HWY_INLINE hn::Vec<Tag> loadQuads(Tag tag, const float* table, const int32_t* index) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, table + index[0]);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, loadQuads(half, table, index + hn::MaxLanes(half)),
                       loadQuads(half, table, index));
  }
}

// result[k] is table[index + k]. Whole loads and a transpose cost less than one hardware gather.
HWY_INLINE std::array<Floats, 4> gatherFour(const float* table, const int32_t* index) {
  const FloatTag tag;
  // Otherwise the indices stay in registers from one call to the next, and spill. Loading them again is
  // cheaper.
  asm volatile("" : "+r"(index));
  const auto a = loadQuads(tag, table, index), b = loadQuads(tag, table, index + 1);
  const auto c = loadQuads(tag, table, index + 2), d = loadQuads(tag, table, index + 3);
  const auto acLow = hn::InterleaveLower(tag, a, c), acHigh = hn::InterleaveUpper(tag, a, c);
  const auto bdLow = hn::InterleaveLower(tag, b, d), bdHigh = hn::InterleaveUpper(tag, b, d);
  return {hn::InterleaveLower(tag, acLow, bdLow), hn::InterleaveUpper(tag, acLow, bdLow),
          hn::InterleaveLower(tag, acHigh, bdHigh), hn::InterleaveUpper(tag, acHigh, bdHigh)};
}
#endif

// Runs of four floats that start `stride` apart: a row of pixels, from blocks of 4 x 4.
#if HWY_TARGET == HWY_SCALAR
HWY_INLINE Floats loadInFours(const float* from, int /*stride*/) { return load(from); }
#else
template <class Tag = FloatTag>
HWY_INLINE hn::Vec<Tag> loadInFours(const float* from, int stride) {
  if constexpr (hn::MaxLanes(Tag()) <= 4) {
    return hn::LoadU(Tag(), from);
  } else {
    using Half = hn::Half<Tag>;
    return hn::Combine(Tag(), loadInFours<Half>(from + stride * hn::MaxLanes(Half()) / 4, stride),
                       loadInFours<Half>(from, stride));
  }
}

#endif

// Lanes as an array, for code that takes them one at a time.
template <class T>
using LaneArray = std::array<T, kLanes>;

// Keeps the values in memory: compilers otherwise extract each lane, which is slower than loading it.
HWY_INLINE void storeForIndexing(Ints a, LaneArray<int32_t>& lanes) {
  store(a, lanes.data());
  asm volatile("" : "+m"(lanes));
}
HWY_INLINE LaneArray<int32_t> lanesOf(Ints a) {
  LaneArray<int32_t> lanes;
  storeForIndexing(a, lanes);
  return lanes;
}
HWY_INLINE LaneArray<float> lanesOf(Floats a) {
  LaneArray<float> lanes;
  store(a, lanes.data());
  return lanes;
}

#if HWY_TARGET == HWY_EMU128
// Highway's own start from the largest finite float, and give that where every lane is infinite.
HWY_INLINE float smallestLane(Floats a) { return std::ranges::min(lanesOf(a)); }
HWY_INLINE float largestLane(Floats a) { return std::ranges::max(lanesOf(a)); }
#else
HWY_INLINE float smallestLane(Floats a) { return hn::GetLane(hn::MinOfLanes(FloatTag(), a.raw)); }
HWY_INLINE float largestLane(Floats a) { return hn::GetLane(hn::MaxOfLanes(FloatTag(), a.raw)); }
#endif

// The same words for double, which is how tests and set-up code run a formula.

HWY_INLINE double select(bool m, double yes, double no) { return m ? yes : no; }
HWY_INLINE double min(double a, double b) { return a < b ? a : b; }
HWY_INLINE double max(double a, double b) { return a > b ? a : b; }
HWY_INLINE double abs(double a) { return std::abs(a); }
HWY_INLINE double sqrt(double a) { return std::sqrt(a); }
HWY_INLINE double floor(double a) { return std::floor(a); }
HWY_INLINE double round(double a) { return std::nearbyint(a); }
HWY_INLINE bool any(bool a) { return a; }
HWY_INLINE bool all(bool a) { return a; }

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
