#include "core/gbuffer/surfaces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/gbuffer/surfaces.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/geometry-inl.h"
#include "core/gbuffer/tile-inl.h"
#include "core/raster/fill-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

// The lanes of one vector of a tile that show one draw.
struct Visit {
  const Draw* draw;
  int index;
  Mask lanes;
  Ints ids;           // the other lanes borrow one of the draw's
  Floats x, y;        // pixel positions
  bool firstOfIndex;  // no other draw has been visited in this vector
  bool newTriangles;  // false while neighbouring vectors show the same ones, as on large triangles
};

HWY_INLINE std::array<Floats, 2> samplePositions(const Patch& patch, int i) {
  if (patch.positions != nullptr)
    return {load((*patch.positions)[0], i) + patch.offset.x, load((*patch.positions)[1], i) + patch.offset.y};
  const int vector = i % kBlockPixels / kLanes;
  const ivec2 block = patch.corner + pixelInTile(i - i % kBlockPixels);
  return {toFloats(columnsInBlock(vector) + block.x) + (0.5F + patch.offset.x),
          toFloats(rowsInBlock(vector) + block.y) + (0.5F + patch.offset.y)};
}

// Calls visitor.draw(Visit) for each draw in each vector, and visitor.nothing(index) for vectors with none.
template <class Visitor>
HWY_INLINE void visitDraws(const SurfaceView& view, const Patch& patch, Visitor& visitor) {
  const Draw* draw = nullptr;
  Ints lastIds(kNoTriangle);
  for (int i = 0; i < kTilePixels; i += kLanes) {
    const Ints ids = load(patch.ids->data() + i);
    Mask remaining = ids < kNoTriangle;
    if (!any(remaining)) {
      visitor.nothing(i);
      continue;
    }
    const auto [x, y] = samplePositions(patch, i);
    for (bool first = true; any(remaining); first = false) {
      const int32_t id = (*patch.ids)[i + std::countr_zero(bitsOf(remaining))];
      if (draw == nullptr || !draw->holds(id)) draw = &view.list->drawOf(id);
      const Mask lanes = (ids > draw->firstId - 1) & (ids < draw->endId);
      const bool newTriangles = any(lanes & !(ids == lastIds));
      if (newTriangles) lastIds = select(lanes, ids, Ints(id));
      visitor.draw({draw, i, lanes, lastIds, x, y, first, newTriangles});
      remaining = remaining & !lanes;
    }
  }
}

class PatchMeasurer {
 public:
  HWY_INLINE explicit PatchMeasurer(const SurfaceView& view) : view_(view) {}

  HWY_INLINE void nothing(int /*index*/) {}

  HWY_INLINE void draw(const Visit& visit) {
    if (visit.newTriangles) geometry_.read(view_, *visit.draw, visit.ids);
    const SurfacePoint point = geometry_.pointAt(view_, visit.x, visit.y);
    include(visit.lanes, point);
    if (view_.list->scene->formats.depth != DepthFormat::kF32)
      include(visit.lanes, rebuiltFromDepth(view_, point));
  }

  HWY_INLINE void finish(Patch& patch) const {
    patch.bounds = {{smallestLane(low_.x), smallestLane(low_.y), smallestLane(low_.z)},
                    {largestLane(high_.x), largestLane(high_.y), largestLane(high_.z)}};
    patch.nearDepth = smallestLane(near_);
    patch.farDepth = largestLane(far_);
  }

 private:
  static constexpr float kNone = std::numeric_limits<float>::infinity();

  HWY_INLINE void include(Mask lanes, const SurfacePoint& point) {
    low_ = select(lanes, min(point.position, low_), low_);
    high_ = select(lanes, max(point.position, high_), high_);
    near_ = select(lanes, min(point.depth, near_), near_);
    far_ = select(lanes, max(point.depth, far_), far_);
  }

  const SurfaceView& view_;
  TriangleGeometry geometry_;
  Vec3s low_{Floats(kNone)}, high_{Floats(-kNone)};
  Floats near_ = kNone, far_ = -kNone;
};

class DetailMeasurer {
 public:
  HWY_INLINE DetailMeasurer(const SurfaceView& view, SurfaceDetails& details)
      : view_(view), details_(details) {}

  HWY_INLINE void nothing(int /*index*/) {}

