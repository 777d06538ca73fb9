#include "lighting/frame_writer.h"

#include <algorithm>
#include <bit>

#include "lighting/resolve.h"

namespace goldlight {
namespace {

// value(i) where the tile is drawn, else 0.
template <class Value>
Plane whereDrawn(const GBufferTile& tile, const Value& value) {
  Plane plane;
  for (int i = 0; i < kTilePixels; ++i) plane[i] = tile.model[i] > 0 ? value(i) : 0;
  return plane;
}

// Both count from 1: the object in the scene, and the triangle in its object.
Plane idsOf(const DrawList& list, const Patch& patch, const GBufferTile& tile, bool ofObjects) {
  DrawCursor draws(list);
  return whereDrawn(tile, [&](int i) {
    const int32_t id = (*patch.ids)[i];
    const Draw& draw = draws.at(id);
    const auto index = static_cast<uint32_t>(ofObjects ? list.objectIndex(draw) : draw.indexInObject(id));
    return std::bit_cast<float>(index + 1);
  });
}

// What a channel holds before any light has been added.
Plane surfacePlane(const DrawList& list, const LayerChannel& channel, const Patch& patch,
                   const GBufferTile& tile) {
  const int component = channel.component;
  switch (channel.source) {
    case LayerSource::kDepth:
      return tile.depth;
    case LayerSource::kPosition:
      return whereDrawn(tile, [&](int i) {
        return static_cast<float>(tile.position[component][i] + list.origin[component]);
      });
    case LayerSource::kNormal:
      return tile.normal[component];
    case LayerSource::kBaseColor:
      return tile.baseColor[component];
    case LayerSource::kEmissive:
      return tile.emissive[component];
    case LayerSource::kMaterial:
      return *std::array{&tile.roughness, &tile.metallic, &tile.occlusion}[component];
    case LayerSource::kId:
      return idsOf(list, patch, tile, component == 0);
    default:
      return {};
  }
}

}  // namespace

FrameWriter::FrameWriter(const Stage& stage, const FrameRequest& request, Frame& frame)
    : stage_(stage), frame_(frame) {
  const Scene& scene = stage.scene;
  std::vector<LayerChannel> channels = planLayers(scene, request.layers);
  if (request.picture)
    frame.picture = {scene.size.x, scene.size.y, Buffer<uint8_t>(size_t{3} * scene.size.x * scene.size.y)};
  if (!request.radiance) return;
  frame.image = {scene.size.x, scene.size.y};
  for (const char* name : {"R", "G", "B"}) frame.image.add(name);
  for (LayerChannel& channel : channels) {
    float* values = frame.image.add(channel.name, channel.type);
    if (channel.source == LayerSource::kDiffuse || channel.source == LayerSource::kSpecular)
      totals_.resize(static_cast<size_t>(tileCount(scene.size).x) * tileCount(scene.size).y);
    outputs_.push_back({std::move(channel), values});
  }
  outputsOfLight_.resize(scene.lights.size());
  for (const Output& output : outputs_)
    if (output.channel.source >= LayerSource::kShadow)
      outputsOfLight_[output.channel.light].push_back(&output);
}

std::vector<uint32_t> FrameWriter::watchedLights() const {
  std::vector<uint32_t> lights;
  for (uint32_t light = 0; light < outputsOfLight_.size(); ++light) {
    const std::vector<const Output*>& outputs = outputsOfLight_[light];
    if (std::any_of(outputs.begin(), outputs.end(),
                    [](const Output* o) { return o->channel.source != LayerSource::kLight; }))
      lights.push_back(light);
  }
  return lights;
}

LightTerms& FrameWriter::totalOf(const Patch& patch) {
  const ivec2 tile = patch.corner / kTileSize;
  return totals_[static_cast<size_t>(tile.y) * tileCount(stage_.scene.size).x + tile.x];
}

void FrameWriter::write(const Output& output, const Patch& patch, const Plane& plane) const {
  copyToImage(plane, patch.corner, stage_.scene.size, output.values);
}

void FrameWriter::surface(const Patch& patch, const GBufferTile& tile) {
  if (!shows(patch)) return;
  for (const Output& output : outputs_)
    write(output, patch, surfacePlane(stage_.list, output.channel, patch, tile));
  if (!totals_.empty()) totalOf(patch) = {};
}

void FrameWriter::light(const Patch& patch, const GBufferTile& tile, const LightVisit& visit) {
  if (!shows(patch)) return;
  if (!totals_.empty() && visit.terms != nullptr) {
    LightTerms& total = totalOf(patch);
    for (int plane = 0; plane < 6; ++plane)
      for (int i = 0; i < kTilePixels; ++i)
        total[plane / 3][plane % 3][i] += (*visit.terms)[plane / 3][plane % 3][i];
  }
  for (const Output* output : outputsOfLight_[visit.light]) {
    const LayerChannel& channel = output->channel;
    if (channel.source == LayerSource::kShadow)
      write(*output, patch, whereDrawn(tile, [&](int i) { return visit.shadow->visibility[i]; }));
    if (channel.source == LayerSource::kSplit) write(*output, patch, visit.shadow->map);
    if (channel.source != LayerSource::kLight || visit.terms == nullptr) continue;
    Reflected alone;
    stage_.accumulator->reflect(tile, *visit.terms, alone);
    write(*output, patch, whereDrawn(tile, [&](int i) {
      return alone.diffuse[channel.component][i] + alone.specular[channel.component][i];
    }));
  }
}

void FrameWriter::lit(const Patch& patch, const GBufferTile& tile, const Sums& sums,
                      const Planes3& /*radiance*/) {
  if (!shows(patch)) return;
  Reflected reflected;
  if (!totals_.empty()) stage_.accumulator->reflect(tile, totalOf(patch), reflected);
  for (const Output& output : outputs_) {
    const LayerChannel& channel = output.channel;
    if (channel.source == LayerSource::kDiffuse) write(output, patch, reflected.diffuse[channel.component]);
    if (channel.source == LayerSource::kSpecular) write(output, patch, reflected.specular[channel.component]);
    if (channel.source == LayerSource::kOverflow)
      write(output, patch, whereDrawn(tile, [&](int i) { return sums.overflow[i]; }));
    if (channel.source == LayerSource::kSum) write(output, patch, sums.planes[channel.component]);
  }
}

void FrameWriter::pixels(ivec2 corner, const Planes3& radiance) {
  const Scene& scene = stage_.scene;
  if (!frame_.picture.rgb.empty()) resolveTile(scene.resolve, radiance, corner, frame_.picture);
  if (frame_.image.channels.empty()) return;
  for (int channel = 0; channel < 3; ++channel)
    copyToImage(radiance[channel], corner, scene.size, frame_.image.channels[channel].values.data());
}

}  // namespace goldlight
