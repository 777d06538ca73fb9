#include "core/gbuffer/surfaces.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/gbuffer/surfaces.cpp"
#include <hwy/foreach_target.h>

#include "core/gbuffer/material-inl.h"
#include "core/gbuffer/visit-inl.h"

HWY_BEFORE_NAMESPACE();
namespace goldlight::HWY_NAMESPACE {
namespace {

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
    if (visit.draw != draw_ || waiting_ == batch_.size()) flush();
    draw_ = visit.draw;
    if (visit.newTriangles) readTriangles(*draw_, visit.ids);
    Interpolated& pixels = batch_[waiting_++];
    pixels.place = {visit.lanes, visit.index, all(visit.lanes)};
    if (visit.firstOfIndex && !pixels.place.whole) nothing(visit.index);
    interpolate(visit, pixels);
  }

  HWY_NOINLINE void flush() {
    if (waiting_ == 0) return;
    tile_.models.add(draw_->material->source->model);
    shadeMaterial(view_, *draw_, std::span(batch_).first(waiting_), tile_);
    waiting_ = 0;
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

  HWY_INLINE void interpolate(const Visit& visit, Interpolated& pixels) {
    const Draw& draw = *visit.draw;
    const Material& material = *draw.material->source;
    const TilePlace place = pixels.place;
    const SurfacePoint point = geometry_.pointAt(view_, visit.x, visit.y);
    const Vec3s toEye =
        view_.orthographic ? -Vec3s(view_.forward) : normalize(Vec3s(view_.eye) - point.position);
    const PixelWeights& weights = point.weights;
    place.put(point.position, tile_.exactPosition);
    place.put(point.position, tile_.position);
    place.put(point.depth, tile_.depth);
    if (view_.list->scene->formats.depth != DepthFormat::kF32) {
      const StoredPoint stored = rebuiltFromDepth(view_, point);
      place.put(stored.position, tile_.position);
      place.put(stored.depth, tile_.depth);
    }
    place.put(toEye, tile_.toEye);
    place.put(frames_.faceNormal, tile_.faceNormal);
    place.put(conventions_.geometricRoughness ? geometricRoughness(visit, weights) : Floats(0),
              tile_.geometricRoughness);
    place.put(material.alphaMode == AlphaMode::kBlend
                  ? saturate(alpha_.filtered(draw, weights, view_.lodBias).read(draw.material->alpha))
                  : Floats(1),
              tile_.alpha);

    pixels.fromBehind = material.doubleSided ? dot(frames_.faceNormal, toEye) < 0 : everyLane(false);
    pixels.frame.normal = frames_.normalAt(weights.center);
    if (draw.material->normal) pixels.frame = frameAt(draw, weights.center, pixels.frame.normal);
    pixels.uvs[0] = uvs_[0].footprint(weights);
    if (!draw.mesh->source->uvs[1].empty()) pixels.uvs[1] = uvs_[1].footprint(weights);
    if (!draw.mesh->source->colors.empty()) pixels.vertexColor = max(color_.at(weights.center), Vec3s(0));
  }

  [[nodiscard]] HWY_INLINE ShadingFrame frameAt(const Draw& draw, Weights weights, Vec3s normal) const {
    if (conventions_.missingTangents != MissingTangents::kDerived || !draw.mesh->source->tangentsGenerated)
      return frames_.frameAt(conventions_, weights, normal);
    const BoundMap& map = draw.material->normal;
    const VaryingUv& uv = uvs_[map.uvSet];
    return derivedFrame(geometry_, normal, transformUvStep(map, {uv.u.toSecond, uv.v.toSecond}),
                        transformUvStep(map, {uv.u.toThird, uv.v.toThird}));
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
  const Draw* draw_ = nullptr;
  size_t waiting_ = 0;
  std::array<Interpolated, kMaterialBatch> batch_;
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

void fillKernel(const SurfaceView& view, const Patch& patch, GBufferTile& tile) {
  tile.models = {};
  TileFiller filler(view, tile);
  visitDraws(view, patch, filler);
  filler.flush();
  roundToFormats(view.list->scene->formats, tile);
}

void normalizeKernel(GBufferTile& tile) {
  for (int i = 0; i < kTilePixels; i += kLanes) store(normalize(load(tile.normal, i)), tile.normal, i);
}

}  // namespace
}  // namespace goldlight::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace goldlight {

HWY_EXPORT(fillKernel);
HWY_EXPORT(normalizeKernel);

SurfaceView::SurfaceView(const DrawList& drawList)
    : list(&drawList),
      toPixels(fromLocal(pixelMatrix(drawList.scene->camera, drawList.scene->size), drawList.origin)),
      eye(drawList.scene->camera.position() - drawList.origin),
      forward(drawList.scene->camera.forward()),
      orthographic(drawList.scene->camera.orthographic) {
  for (const Material& material : drawList.scene->materials) models.add(material.model);
}

void fillGBuffer(const SurfaceView& view, const Patch& patch, GBufferTile& tile) {
  HWY_DYNAMIC_DISPATCH(fillKernel)(view, patch, tile);
}

void normalizeNormals(const Formats& formats, GBufferTile& tile) {
  if (formats.normal != Format::kF32) HWY_DYNAMIC_DISPATCH(normalizeKernel)(tile);
}

}  // namespace goldlight
#endif