  HWY_INLINE void draw(const Visit& visit) {
    const BoundMaterial& material = *visit.draw->material;
    if (visit.newTriangles) {
      geometry_.read(view_, *visit.draw, visit.ids);
      frames_.read(view_.list->scene->conventions, *visit.draw, geometry_);
      uvs_ = uvSets(*visit.draw, geometry_, frames_);
      sign_ = gatherCorners(*visit.draw->mesh, geometry_.corners, kTangent).corner[0][3];
    }
    const PixelWeights weights = geometry_.pointAt(view_, visit.x, visit.y).weights;
    Floats level = 0;
    for (const auto slot : kBoundMaps) {
      const BoundMap& map = material.*slot;
      if (!map || map.sampler.mips == MipFilter::kNone) continue;
      const auto last = static_cast<float>(map.chain->levels.size() - 1);
      level = max(level, min(levelOfDetail(map, uvs_[map.uvSet].footprint(weights), 0), last));
    }
    const auto put = [&](Floats value, Plane& plane) HWY_ATTR {
      store(select(visit.lanes, value, load(plane, visit.index)), plane, visit.index);
    };
    put(length(frames_.interpolatedNormal(weights.center)), details_.normalLength);
    put(sign_, details_.tangentSign);
    put(level, details_.mipLevel);
  }

 private:
  const SurfaceView& view_;
  SurfaceDetails& details_;
  TriangleGeometry geometry_;
  TriangleFrames frames_;
  std::array<VaryingUv, 2> uvs_;
  Floats sign_;
};

// Reads the maps of one material at one vector of pixels. Maps often share their taps, or even their texels.
class MapReader {
 public:
  HWY_INLINE MapReader(const std::array<VaryingUv, 2>& uvs, const PixelWeights& weights, float lodBias)
      : uvs_(uvs), weights_(weights), lodBias_(lodBias) {}

  HWY_INLINE Vec3s times(dvec3 factor, const BoundMap& map) {
    return map ? Vec3s(factor) * read(map) : Vec3s(factor);
  }

  HWY_INLINE Vec3s read(const BoundMap& map) {
    sample(map);
    return color_;
  }

 private:
  HWY_NOINLINE void sample(const BoundMap& map) {
    if (last_ == nullptr || !sameTaps(*last_, map)) {
      const UvFootprint footprint = uvs_[map.uvSet].footprint(weights_);
      findTaps(map, footprint.center, levelOfDetail(map, footprint, lodBias_), taps_);
    } else if (last_->chain == map.chain) {
      return;
    }
    last_ = &map;
    color_ = sampleColor(*map.chain, taps_);
  }

  const std::array<VaryingUv, 2>& uvs_;
  const PixelWeights& weights_;
  float lodBias_;
  const BoundMap* last_ = nullptr;
  TextureTaps taps_;
  Vec3s color_;
};

class TileFiller {
 public:
  HWY_INLINE TileFiller(const SurfaceView& view, GBufferTile& tile)
      : view_(view), conventions_(view.list->scene->conventions), tile_(tile) {}

  HWY_INLINE void nothing(int i) {
    const Vec3s zero(0);
    for (Planes3* planes : {&tile_.position, &tile_.exactPosition, &tile_.toEye, &tile_.normal,
                            &tile_.faceNormal, &tile_.baseColor, &tile_.emissive, &tile_.specular})
      store(zero, *planes, i);
    for (Plane* plane :
         {&tile_.model, &tile_.depth, &tile_.alpha, &tile_.roughness, &tile_.geometricRoughness,
          &tile_.metallic, &tile_.occlusion, &tile_.shininess, &tile_.f0, &tile_.thickness})
      store(0, *plane, i);
  }

  HWY_INLINE void draw(const Visit& visit) {
    if (visit.newTriangles) readTriangles(*visit.draw, visit.ids);
    tile_.models |= 1U << static_cast<int>(visit.draw->material->source->model);
    if (all(visit.lanes)) {
      shade(visit, [&](auto value, auto& planes) HWY_ATTR { store(value, planes, visit.index); });
      return;
    }
    if (visit.firstOfIndex) nothing(visit.index);
    shade(visit, [&](auto value, auto& planes) HWY_ATTR {
      store(select(visit.lanes, value, load(planes, visit.index)), planes, visit.index);
    });
  }

