#include "lighting/probe.h"

#include <fmt/core.h>

#include <map>
#include <numeric>

#include "core/error.h"
#include "lighting/frame.h"
#include "lighting/light_pass.h"
#include "lighting/resolve.h"

namespace goldlight {
namespace {

ProbedTriangle triangleOf(const DrawList& list, int32_t id) {
  const Draw& draw = list.drawOf(id);
  return {draw.object->name, list.objectIndex(draw) + 1, draw.indexInObject(id) + 1};
}

class Prober final : public TileObserver {
 public:
  Prober(Stage& stage, ivec2 pixel)
      : stage_(stage),
        accumulator_(*stage.accumulator),
        index_(indexInTile(pixel.x % kTileSize, pixel.y % kTileSize)),
        probe_{pixel} {}

  [[nodiscard]] std::vector<uint32_t> watchedLights() const override {
    std::vector<uint32_t> lights(stage_.lights.size());
    std::iota(lights.begin(), lights.end(), 0);
    return lights;
  }

  void surface(const Patch& patch, const GBufferTile& tile) override {
    const int32_t id = (*patch.ids)[index_];
    if (id == kNoTriangle) return;
    const Material& material = *stage_.list.drawOf(id).material->source;
    const dvec3 faceNormal = valueAt(tile.faceNormal, index_), toEye = valueAt(tile.toEye, index_);
    records_[&patch].surface = {.sample = patch.sample,
                                .blended = patch.blended,
                                .triangle = triangleOf(stage_.list, id),
                                .material = material.name,
                                .model = material.model,
                                .backFace = material.doubleSided && glm::dot(faceNormal, toEye) < 0,
                                .position = valueAt(tile.position, index_) + stage_.list.origin,
                                .depth = tile.depth[index_],
                                .normal = valueAt(tile.normal, index_),
                                .faceNormal = faceNormal,
                                .toEye = toEye,
                                .baseColor = valueAt(tile.baseColor, index_),
                                .alpha = tile.alpha[index_],
                                .emissive = valueAt(tile.emissive, index_)};
    readParameters(tile, records_[&patch].surface);
  }

  void light(const Patch& patch, const GBufferTile& tile, const LightVisit& visit) override {
    const auto found = records_.find(&patch);
    if (found == records_.end()) return;
    Record& record = found->second;
    const PlacedLight& placed = stage_.lights[visit.light];
    ProbedLight light{.name = placed.source->name, .type = placed.type, .toLight = placed.backward};
    if (placed.type != LightType::kSun) {
      const dvec3 offset = placed.source->position - record.surface.position;
      light.distance = glm::length(offset);
      light.toLight = light.distance > 0 ? offset / light.distance : dvec3(0);
    }
    light.nDotL = glm::dot(valueAt(tile.normal, index_), light.toLight);
    Plane attenuation;
    accumulator_.attenuate(tile, placed, visit.inVolume, attenuation);
    light.attenuation = attenuation[index_];
    light.inVolume = visit.inVolume == nullptr || (*visit.inVolume)[index_] > 0;
    if (visit.lookup != nullptr) light.shadow = shadowOf(patch, tile, visit);

    const LightTerms terms = visit.terms != nullptr ? *visit.terms : LightTerms{};
    std::tie(light.diffuse, light.specular) = reflected(tile, terms);
    light.sums = namedSums([&](int plane) { return terms[plane / 3][plane % 3][index_]; });
    for (int plane = 0; plane < 6; ++plane)
      record.total[plane / 3][plane % 3][index_] += terms[plane / 3][plane % 3][index_];
    record.surface.lights.push_back(std::move(light));
  }

  void lit(const Patch& patch, const GBufferTile& tile, const Sums& sums, const Planes3& radiance) override {
    const auto found = records_.find(&patch);
    if (found == records_.end()) return;
    ProbedSurface& surface = found->second.surface;
    Sums dark;
    Planes3 unlit;
    accumulator_.start(tile, dark);
    accumulator_.finish(tile, dark, unlit);
    surface.unlit = valueAt(unlit, index_);
    std::tie(surface.diffuse, surface.specular) = reflected(tile, found->second.total);
    surface.sums = namedSums([&](int plane) { return sums.planes[plane][index_]; });
    surface.overflow = sums.overflow[index_] > 0;
    surface.radiance = valueAt(radiance, index_);
    probe_.surfaces.push_back(std::move(surface));
  }

