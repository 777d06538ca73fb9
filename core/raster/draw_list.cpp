#include "core/raster/draw_list.h"

#include <algorithm>
#include <glm/matrix.hpp>

#include "core/math/directions.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

// Scaled to about 1, so that float holds it.
dmat3 normalMatrixOf(const dmat3& m) {
  const dmat3 turn = normalTransform(m);
  const double size = largest(glm::abs(turn[0]) + glm::abs(turn[1]) + glm::abs(turn[2]));
  return size > 0 ? turn * (1 / size) : turn;
}

// Within a few metres of the world's origin it is that origin, so plain coordinates stay exact.
dvec3 originNear(dvec3 eye, const Box& bounds) {
  constexpr double kGrid = 16;
  return glm::round((bounds.empty() ? eye : glm::clamp(eye, bounds.low, bounds.high)) / kGrid) * kGrid;
}

}  // namespace

void MeshCache::add(const Scene& scene) {
  std::vector<std::pair<const Mesh*, PackedMesh*>> missing;
  for (const Object& object : scene.objects) {
    for (const Part& part : object.parts) {
      if (!packed_.contains(part.mesh)) missing.emplace_back(part.mesh.get(), &packed_[part.mesh]);
    }
  }
  parallelFor(missing.size(), [&](size_t i) { *missing[i].second = packMesh(*missing[i].first); });
}

DrawList::DrawList(const Scene& posed, MeshCache& meshes, std::optional<dvec3> fixedOrigin)
    : scene(&posed), materials(bindMaterials(posed)) {
  meshes.add(posed);
  std::vector<Box> boxes;
  int32_t nextId = 0;
  for (const Object& object : posed.objects) {
    const int32_t objectStart = nextId;
    const float handedness = glm::determinant(dmat3(object.transform)) < 0 ? -1 : 1;
    const glm::mat3 normalMatrix = normalMatrixOf(dmat3(object.transform));
    for (const Part& part : object.parts) {
      if (part.mesh->triangles.empty()) continue;
      const PackedMesh& mesh = meshes.at(part.mesh);
      const int32_t endId = nextId + static_cast<int32_t>(part.mesh->triangles.size());
      draws.push_back({&mesh,
                       &materials[part.material],
                       &object,
                       nextId,
                       endId,
                       nextId - objectStart,
                       handedness,
                       {},
                       normalMatrix});
      endIds.push_back(endId);
      boxes.push_back(mesh.bounds.transformed(object.transform));
      nextId = endId;
    }
  }
  tree = BoxTree(boxes);
  origin = fixedOrigin.value_or(originNear(posed.camera.position(), tree.bounds()));
  for (size_t i = 0; i < draws.size(); ++i) {
    Draw& draw = draws[i];
    draw.casts = draw.object->castShadows && draw.material->source->alphaMode != AlphaMode::kBlend;
    draw.extent = static_cast<float>(largest(glm::max(origin - boxes[i].low, boxes[i].high - origin)));
    draw.toLocal = glm::mat4x3(toLocal(draw.object->transform, origin));
  }
}

const Draw& DrawList::drawOf(int32_t id) const {
  return draws[std::upper_bound(endIds.begin(), endIds.end(), id) - endIds.begin()];
}

}  // namespace goldlight
