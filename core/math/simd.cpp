#include "core/math/simd.h"

#include <fmt/ranges.h>
#include <hwy/targets.h>

#include <array>

#include "core/error.h"

namespace goldlight {
namespace {

struct SimdTarget {
  std::string_view name;
  int64_t bits;
};

constexpr std::array<SimdTarget, 5> kSimdTargets{{{"avx512", HWY_AVX3},
                                                  {"avx2", HWY_AVX2},
                                                  {"sse4", HWY_SSE4},
                                                  {"neon", HWY_NEON},
                                                  {"scalar", HWY_SCALAR | HWY_EMU128}}};

// Asked once, before any target is forced.
int64_t runnableTargets() {
  static const int64_t bits = hwy::SupportedTargets() & HWY_TARGETS;
  return bits;
}

std::string& chosenTarget() {
  static std::string name = simdTargets().front();
  return name;
}

}  // namespace

std::vector<std::string> simdTargets() {
  std::vector<std::string> names;
  for (const SimdTarget& target : kSimdTargets)
    if ((target.bits & runnableTargets()) != 0) names.emplace_back(target.name);
  return names;
}

void setSimdTarget(std::string_view name) {
  for (const SimdTarget& target : kSimdTargets) {
    if (target.name != name || (target.bits & runnableTargets()) == 0) continue;
    hwy::SetSupportedTargetsForTest(target.bits & runnableTargets());
    chosenTarget() = name;
    return;
  }
  throw Error(
      fmt::format("--simd: this processor runs {}, but not '{}'", fmt::join(simdTargets(), ", "), name));
}

std::string simdTarget() { return chosenTarget(); }

}  // namespace goldlight