 private:
  HWY_NOINLINE void readTriangles(const Draw& draw, Ints ids) {
    geometry_.read(view_, draw, ids);
    frames_.read(conventions_, draw, geometry_);
    const auto fetch = [&](VertexOffset offset)
                           HWY_ATTR { return gatherCorners(*draw.mesh, geometry_.corners, offset); };
    uvs_ = uvSets(draw, geometry_, frames_);
    if (!draw.mesh->source->colors.empty()) color_ = fetch(kColor).xyz();
    if (draw.material->source->alphaMode == AlphaMode::kBlend) alpha_.read(draw, fetch);
  }

  template <class Put>
  HWY_INLINE void shade(const Visit& visit, const Put& put) {
    const Draw& draw = *visit.draw;
    const SurfacePoint point = geometry_.pointAt(view_, visit.x, visit.y);
    const SurfacePoint stored = rebuiltFromDepth(view_, point);
    const Vec3s toEye =
        view_.orthographic ? -Vec3s(view_.forward) : normalize(Vec3s(view_.eye) - point.position);
    put(point.position, tile_.exactPosition);
    put(stored.position, tile_.position);
    put(stored.depth, tile_.depth);
    put(toEye, tile_.toEye);
    put(frames_.faceNormal, tile_.faceNormal);
    put(conventions_.geometricRoughness ? geometricRoughness(visit, point.weights) : Floats(0),
        tile_.geometricRoughness);

    MapReader maps(uvs_, point.weights, view_.lodBias);
    Vec3s normal = frames_.normalAt(point.weights.center);
    if (draw.material->normal)
      normal = mappedNormal(draw, point.weights.center, normal, maps.read(draw.material->normal));
    if (draw.material->source->doubleSided)
      normal = select(dot(frames_.faceNormal, toEye) < 0, -normal, normal);
    put(normal, tile_.normal);
    shadeMaterial(draw, point.weights, maps, put);
  }

  template <class Put>
  HWY_INLINE void shadeMaterial(const Draw& draw, const PixelWeights& weights, MapReader& maps,
                                const Put& put) {
    const BoundMaterial& bound = *draw.material;
    const Material& material = *bound.source;
    put(Floats(modelCode(material.model)), tile_.model);
    Vec3s baseColor = maps.times(material.baseColor, bound.baseColor);
    if (!draw.mesh->source->colors.empty()) baseColor = baseColor * max(color_.at(weights.center), Vec3s(0));
    put(baseColor, tile_.baseColor);
    const bool blended = material.alphaMode == AlphaMode::kBlend;
    put(blended ? saturate(alpha_.filtered(draw, weights, view_.lodBias)) : Floats(1), tile_.alpha);
    const Vec3s surface =
        saturate(maps.times({0, material.roughness, material.metallic}, bound.metallicRoughness));
    put(surface.y, tile_.roughness);
    put(surface.z, tile_.metallic);
    const Floats occlusion = bound.occlusion ? maps.read(bound.occlusion).x : Floats(1);
    put(material.occlusionStrength == 1 ? occlusion : mix(1, occlusion, Floats(material.occlusionStrength)),
        tile_.occlusion);
    put(maps.times(material.emissive, bound.emissive), tile_.emissive);
    if (sceneHas(ShadingModel::kPhong) || sceneHas(ShadingModel::kBlinnPhong)) {
      put(maps.times(material.specular, bound.specular), tile_.specular);
      put(Floats(material.shininess), tile_.shininess);
    }
    if (sceneHas(ShadingModel::kSkyx)) {
      put(mix(material.f0, largest(baseColor), surface.z), tile_.f0);
      put(Floats(material.thickness), tile_.thickness);
    }
  }

  [[nodiscard]] HWY_INLINE bool sceneHas(ShadingModel model) const {
    return (view_.models >> static_cast<int>(model) & 1) != 0;
  }

  [[nodiscard]] HWY_INLINE Vec3s mappedNormal(const Draw& draw, Weights weights, Vec3s normal,
                                              Vec3s texel) const {
    const Material& material = *draw.material->source;
    ShadingFrame frame;
    if (conventions_.missingTangents == MissingTangents::kDerived && draw.mesh->source->tangentsGenerated) {
      const BoundMap& map = draw.material->normal;
      const VaryingUv& uv = uvs_[map.uvSet];
      frame = derivedFrame(geometry_, normal, transformUvStep(map, {uv.u.toSecond, uv.v.toSecond}),
                           transformUvStep(map, {uv.u.toThird, uv.v.toThird}));
    } else {
      frame = frames_.frameAt(conventions_, weights, normal);
    }
    const Vec3s n = texel * 2 - Vec3s(1);
    const double scaleY = material.normalYDown ? -material.normalScale : material.normalScale;
    const Vec3s mapped =
        frame.tangent * (n.x * material.normalScale) + frame.bitangent * (n.y * scaleY) + normal * n.z;
    return select(lengthSquared(mapped) > 1e-20F, normalize(mapped), normal);
  }

