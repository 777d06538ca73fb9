#include "golden/validate/shadow_survey.h"

#include <bit>
#include <glm/matrix.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "golden/validate/shadow_survey.cpp"
#include <hwy/foreach_target.h>

#include "golden/validate/allowance-inl.h"
#include "shadows/lookup-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

constexpr float kEndless = std::numeric_limits<float>::infinity();

// The centre, a sunflower spiral over the unit disc, and its rim. No two share a row or a column, so that a
// thin caster along an axis is found too.
const std::vector<glm::vec2>& surveyTaps() {
  static const std::vector<glm::vec2> taps = [] {
    constexpr int kSpiral = 44, kRim = 20;
    std::vector<glm::vec2> points;
    const auto add = [&](double radius, double angle) {
      points.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    };
    for (int i = 0; i < kSpiral; ++i)
      add(0.92 * std::sqrt(i / (kSpiral - 1.0)), i * 2 * std::numbers::pi / std::numbers::phi);
    for (int i = 0; i < kRim; ++i) add(1, (i + 0.37) * 2 * std::numbers::pi / kRim);
    return points;
  }();
  return taps;
}

// Where an engine's lookup may read, and which casters it may overlook. Lengths are in metres.
struct Footprint {
  Vec3s position;
  Vec3s normal;  // toward the light
  Vec3s shift;   // across the light's rays: the lookup is anywhere from the point to the end of this
  Floats reach;  // of the filter, from there
  Floats own;    // casters this near the surface's plane are the surface itself
  Floats bias;   // those farther than this, from the plane and from the point, must cast
};

// What a footprint holds. Distances across are squared, and are 1 at the filter's reach.
struct Findings {
  Floats toShadow;  // the nearest place that may be occluded
  Floats toLight;   // the nearest that may be lit
};

// The distance from the light, or a sun's depth, at which a texel's ray meets the surface's plane.
class PlaneInMap {
 public:
  HWY_INLINE PlaneInMap(const ShadowLookup& lookup, const ShadowLookup::Map& map, const Footprint& footprint)
      : normal_(transformVector(glm::transpose(glm::inverse(glm::mat3(map.toTexels))), footprint.normal)),
        offset_(dot(normal_, transformPoint(map.toTexels, footprint.position))),
        middle_(static_cast<float>(lookup.settings.size) / 2),
        texel_(map.texel),
        sun_(lookup.sun) {}

  [[nodiscard]] HWY_INLINE Floats at(Floats x, Floats y) const {
    const Floats across = normal_.x * x + normal_.y * y;
    if (sun_) return (offset_ - across) / normal_.z;
    const Floats depth = offset_ / (across + normal_.z);
    return select(depth > 0,
                  depth * sqrt(1 + square((x - middle_) * texel_) + square((y - middle_) * texel_)),
                  kEndless);
  }

 private:
  Vec3s normal_;
  Floats offset_;
  float middle_, texel_;
  bool sun_;
};

HWY_INLINE Findings surveyMap(const ShadowLookup& lookup, const ShadowLookup::Map& map,
                              const Footprint& footprint, Mask lanes) {
  const PlaneInMap plane(lookup, map, footprint);
  const MapPoint start = pointInMap(lookup, map, footprint.position),
                 end = pointInMap(lookup, map, footprint.position + footprint.shift);
  const Vec3s shift(end.x - start.x, end.y - start.y, 0);
  // Off its axis, a perspective map stretches what lies across the ray.
  const Floats stretch =
      lookup.sun ? Floats(1) : start.reference / square(transformPoint(map.toTexels, footprint.position).z);
  const Floats reach = footprint.reach * stretch / map.texel, radius = reach + length(shift) * 0.5F;
  const Floats perShift = 1 / max(lengthSquared(shift), 1e-12F), perReach = 1 / square(reach);
  // Engines clip casters at a near plane, where we have a sphere.
  const Floats clippedWithin = lookup.sun ? -kEndless : lookup.settings.near * std::numbers::sqrt3;

  Findings found{1, 1};
  const std::vector<glm::vec2>& taps = surveyTaps();
  for (size_t tap = 0; tap < taps.size(); ++tap) {
    const Vec3s offset = tap == 0 ? Vec3s(0) : shift * 0.5F + Vec3s(taps[tap].x, taps[tap].y, 0) * radius;
    const Floats column = clamp(floor(start.x + offset.x), map.first.x, map.end.x - 1);
    const Floats row = clamp(floor(start.y + offset.y), map.first.y, map.end.y - 1);
    const Ints index = (toInts(row) - map.first.y) * map.rowLength + (toInts(column) - map.first.x);
    const Floats caster = gather(map.texels, select(lanes, index, Ints(0)));
    const Floats gap = select(caster < kEndless, plane.at(column + 0.5F, row + 0.5F) - caster, -kEndless);
    const Floats across = lengthSquared(offset - shift * saturate(dot(offset, shift) * perShift)) * perReach;
    const Mask mayBeLit = (min(gap, start.reference - caster) <= footprint.bias) | (caster < clippedWithin);
    found.toShadow = select(gap > footprint.own, min(across, found.toShadow), found.toShadow);
    found.toLight = select(mayBeLit, min(across, found.toLight), found.toLight);
  }
  return found;
}

