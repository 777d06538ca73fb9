// A mesh laid out for SIMD: packets of nearby triangles to rasterize, and vertices to interpolate.
#pragma once

#include <array>
#include <cstdint>

#include "core/raster/box_projection.h"
#include "core/scene/mesh.h"

namespace goldlight {

inline constexpr int kPacketSize = 16;

// Unused places hold a triangle of no area.
struct alignas(64) Packet {
  std::array<std::array<std::array<float, kPacketSize>, 3>, 3> corners;  // [corner][axis][triangle]
  std::array<int32_t, kPacketSize> triangles;                            // in the mesh
};

// Where each group of four floats lies in a vertex. Absent attributes are 0, and absent colours 1.
enum VertexOffset {
  kPositionAndU = 0,
  kNormalAndV = 4,
  kTangent = 8,
  kColor = 12,  // these two only in a mesh that has one of them
  kSecondUv = 16,
};

struct PackedMesh {
  const Mesh* source = nullptr;
  Box bounds;
  Buffer<Packet> packets;
  BoxArray packetBounds;
  Buffer<float> vertices;
  Buffer<int32_t> corners;  // three per triangle: where its vertices start in `vertices`
};

// The mesh must outlive the result.
[[nodiscard]] PackedMesh packMesh(const Mesh& mesh);
[[nodiscard]] size_t packedBytes(const Mesh& mesh);

}  // namespace goldlight
