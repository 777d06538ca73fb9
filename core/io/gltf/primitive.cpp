#include "core/io/gltf/primitive.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/io/gltf/draco.h"
#include "core/math/directions.h"

namespace goldlight::gltf {
namespace {

enum Mode { kTriangles = 4, kStrip = 5, kFan = 6 };

int modeOf(const Field& primitive) {
  int mode = kTriangles;
  primitive.read("mode", mode, 0, kFan);
  return mode;
}

size_t trianglesIn(size_t indices, int mode) {
  return mode == kTriangles ? indices / 3 : std::max<size_t>(indices, 2) - 2;
}

std::vector<glm::uvec3> assemble(const std::vector<uint32_t>& indices, int mode) {
  std::vector<glm::uvec3> triangles(trianglesIn(indices.size(), mode));
  for (size_t i = 0; i < triangles.size(); ++i) {
    if (mode == kTriangles) triangles[i] = {indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
    if (mode == kStrip) triangles[i] = {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]};
    if (mode == kFan) triangles[i] = {indices[i + 1], indices[i + 2], indices[0]};
  }
  return triangles;
}

class PrimitiveReader {
 public:
  PrimitiveReader(const Document& document, const Field& primitive)
      : document_(document), primitive_(primitive), attributes_(primitive.required("attributes")) {
    if (const auto compressed = extension(primitive, "KHR_draco_mesh_compression"))
      draco_.emplace(document, *compressed);
  }

  Mesh read(const Deformation& deformation) && {
    const Accessor positions = accessorFor("POSITION", attributes_.required("POSITION"), {"VEC3"});
    vertexCount_ = positions.size();
    readTriangles();
    gather(positions, mesh_.positions);
    readAttribute("NORMAL", {"VEC3"}, mesh_.normals);
    if (!mesh_.normals.empty()) readAttribute("TANGENT", {"VEC4"}, mesh_.tangents);
    readAttribute("TEXCOORD_0", {"VEC2"}, mesh_.uvs[0]);
    readAttribute("TEXCOORD_1", {"VEC2"}, mesh_.uvs[1]);
    readAttribute("COLOR_0", {"VEC3", "VEC4"}, mesh_.colors);
    morph(deformation.weights);
    if (!deformation.joints.empty()) skin(deformation.joints);
    finish();
    return std::move(mesh_);
  }

 private:
  [[nodiscard]] Accessor accessorFor(std::string_view name, const Field& index, const Words& types) const {
    std::optional<Accessor> decoded = draco_ ? draco_->attribute(name, index, types) : std::nullopt;
    return decoded ? *std::move(decoded) : Accessor(document_, index, types);
  }

  [[nodiscard]] std::vector<uint32_t> readIndices() const {
    if (draco_) return draco_->indices();
    const auto index = primitive_.find("indices");
    if (!index) {
      std::vector<uint32_t> inOrder(vertexCount_);
      std::iota(inOrder.begin(), inOrder.end(), 0);
      return inOrder;
    }
    const Accessor accessor(document_, *index, {"SCALAR"});
    accessor.requireIntegers();
    std::vector<uint32_t> indices(accessor.size());
    for (size_t i = 0; i < indices.size(); ++i) indices[i] = static_cast<uint32_t>(accessor.at(i).x);
    return indices;
  }

  void readTriangles() {
    std::vector<uint32_t> indices = readIndices();
    const int mode = draco_ ? kTriangles : modeOf(primitive_);
    if (mode == kTriangles && indices.size() % 3 != 0)
      throw primitive_.error(
          fmt::format("its {} vertices or indices do not make whole triangles", indices.size()));
    for (const uint32_t index : indices)
      if (index >= vertexCount_)
        throw primitive_.error(
            fmt::format("vertex index {} is out of range: there are {} vertices", index, vertexCount_));
    keepUsedVertices(indices);
    mesh_.triangles = assemble(indices, mode);
  }

  // Many primitives may share one large set of vertices, of which each needs only its own.
  void keepUsedVertices(std::vector<uint32_t>& indices) {
    if (indices.size() < vertexCount_) {
      used_ = indices;
      std::ranges::sort(used_);
      used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
      for (uint32_t& index : indices) index = std::ranges::lower_bound(used_, index) - used_.begin();
      return;
    }
    std::vector<uint32_t> placeOf(vertexCount_, 0);
    for (const uint32_t index : indices) placeOf[index] = 1;
    for (uint32_t vertex = 0; vertex < vertexCount_; ++vertex) {
      if (placeOf[vertex] == 0) continue;
      placeOf[vertex] = used_.size();
      used_.push_back(vertex);
    }
    for (uint32_t& index : indices) index = placeOf[index];
  }

  template <class Vector>
  void gather(const Accessor& accessor, std::vector<Vector>& values) const {
    accessor.requireSize(vertexCount_);
    values.reserve(used_.size());
    for (const uint32_t vertex : used_) values.emplace_back(accessor.at(vertex));
  }

  template <class Vector>
  void readAttribute(std::string_view name, const Words& types, std::vector<Vector>& values) const {
    if (const auto index = attributes_.find(name)) gather(accessorFor(name, *index, types), values);
  }

  template <class Vector>
  void displace(const Field& target, std::string_view name, const Words& types, double weight,
                std::vector<Vector>& values) const {
    const auto index = target.find(name);
    if (!index || values.empty()) return;
    const Accessor accessor(document_, *index, types);
    accessor.requireSize(vertexCount_);
    const dvec4 scale{weight, weight, weight,
                      accessor.field().required("type").text() == "VEC4" ? weight : 0};
    for (size_t i = 0; i < values.size(); ++i) values[i] += Vector(accessor.at(used_[i]) * scale);
  }

