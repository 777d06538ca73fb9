#include "core/raster/packed_mesh.h"

#include <fmt/core.h>

#include <cstring>

#include "core/error.h"
#include "core/math/box_tree.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

constexpr size_t kItemsPerTask = 1 << 14;

size_t floatsPerVertex(const Mesh& mesh) {
  return mesh.colors.empty() && mesh.uvs[1].empty() ? kColor : kSecondUv + 4;
}

template <class T>
T attributeOr(const std::vector<T>& values, size_t index, T absent) {
  return values.empty() ? absent : values[index];
}

void packVertices(const Mesh& mesh, PackedMesh& packed) {
  const size_t stride = floatsPerVertex(mesh);
  if (mesh.positions.size() > INT32_MAX / stride)
    throw Error(fmt::format("a mesh of {} vertices is past the limit of {}", mesh.positions.size(),
                            INT32_MAX / stride));
  packed.vertices.resize(mesh.positions.size() * stride);
  parallelRanges(mesh.positions.size(), kItemsPerTask, [&](size_t begin, size_t end) {
    for (size_t i = begin; i < end; ++i) {
      const glm::vec2 uv = attributeOr(mesh.uvs[0], i, glm::vec2(0));
      const std::array<glm::vec4, 5> vertex{{{mesh.positions[i], uv.x},
                                             {attributeOr(mesh.normals, i, glm::vec3(0)), uv.y},
                                             attributeOr(mesh.tangents, i, glm::vec4(0)),
                                             attributeOr(mesh.colors, i, glm::vec4(1)),
                                             {attributeOr(mesh.uvs[1], i, glm::vec2(0)), 0, 0}}};
      std::memcpy(&packed.vertices[i * stride], vertex.data(), stride * sizeof(float));
    }
  });
  packed.corners.resize(3 * mesh.triangles.size());
  for (size_t i = 0; i < mesh.triangles.size(); ++i)
    for (int k = 0; k < 3; ++k)
      packed.corners[3 * i + k] = static_cast<int32_t>(mesh.triangles[i][k] * stride);
}

Box fillPacket(const Mesh& mesh, std::span<const uint32_t> triangles, Packet& packet) {
  glm::vec3 low = mesh.positions[mesh.triangles[triangles[0]][0]];
  glm::vec3 high = low;
  for (size_t place = 0; place < kPacketSize; ++place) {
    const bool used = place < triangles.size();
    const uint32_t triangle = triangles[used ? place : 0];
    packet.triangles[place] = static_cast<int32_t>(triangle);
    for (int k = 0; k < 3; ++k) {
      const glm::vec3 position = mesh.positions[mesh.triangles[triangle][used ? k : 0]];
      for (int axis = 0; axis < 3; ++axis) packet.corners[k][axis][place] = position[axis];
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
  }
  return {low, high};
}

void packTriangles(const Mesh& mesh, PackedMesh& packed) {
  std::vector<glm::vec3> centers;
  centers.reserve(mesh.triangles.size());
  for (const glm::uvec3& t : mesh.triangles)
    centers.push_back(mesh.positions[t.x] / 3.0F + mesh.positions[t.y] / 3.0F + mesh.positions[t.z] / 3.0F);
  const std::vector<uint32_t> order = spatialOrder(centers);

  packed.packets.resize((order.size() + kPacketSize - 1) / kPacketSize);
  packed.packetBounds.resize(packed.packets.size());
  parallelRanges(order.size(), kItemsPerTask, [&](size_t begin, size_t end) {
    for (size_t first = begin; first < end; first += kPacketSize) {
      const auto triangles = std::span(order).subspan(first, std::min<size_t>(kPacketSize, end - first));
      packed.packetBounds.set(first / kPacketSize,
                              fillPacket(mesh, triangles, packed.packets[first / kPacketSize]));
    }
  });
}

}  // namespace

PackedMesh packMesh(const Mesh& mesh) {
  PackedMesh packed{.source = &mesh, .bounds = boundsOf(mesh)};
  packVertices(mesh, packed);
  packTriangles(mesh, packed);
  return packed;
}

size_t packedBytes(const Mesh& mesh) {
  return mesh.positions.size() * floatsPerVertex(mesh) * sizeof(float) +
         3 * mesh.triangles.size() * sizeof(int32_t) +
         (mesh.triangles.size() / kPacketSize + 1) * (sizeof(Packet) + 6 * sizeof(float));
}

}  // namespace goldlight