// The most weight that a filter may give to what lies at least this far out. It is more than twice what the
// reference's own gives to a straight edge there, which leaves room for corners and for flatter kernels.
// Within `core`, a texel's own width lets it have all.
HWY_INLINE Floats weightBeyond(Floats squaredDistance, float core) {
  const Floats nearness = saturate((1 - sqrt(squaredDistance)) / (1 - core));
  return square(nearness) * nearness;
}

// Which map each lane is surveyed in, and the engine's texel there.
struct MapChoice {
  Ints map;
  Floats texel;
};

HWY_INLINE MapChoice chooseMap(const ShadowLookup& lookup, const ShadowLimits& limits, Vec3s position) {
  MapChoice choice{Ints(0), limits.texels[0]};
  if (lookup.sun) {
    const Floats depth = viewDepth(lookup, position);
    for (size_t split = 1; split < lookup.maps.size(); ++split) {
      const ShadowLookup::Map& before = lookup.maps[split - 1];
      choice.map = select(depth > before.splitEnd, Ints(static_cast<int>(split)), choice.map);
      choice.texel = select(depth > before.blendStart, limits.texels[split], choice.texel);
    }
  } else {
    if (lookup.maps.size() > 1)
      choice.map = cubeFace(transformVector(limits.toCube, position - Vec3s(lookup.position)));
    choice.texel *= depthInLocalMap(lookup, position);
  }
  choice.texel = limits.fixedTexel ? Floats(*limits.fixedTexel) : choice.texel * allowance::kShadowTexel;
  return choice;
}

HWY_INLINE Findings surveyMaps(const ShadowLookup& lookup, Ints maps, const Footprint& footprint,
                               Mask lanes) {
  Findings all{0, 0};
  while (any(lanes)) {
    const int index = lanesOf(maps)[std::countr_zero(bitsOf(lanes))];
    const Mask here = lanes & (maps == index);
    lanes = lanes & !here;
    if (lookup.maps[index].texels == nullptr) continue;
    const Findings found = surveyMap(lookup, lookup.maps[index], footprint, here);
    all = {select(here, found.toShadow, all.toShadow), select(here, found.toLight, all.toLight)};
  }
  return all;
}

HWY_INLINE void storeIn255ths(Floats value, std::array<uint8_t, kTilePixels>& to, int i) {
  const auto bytes = lanesOf(toInts(saturate(value) * 255 + 0.5F));
  std::copy(bytes.begin(), bytes.end(), to.begin() + i);
}

void surveyKernel(const ShadowLookup& lookup, const ShadowLimits& limits, const GBufferTile& tile,
                  ShadowRange& range) {
  const Camera& camera = lookup.list->scene->camera;
  const float core = std::max(1.1F / limits.reach, 0.35F);
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Vec3s position = load(tile.exactPosition, i), toEye = load(tile.toEye, i);
    const ToLight toLight = toLightFrom(lookup, position);
    const Vec3s normal = turnedToward(load(tile.faceNormal, i), toLight.direction);
    const Floats cosine = dot(normal, toLight.direction);
    const Vec3s sideways = normal - toLight.direction * cosine;
    const Floats slope = length(sideways) / max(cosine, 1e-3F);
    const auto [map, texel] = chooseMap(lookup, limits, position);
    const Vec3s misplaced =
        perMetreOfDepth(toEye, lookup.forward) * depthError(camera, limits.windowDepth, load(tile.depth, i));

    // A bias that grows with the slope does so up to a limit.
    const Footprint footprint{
        .position = position,
        .normal = normal,
        .shift = sideways * (texel * limits.normalOffset + limits.bias),
        .reach = texel * limits.reach + length(misplaced),
        .own = texel * limits.ownDepth * (1 + min(slope, 4)),
        .bias = texel * (limits.depthOffset + limits.normalOffset * (1 + min(slope, 2))) + limits.bias +
                length(misplaced)};
    const Floats along = lookup.sun ? viewDepth(lookup, position) : toLight.distance;
    const Findings found = surveyMaps(lookup, map, footprint, isDrawn(tile, i) & (along <= lookup.far));

    // That limit leaves some acne at grazing angles. An engine may also offset away from a light that is
    // behind the face, or rebuild positions from a depth that is too coarse for the texel.
    const Floats acne = allowance::kAcne * saturate((slope - 1.5F) / 2) + saturate((slope - 12) / 12);
    const Mask selfShadowed =
        (dot(normal, toEye) < 0) | (abs(dot(misplaced, normal)) > texel) | (slope > limits.steepest);
    const Floats low = select(selfShadowed, 0, 1 - max(weightBeyond(found.toShadow, core), acne));
    // Shadows may fade out before their end, and a little past it they may not have ended.
    storeIn255ths(select(along > lookup.far * 1.02F, 1, low), range.low, i);
    storeIn255ths(select(along > lookup.far * 0.9F, 1, weightBeyond(found.toLight, core)), range.high, i);
  }
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(surveyKernel);

void surveyShadow(const ShadowLookup& maps, const ShadowLimits& limits, const GBufferTile& tile,
                  ShadowRange& range) {
  HWY_DYNAMIC_DISPATCH(surveyKernel)(maps, limits, tile, range);
}

}  // namespace goldlight
#endif