  void morph(const std::vector<double>& weights) {
    const std::vector<Field> targets = primitive_.section("targets").items();
    for (size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
      if (weights[i] == 0) continue;
      displace(targets[i], "POSITION", {"VEC3"}, weights[i], mesh_.positions);
      displace(targets[i], "NORMAL", {"VEC3"}, weights[i], mesh_.normals);
      displace(targets[i], "TANGENT", {"VEC3"}, weights[i], mesh_.tangents);
      displace(targets[i], "TEXCOORD_0", {"VEC2"}, weights[i], mesh_.uvs[0]);
      displace(targets[i], "TEXCOORD_1", {"VEC2"}, weights[i], mesh_.uvs[1]);
      displace(targets[i], "COLOR_0", {"VEC3", "VEC4"}, weights[i], mesh_.colors);
    }
  }

  // Each vertex's weighted sum of joint matrices. Its last element is the sum of the weights.
  [[nodiscard]] std::vector<dmat4> blendJoints(const std::vector<dmat4>& joints) const {
    std::vector<dmat4> sums(used_.size(), dmat4(0));
    for (int set = 0; attributes_.find(fmt::format("JOINTS_{}", set)); ++set) {
      std::vector<glm::vec4> indices;
      std::vector<glm::vec4> weights;
      const std::string weightsName = fmt::format("WEIGHTS_{}", set);
      readAttribute(fmt::format("JOINTS_{}", set), {"VEC4"}, indices);
      gather(accessorFor(weightsName, attributes_.required(weightsName), {"VEC4"}), weights);
      for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
        for (int i = 0; i < 4; ++i) {
          const double joint = indices[vertex][i];
          if (weights[vertex][i] == 0) continue;
          if (joint < 0 || joint >= static_cast<double>(joints.size()))
            throw attributes_.error(
                fmt::format("joint index {} is out of range: the skin has {} joints", joint, joints.size()));
          sums[vertex] += joints[static_cast<size_t>(joint)] * static_cast<double>(weights[vertex][i]);
        }
      }
    }
    return sums;
  }

  void skin(const std::vector<dmat4>& joints) {
    const std::vector<dmat4> sums = blendJoints(joints);
    size_t mirroredVertices = 0;
    for (size_t vertex = 0; vertex < sums.size(); ++vertex) {
      const dmat4 transform = sums[vertex][3][3] > 0 ? sums[vertex] / sums[vertex][3][3] : joints.front();
      const dmat3 m(transform);
      const double sign = glm::determinant(m) < 0 ? -1 : 1;
      if (sign < 0) ++mirroredVertices;
      mesh_.positions[vertex] = transformPoint(transform, mesh_.positions[vertex]);
      if (!mesh_.normals.empty())
        mesh_.normals[vertex] = unitOrZero(normalTransform(m) * dvec3(mesh_.normals[vertex]));
      if (!mesh_.tangents.empty())
        mesh_.tangents[vertex] =
            dvec4(unitOrZero(m * dvec3(mesh_.tangents[vertex])), sign * mesh_.tangents[vertex].w);
    }
    if (2 * mirroredVertices > sums.size())
      for (glm::uvec3& triangle : mesh_.triangles) std::swap(triangle.y, triangle.z);
  }

  template <class Vector>
  void requireInRange(const std::vector<Vector>& values, std::string_view what) const {
    for (const Vector& value : values)
      if (!Range().holds(glm::length(value)))
        throw primitive_.error(fmt::format("a {} is larger than the limit of {:g}", what, Range::kLargest));
  }

  void finish() {
    requireInRange(mesh_.positions, "position");
    requireInRange(mesh_.uvs[0], "texture coordinate");
    requireInRange(mesh_.uvs[1], "texture coordinate");
    requireInRange(mesh_.colors, "colour");
    for (glm::vec4& color : mesh_.colors) color = glm::max(color, 0.0F);
    for (glm::vec3& normal : mesh_.normals) normal = unitOrZero(normal);
    // Exporters write a zero tangent where the UVs have no area; any one across the normal serves there.
    for (size_t i = 0; i < mesh_.tangents.size(); ++i) {
      glm::vec4& tangent = mesh_.tangents[i];
      const dvec3 unit = unitOrZero(dvec3(tangent));
      tangent = dvec4(unit == dvec3(0) ? anyAcross(mesh_.normals[i]) : unit, tangent.w < 0 ? -1 : 1);
    }
  }

  const Document& document_;
  const Field& primitive_;
  Field attributes_;
  std::optional<DracoMesh> draco_;
  size_t vertexCount_ = 0;
  std::vector<uint32_t> used_;  // the accessors' element for each vertex of the mesh
  Mesh mesh_;
};

}  // namespace

bool isPointsOrLines(const Field& primitive) { return modeOf(primitive) < kTriangles; }

size_t declaredTriangles(const Document& document, const Field& primitive) {
  const auto positions = primitive.required("attributes").find("POSITION");
  if (!positions || isPointsOrLines(primitive)) return 0;
  const Field& accessor = document.at("accessors", primitive.find("indices").value_or(*positions));
  return trianglesIn(readSize(accessor.required("count")), modeOf(primitive));
}

Mesh readPrimitive(const Document& document, const Field& primitive, const Deformation& deformation) {
  return PrimitiveReader(document, primitive).read(deformation);
}

}  // namespace goldlight::gltf