  void pixels(ivec2 /*corner*/, const Planes3& radiance) override {
    probe_.radiance = valueAt(radiance, index_);
    Picture picture{kTileSize, kTileSize, Buffer<uint8_t>(size_t{3} * kTilePixels)};
    resolveTile(stage_.scene.resolve, radiance, ivec2(0), picture);
    const ivec2 place = probe_.pixel % kTileSize;
    for (int channel = 0; channel < 3; ++channel)
      probe_.picture[channel] = picture.rgb[3 * (place.y * kTileSize + place.x) + channel];
  }

  [[nodiscard]] Probe take() { return std::move(probe_); }

 private:
  struct Record {
    LightTerms total{};
    ProbedSurface surface;
  };

  void readParameters(const GBufferTile& tile, ProbedSurface& surface) const {
    surface.parameters = {{"roughness", tile.roughness[index_]},
                          {"metallic", tile.metallic[index_]},
                          {"occlusion", tile.occlusion[index_]}};
    if (stage_.scene.conventions.geometricRoughness)
      surface.parameters.emplace_back("geometric_roughness", tile.geometricRoughness[index_]);
    if (surface.model == ShadingModel::kPhong || surface.model == ShadingModel::kBlinnPhong) {
      surface.parameters.emplace_back("shininess", tile.shininess[index_]);
      surface.specularColor = valueAt(tile.specular, index_);
    }
    if (surface.model == ShadingModel::kSkyx) {
      surface.parameters.emplace_back("f0", tile.f0[index_]);
      surface.parameters.emplace_back("thickness", tile.thickness[index_]);
    }
  }

  [[nodiscard]] ProbedShadow shadowOf(const Patch& patch, const GBufferTile& tile,
                                      const LightVisit& visit) const {
    const ShadowLookup& lookup = *visit.lookup;
    ProbedShadow shadow{.visibility = visit.shadow->visibility[index_],
                        .mapNumber = static_cast<int>(visit.shadow->map[index_])};
    const ShadowRay ray = shadowRay(lookup, patch, tile, index_);
    if (ray.length <= 0) return shadow;
    shadow.map = "traced";
    if (shadow.mapNumber > 0) {
      shadow.map = shadowViewName(stage_.scene.lights[visit.light], shadow.mapNumber - 1);
      shadow.texel = texelAt(lookup, shadow.mapNumber - 1, valueAt(tile.exactPosition, index_));
    }
    if (const std::optional<RayHit> hit =
            stage_.casters.raysOf(visit.light).firstHit(ray.origin, ray.direction, ray.length)) {
      shadow.occluder = triangleOf(stage_.list, hit->id);
      shadow.occluderDistance = hit->distance;
    }
    return shadow;
  }

  [[nodiscard]] std::pair<dvec3, dvec3> reflected(const GBufferTile& tile, const LightTerms& terms) const {
    Reflected light;
    accumulator_.reflect(tile, terms, light);
    return {valueAt(light.diffuse, index_), valueAt(light.specular, index_)};
  }

  template <class Value>
  [[nodiscard]] std::vector<ProbedSum> namedSums(const Value& valueOfPlane) const {
    std::vector<ProbedSum> sums;
    for (const SumLayer& layer : accumulator_.layers()) {
      ProbedSum& sum = sums.emplace_back(ProbedSum{std::string(layer.name)});
      for (int i = 0; i < layer.count; ++i) sum.values.push_back(valueOfPlane(layer.first + i));
    }
    return sums;
  }

  Stage& stage_;
  const Accumulator& accumulator_;
  int index_;
  std::map<const Patch*, Record>
      records_;  // of the patches that cover the pixel; all are in one bin, so on one thread
  Probe probe_;
};

}  // namespace

Probe probePixel(const Scene& scene, int frame, ivec2 pixel) {
  if (pixel != glm::clamp(pixel, ivec2(0), scene.size - 1)) {
    throw Error(fmt::format("pixel ({}, {}) is outside the image of {} x {}; the top left one is (0, 0)",
                            pixel.x, pixel.y, scene.size.x, scene.size.y));
  }
  MeshCache meshes;
  Stage stage(scene, frame, meshes);
  Visibility visibility;
  visibility.draw(stage.view, pixel);
  Prober prober(stage, pixel);
  ShadowPool shadows;
  ShadowJob job{stage.view, [&] { return slabsOf(visibility.patches()); }, stage.casters,
                FrameRequest{}.shadowPoolBytes};
  LightPass pass(stage, visibility, prober, true);
  shadows.forEachBatch(job, [&](const ShadowBatch& batch) { pass.run(batch); });
  return prober.take();
}

}  // namespace goldlight
