// A posed scene as the rasterizer, the G-buffer and rays see it: one draw for each part of each object.
#pragma once

#include <glm/mat4x3.hpp>
#include <memory>
#include <unordered_map>
#include <vector>

#include "core/gbuffer/bound_material.h"
#include "core/math/box_tree.h"
#include "core/raster/packed_mesh.h"
#include "core/scene/scene.h"

namespace goldlight {

// Every triangle of a scene has an id, in scene order. This one marks a pixel with none, and loses every tie.
inline constexpr int32_t kNoTriangle = INT32_MAX;

// Packs each mesh once, for all the frames and variants of a scene. It keeps the meshes alive.
class MeshCache {
 public:
  // Many threads may add scenes whose meshes it already has.
  void add(const Scene& scene);
  [[nodiscard]] const PackedMesh& at(const std::shared_ptr<const Mesh>& mesh) const {
    return packed_.at(mesh);
  }

 private:
  std::unordered_map<std::shared_ptr<const Mesh>, PackedMesh> packed_;
};

struct Draw {
  const PackedMesh* mesh = nullptr;
  const BoundMaterial* material = nullptr;
  const Object* object = nullptr;
  int32_t firstId = 0;
  int32_t endId = 0;
  int32_t firstInObject = 0;  // triangles of the object's earlier parts
  float handedness = 1;       // -1 when the transform mirrors
  glm::mat4x3 toLocal;        // from the mesh to the world less DrawList::origin
  glm::mat3 normalMatrix;     // the inverse transpose, up to a positive factor
  float extent = 0;           // its largest local coordinate
  bool seen = true;           // by the camera
  bool casts = true;

  [[nodiscard]] int32_t indexInObject(int32_t id) const { return id - firstId + firstInObject; }
};

// An affine transform of the world, for positions that are measured from `origin`.
[[nodiscard]] inline glm::mat4x3 fromLocal(dmat4 fromWorld, dvec3 origin) {
  fromWorld[3] = fromWorld * dvec4(origin, 1);
  return glm::mat4x3(fromWorld);
}

// The other way: an affine transform into the world, to such positions.
[[nodiscard]] inline dmat4 toLocal(dmat4 toWorld, dvec3 origin) {
  toWorld[3] -= dvec4(origin, 0);
  return toWorld;
}

// The scene and the cache must outlive it.
struct DrawList {
  DrawList(const Scene& posed, MeshCache& meshes, std::optional<dvec3> fixedOrigin = {});
  DrawList(const DrawList&) = delete;
  DrawList& operator=(const DrawList&) = delete;

  [[nodiscard]] const Draw& drawOf(int32_t id) const;
  [[nodiscard]] size_t objectIndex(const Draw& draw) const { return draw.object - scene->objects.data(); }
  [[nodiscard]] size_t triangleCount() const { return draws.empty() ? 0 : draws.back().endId; }

  const Scene* scene;
  // Per-pixel positions are floats measured from here, a round point near the camera, so that a scene far
  // from the world's origin loses no precision. Such positions are called local.
  dvec3 origin{0};
  std::vector<BoundMaterial> materials;
  std::vector<Draw> draws;
  std::vector<int32_t> endIds;  // of the draws, for searching
  BoxTree tree;                 // of the draws, in the world
};

// Finds the draws of neighbouring pixels, which seldom differ, with few searches.
class DrawCursor {
 public:
  explicit DrawCursor(const DrawList& list) : list_(list) {}

  [[nodiscard]] const Draw& at(int32_t id) {
    if (draw_ == nullptr || id < draw_->firstId || id >= draw_->endId) draw_ = &list_.drawOf(id);
    return *draw_;
  }

 private:
  const DrawList& list_;
  const Draw* draw_ = nullptr;
};

}  // namespace goldlight
