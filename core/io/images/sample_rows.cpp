#include "core/io/images/sample_rows.h"

#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/io/images/sample_rows.cpp"
#include <hwy/foreach_target.h>

#include "core/math/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// A half's exponent and mantissa, moved to a float's places, are its value times 2^-112. Denormals are taken
// apart from that, since multiplying them is slow.
HWY_INLINE Floats valueOfHalf(Ints half) {
  const Ints magnitude = half & 0x7FFF;
  const Ints normal = shiftLeft<13>(magnitude) + select(magnitude < 0x7C00, Ints(112 << 23), Ints(224 << 23));
  return asFloats(select(magnitude < 0x400, asInts(toFloats(magnitude) * 0x1p-24F), normal) |
                  shiftLeft<16>(half & 0x8000));
}

// One channel's samples in one row.
struct SampleRow {
  const std::byte* first;
  SampleType type;
  int stride;  // in samples
};

// Widens a block with a plain loop, which the compiler turns into shuffles for a constant stride.
template <class Sample, class Convert>
HWY_INLINE void unpackWith(const SampleRow& row, int count, float* to, const Convert& convert) {
  constexpr int kBlock = 512;
  std::array<int32_t, kBlock> words{};
  std::array<float, kBlock> values;
  for (int start = 0; start < count; start += kBlock) {
    const int size = std::min(kBlock, count - start);
    const std::byte* from = row.first + sizeof(Sample) * start * row.stride;
    const auto widen = [&](auto stride) HWY_ATTR {
      for (int i = 0; i < size; ++i) {
        Sample sample;
        std::memcpy(&sample, from + sizeof sample * i * stride, sizeof sample);
        words[i] = sample;
      }
    };
    if (row.stride == 3) {
      widen(std::integral_constant<int, 3>());
    } else if (row.stride == 4) {
      widen(std::integral_constant<int, 4>());
    } else {
      widen(row.stride);
    }
    for (int i = 0; i < size; i += kLanes) store(convert(load(&words[i])), &values[i]);
    std::copy_n(values.data(), size, to + start);
  }
}

}  // namespace

void unpackSampleRow(const SampleRow& row, int count, float* to) {
  switch (row.type) {
    case SampleType::kUint8:
      return unpackWith<uint8_t>(row, count, to, [](Ints word) HWY_ATTR { return toFloats(word) / 255; });
    case SampleType::kUint16:
      return unpackWith<uint16_t>(row, count, to, [](Ints word) HWY_ATTR { return toFloats(word) / 65535; });
    case SampleType::kHalf:
      return unpackWith<uint16_t>(row, count, to, [](Ints word) HWY_ATTR { return valueOfHalf(word); });
    case SampleType::kUint32:
    case SampleType::kFloat:
      return unpackWith<int32_t>(row, count, to, [](Ints word) HWY_ATTR { return asFloats(word); });
  }
}

void spreadKernel(const SampleRows& rows, std::span<float* const> planes) {
  const size_t sampleBytes = bytesPerSample(rows.type), width = rows.size.x;
  const size_t rowBytes = rows.rowBytes != 0 ? rows.rowBytes : width * planes.size() * sampleBytes;
  for (int y = 0; y < rows.size.y; ++y) {
    const std::byte* row = static_cast<const std::byte*>(rows.samples) + y * rowBytes;
    for (size_t c = 0; c < planes.size(); ++c)
      unpackSampleRow({row + c * sampleBytes, rows.type, static_cast<int>(planes.size())}, rows.size.x,
                      planes[c] + y * width);
  }
}

}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(spreadKernel);

void spreadSamples(const SampleRows& rows, std::span<float* const> planes) {
  HWY_DYNAMIC_DISPATCH(spreadKernel)(rows, planes);
}

}  // namespace goldlight
#endif