  // The largest change of the view-space vertex normal to the other pixels of the 2 x 2 quad.
  [[nodiscard]] HWY_NOINLINE Floats geometricRoughness(const Visit& visit,
                                                       const PixelWeights& weights) const {
    const glm::mat3 toView(view_.list->scene->camera.view);
    const Vec3s normal = frames_.normalAt(weights.center);
    const auto change = [&](Floats position, Weights step) HWY_ATTR {
      const Floats side = select((toInts(position) & 1) == 0, 1, -1);
      const Vec3s other = frames_.normalAt(
          {weights.center.second + step.second * side, weights.center.third + step.third * side});
      return largest(abs(transformVector(toView, other - normal)));
    };
    return max(change(visit.x, weights.across), change(visit.y, weights.down));
  }

  const SurfaceView& view_;
  const Conventions& conventions_;
  GBufferTile& tile_;
  TriangleGeometry geometry_;
  TriangleFrames frames_;
  std::array<VaryingUv, 2> uvs_;
  Varying<Vec3s> color_;
  AlphaSource alpha_;
};

void roundToFormats(const Formats& formats, GBufferTile& tile) {
  for (int i = 0; i < kTilePixels && formats.baseColor != Format::kF32; i += kLanes)
    store(roundToFormat(load(tile.baseColor, i), formats.baseColor), tile.baseColor, i);
  for (int i = 0; i < kTilePixels && formats.normal != Format::kF32; i += kLanes)
    store(select(isDrawn(tile, i), roundNormal(load(tile.normal, i), formats.normal), Vec3s(0)), tile.normal,
          i);
  for (int i = 0; i < kTilePixels && formats.material != Format::kF32; i += kLanes)
    for (Plane* plane : {&tile.roughness, &tile.metallic, &tile.occlusion})
      store(roundToFormat(load(*plane, i), formats.material), *plane, i);
}

void measureKernel(const SurfaceView& view, Patch& patch) {
  PatchMeasurer measurer(view);
  visitDraws(view, patch, measurer);
  measurer.finish(patch);
}

void fillKernel(const SurfaceView& view, const Patch& patch, GBufferTile& tile) {
  tile.models = 0;
  TileFiller filler(view, tile);
  visitDraws(view, patch, filler);
  roundToFormats(view.list->scene->formats, tile);
}

void normalizeKernel(GBufferTile& tile) {
  for (int i = 0; i < kTilePixels; i += kLanes) store(normalize(load(tile.normal, i)), tile.normal, i);
}

void detailKernel(const SurfaceView& view, const Patch& patch, SurfaceDetails& details) {
  details = {};
  DetailMeasurer measurer(view, details);
  visitDraws(view, patch, measurer);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(measureKernel);
HWY_EXPORT(fillKernel);
HWY_EXPORT(normalizeKernel);
HWY_EXPORT(detailKernel);

SurfaceView::SurfaceView(const DrawList& drawList)
    : list(&drawList),
      toPixels(fromLocal(pixelMatrix(drawList.scene->camera, drawList.scene->size), drawList.origin)),
      eye(drawList.scene->camera.position() - drawList.origin),
      forward(drawList.scene->camera.forward()),
      orthographic(drawList.scene->camera.orthographic) {
  for (const Material& material : drawList.scene->materials) models |= 1U << static_cast<int>(material.model);
}

void measurePatch(const SurfaceView& view, Patch& patch) { HWY_DYNAMIC_DISPATCH(measureKernel)(view, patch); }

void fillGBuffer(const SurfaceView& view, const Patch& patch, GBufferTile& tile) {
  HWY_DYNAMIC_DISPATCH(fillKernel)(view, patch, tile);
}

void normalizeNormals(const Formats& formats, GBufferTile& tile) {
  if (formats.normal != Format::kF32) HWY_DYNAMIC_DISPATCH(normalizeKernel)(tile);
}

void measureDetails(const SurfaceView& view, const Patch& patch, SurfaceDetails& details) {
  HWY_DYNAMIC_DISPATCH(detailKernel)(view, patch, details);
}

}  // namespace goldlight
#endif
