#include "core/rays/ray_scene.h"

#if GOLDLIGHT_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <cstring>
#include <glm/matrix.hpp>
#include <map>

#include "core/error.h"
#include "core/gbuffer/cutout.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

template <class Handle, void (*kRelease)(Handle)>
using Owned =
    std::unique_ptr<std::remove_pointer_t<Handle>, std::integral_constant<decltype(kRelease), kRelease>>;
using OwnedScene = Owned<RTCScene, rtcReleaseScene>;
using OwnedGeometry = Owned<RTCGeometry, rtcReleaseGeometry>;

// Isolated for the reason that parallelFor() is: the caller may hold a lock.
void commit(RTCScene scene) {
  tbb::this_task_arena::isolate([&] { rtcCommitScene(scene); });
}

bool isCutOut(const Draw& draw) { return draw.material->source->alphaMode == AlphaMode::kMask; }

// A geometry's id in the top scene is the index of its draw.
unsigned drawIndex(unsigned instance, unsigned geometry) {
  return instance == RTC_INVALID_GEOMETRY_ID ? geometry : instance;
}

// Embree filters the hits on one geometry at a time.
void dropCutOutHits(const RTCFilterFunctionNArguments* args) {
  SurfaceHits hits{.count = static_cast<int>(args->N)};
  unsigned draw = 0;
  for (unsigned i = 0; i < args->N; ++i) {
    if (args->valid[i] == 0) continue;
    draw = drawIndex(RTCHitN_instID(args->hit, args->N, i, 0), RTCHitN_geomID(args->hit, args->N, i));
    hits.triangle[i] = static_cast<int32_t>(RTCHitN_primID(args->hit, args->N, i));
    hits.second[i] = RTCHitN_u(args->hit, args->N, i);
    hits.third[i] = RTCHitN_v(args->hit, args->N, i);
  }
  const uint32_t solid = solidHits(static_cast<const DrawList*>(args->geometryUserPtr)->draws[draw], hits);
  for (unsigned i = 0; i < args->N; ++i)
    if ((solid >> i & 1) == 0) args->valid[i] = 0;
}

}  // namespace

struct RayScene::State {
  const DrawList& list;
  Owned<RTCDevice, rtcReleaseDevice> device{rtcNewDevice(fmt::format("threads={}", threadCount()).c_str())};
  OwnedScene top = newScene();
  std::map<std::pair<const PackedMesh*, bool>, OwnedScene> shared;  // by mesh, and whether it is cut out

  [[nodiscard]] OwnedScene newScene() const {
    OwnedScene scene(rtcNewScene(device.get()));
    rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);  // no ray slips between two triangles
    return scene;
  }

  void check() const {
    const RTCError error = rtcGetDeviceError(device.get());
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE)
      throw Error(fmt::format("Embree failed with error {}", static_cast<int>(error)));
  }

  void attachTriangles(RTCScene scene, unsigned id, const Draw& draw, const dmat4& transform) const {
    const Mesh& mesh = *draw.mesh->source;
    const OwnedGeometry geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE));
    auto* positions = static_cast<glm::vec3*>(rtcSetNewGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_VERTEX,
                                                                      0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3),
                                                                      mesh.positions.size()));
    check();
    for (size_t i = 0; i < mesh.positions.size(); ++i)
      positions[i] = transformPoint(transform, mesh.positions[i]);
    rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                               mesh.triangles.data(), 0, sizeof(glm::uvec3), mesh.triangles.size());
    if (isCutOut(draw)) {
      rtcSetGeometryUserData(geometry.get(), const_cast<DrawList*>(&list));
      rtcSetGeometryIntersectFilterFunction(geometry.get(), dropCutOutHits);
      rtcSetGeometryOccludedFilterFunction(geometry.get(), dropCutOutHits);
    }
    rtcCommitGeometry(geometry.get());
    rtcAttachGeometryByID(scene, geometry.get(), id);
  }

  void attachInstance(unsigned id, const Draw& draw) {
    OwnedScene& scene = shared[{draw.mesh, isCutOut(draw)}];
    if (!scene) {
      scene = newScene();
      attachTriangles(scene.get(), 0, draw, dmat4(1));
      commit(scene.get());
    }
    const OwnedGeometry instance(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE));
    rtcSetGeometryInstancedScene(instance.get(), scene.get());
    rtcSetGeometryTransform(instance.get(), 0, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &draw.toLocal[0][0]);
    rtcCommitGeometry(instance.get());
    rtcAttachGeometryByID(top.get(), instance.get(), id);
  }
};

RayScene::RayScene(const DrawList& list) : state_(new State{list}) {
  state_->check();
  // Rays cross plain triangles faster than instances, so copies share geometry only where that saves much.
  constexpr size_t kFewTriangles = 1 << 20;
  std::map<const PackedMesh*, int> uses;
  for (const Draw& draw : list.draws) ++uses[draw.mesh];
  for (unsigned id = 0; id < list.draws.size(); ++id) {
    const Draw& draw = list.draws[id];
    if (!draw.casts) continue;
    const bool invertible = std::isnormal(glm::determinant(glm::mat3(draw.toLocal)));
    if (list.triangleCount() > kFewTriangles && uses[draw.mesh] > 1 && invertible) {
      state_->attachInstance(id, draw);
    } else {
      state_->attachTriangles(state_->top.get(), id, draw, toLocal(draw.object->transform, list.origin));
    }
  }
  commit(state_->top.get());
  state_->check();
}

RayScene::~RayScene() = default;

uint32_t RayScene::occluded(const RayPacket& rays) const {
  if (rays.active == 0) return 0;
  alignas(64) std::array<int, RayPacket::kRays> valid;
  RTCRay16 packet;
  for (int i = 0; i < RayPacket::kRays; ++i) {
    valid[i] = -static_cast<int>(rays.active >> i & 1);
    packet.org_x[i] = rays.origin[0][i];
    packet.org_y[i] = rays.origin[1][i];
    packet.org_z[i] = rays.origin[2][i];
    packet.dir_x[i] = rays.direction[0][i];
    packet.dir_y[i] = rays.direction[1][i];
    packet.dir_z[i] = rays.direction[2][i];
    packet.tnear[i] = packet.time[i] = 0;
    packet.tfar[i] = rays.length[i];
    packet.mask[i] = ~0U;
    packet.id[i] = packet.flags[i] = 0;
  }
#if GOLDLIGHT_EMBREE >= 4
  RTCOccludedArguments arguments;
  rtcInitOccludedArguments(&arguments);
  arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcOccluded16(valid.data(), state_->top.get(), &packet, &arguments);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcOccluded16(valid.data(), state_->top.get(), &context, &packet);
#endif
  uint32_t hits = 0;
  for (int i = 0; i < RayPacket::kRays; ++i) hits |= static_cast<uint32_t>(packet.tfar[i] < 0) << i;
  return hits & rays.active;
}

std::optional<RayHit> RayScene::firstHit(glm::vec3 origin, glm::vec3 direction, float length) const {
  RTCRayHit query{
      .ray = {origin.x, origin.y, origin.z, 0, direction.x, direction.y, direction.z, 0, length, ~0U, 0, 0}};
  query.hit.geomID = query.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
#if GOLDLIGHT_EMBREE >= 4
  rtcIntersect1(state_->top.get(), &query);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(state_->top.get(), &context, &query);
#endif
  if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return {};
  const Draw& draw = state_->list.draws[drawIndex(query.hit.instID[0], query.hit.geomID)];
  return RayHit{draw.firstId + static_cast<int32_t>(query.hit.primID), query.ray.tfar};
}

}  // namespace goldlight
