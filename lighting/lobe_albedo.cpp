#include "lighting/lobe_albedo.h"

#include "lighting/brdf-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// The midpoint rule over half vectors drawn from the distribution itself, so that D cancels. By symmetry half
// a turn is enough, and the steps crowd toward the lobe's tail, where the integrand changes fastest.
dvec2 integrateLobe(double nv, double roughness) {
  constexpr int kRings = 48, kSpokes = 16;
  const double alpha2 = square(square(roughness));
  dvec2 sum(0);
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    const double cosPhi = std::cos(std::numbers::pi * (spoke + 0.5) / kSpokes);
    for (int ring = 0; ring < kRings; ++ring) {
      const double t = (ring + 0.5) / kRings, tail = t * t;
      const double cos2 = tail / (tail + alpha2 * (1 - tail)), nh = sqrt(cos2);
      const double vh = sqrt((1 - nv * nv) * (1 - cos2)) * cosPhi + nv * nh, nl = 2 * vh * nh - nv;
      if (nl <= 0 || vh <= 0) continue;
      const double weight =
          microfacetVisibility(VisibilityTerm::kCorrelated, nl, nv, roughness) * 4 * nl * vh / nh;
      const double fresnel = fresnelWeight(FresnelTerm::kSchlick, vh);
      sum += dvec2(1 - fresnel, fresnel) * (weight * 2 * t);
    }
  }
  return sum / double{kRings * kSpokes};
}

LobeAlbedoTable integrateTable() {
  LobeAlbedoTable table{};
  size_t next = 0;
  for (int row = 0; row < kAlbedoSteps; ++row) {
    for (int column = 0; column < kAlbedoSteps; ++column) {
      const dvec2 albedo = integrateLobe((row + 0.5) / kAlbedoSteps, (column + 0.5) / kAlbedoSteps);
      table[next++] = static_cast<float>(albedo.x);
      table[next++] = static_cast<float>(albedo.y);
    }
  }
  return table;
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace goldlight {

const LobeAlbedoTable& lobeAlbedoTable() {
  static const LobeAlbedoTable table = HWY_STATIC_DISPATCH(integrateTable)();
  return table;
}

}  // namespace goldlight
