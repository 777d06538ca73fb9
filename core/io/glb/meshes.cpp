#include <fmt/format.h>

#include <map>

#include "core/io/glb/builder.h"
#include "core/math/directions.h"

namespace goldlight {
namespace {

glm::vec3 unitOr(dvec3 vector, dvec3 fallback) {
  const dvec3 unit = unitOrZero(vector);
  return unit == dvec3(0) ? fallback : unit;
}

bool hasFlatCorners(const Mesh& mesh) {
  return mesh.normals.empty() ||
         std::find(mesh.normals.begin(), mesh.normals.end(), glm::vec3(0)) != mesh.normals.end();
}

// Each triangle gets vertices of its own, so that they can carry its normal.
Mesh withFlatNormals(Mesh mesh) {
  const auto separate = [&](auto& values) {
    if (values.empty()) return;
    const auto shared = std::exchange(values, {});
    for (const glm::uvec3 corners : mesh.triangles)
      values.insert(values.end(), {shared[corners.x], shared[corners.y], shared[corners.z]});
  };
  mesh.normals.resize(mesh.positions.size(), glm::vec3(0));
  separate(mesh.positions);
  separate(mesh.normals);
  separate(mesh.tangents);
  separate(mesh.uvs[0]);
  separate(mesh.uvs[1]);
  separate(mesh.colors);
  for (uint32_t first = 0; first < mesh.positions.size(); first += 3) {
    mesh.triangles[first / 3] = {first, first + 1, first + 2};
    const dvec3 origin = mesh.positions[first];
    const dvec3 across =
        glm::cross(dvec3(mesh.positions[first + 1]) - origin, dvec3(mesh.positions[first + 2]) - origin);
    for (uint32_t i = first; i < first + 3; ++i)
      if (mesh.normals[i] == glm::vec3(0)) mesh.normals[i] = unitOr(across, {0, 0, 1});
  }
  return mesh;
}

// A node cannot shear, and its normals are undefined when it flattens.
bool fitsNode(const dmat3& m) {
  for (int axis = 0; axis < 3; ++axis) {
    const dvec3 next = m[(axis + 1) % 3];
    if (std::abs(glm::dot(m[axis], next)) >= 1e-6 * glm::length(m[axis]) * glm::length(next)) return false;
  }
  return true;
}

void bake(Mesh& mesh, const dmat3& m, MirroredTangents convention) {
  const bool mirrors = glm::determinant(m) < 0;
  const dmat3 turn = normalTransform(m);
  const float wSign = mirrors && convention == MirroredTangents::kFlip ? -1 : 1;
  for (glm::vec3& position : mesh.positions) position = m * position;
  for (glm::vec3& normal : mesh.normals) normal = unitOr(turn * normal, normal);
  for (glm::vec4& tangent : mesh.tangents) tangent = {m * dvec3(tangent), tangent.w * wSign};
  if (mirrors)
    for (glm::uvec3& corners : mesh.triangles) std::swap(corners.y, corners.z);
}

class MeshWriter {
 public:
  MeshWriter(GlbBuilder& builder, const Scene& scene) : builder_(builder), scene_(scene) {}

  void add(const Object& object) {
    const dmat3 linear(object.transform);
    const bool fits = fitsNode(linear);
    Json primitives;
    for (const Part& part : object.parts)
      if (!part.mesh->triangles.empty())
        primitives.push_back(fits ? sharedPrimitive(part) : primitive(part, linear));

    dmat4 placement = fits ? object.transform : dmat4(1);
    placement[3] = object.transform[3];
    Json node = nodeAt(object.name, placement);
    if (!primitives.empty()) {
      const auto [mesh, isNew] = meshes_.try_emplace(primitives.dump());
      if (isNew) mesh->second = builder_.add("/meshes", {{"primitives", primitives}});
      node["mesh"] = mesh->second;
    }
    builder_.add("/nodes", std::move(node));
  }

 private:
  using Json = GlbBuilder::Json;
  static constexpr int kVertexBuffer = 34962;
  static constexpr int kIndexBuffer = 34963;
  static constexpr int kUnsignedInt = 5125;
  static constexpr int kFloat = 5126;

  // Materials without maps want the same attributes, so they share a mesh's.
  Json sharedPrimitive(const Part& part) {
    const bool mapped = !uvSourcesOf(scene_.materials[part.material]).empty();
    const auto [place, isNew] =
        primitives_.try_emplace({part.mesh.get(), mapped ? int64_t{part.material} : -1});
    if (isNew) place->second = primitive(part, dmat3(1));
    place->second["material"] = part.material;
    return place->second;
  }

  Json primitive(const Part& part, const dmat3& baked) {
    const Material& material = scene_.materials[part.material];
    Mesh mesh = hasFlatCorners(*part.mesh) ? withFlatNormals(*part.mesh) : *part.mesh;
    if (baked != dmat3(1)) bake(mesh, baked, scene_.conventions.mirroredTangents);

    const Box bounds = boundsOf(mesh);
    Json attributes{{"POSITION", attribute(mesh.positions,
                                           {{"min", toArray(bounds.low)}, {"max", toArray(bounds.high)}})},
                    {"NORMAL", attribute(mesh.normals)}};
    // A renderer that derives its own tangents does so only where the file has none.
    const bool derived =
        mesh.tangentsGenerated && scene_.conventions.missingTangents == MissingTangents::kDerived;
    if (material.normalMap && !derived) {
      for (glm::vec4& tangent : mesh.tangents) tangent = {unitOr(dvec3(tangent), {1, 0, 0}), tangent.w};
      attributes["TANGENT"] = attribute(mesh.tangents);
    }
    int set = 0;
    for (const UvSource& source : uvSourcesOf(material)) {
      std::vector<glm::vec2> uvs = mesh.uvsOf(source.set);
      uvs.resize(mesh.positions.size(), glm::vec2(0));
      for (glm::vec2& uv : uvs) uv = source.transform * dvec3(uv, 1);
      attributes[fmt::format("TEXCOORD_{}", set++)] = attribute(uvs);
    }
    if (!mesh.colors.empty()) attributes["COLOR_0"] = attribute(clamped(std::move(mesh.colors)));

    const int view = builder_.addView(std::as_bytes(std::span(mesh.triangles)), kIndexBuffer);
    const Json indices{{"bufferView", view},
                       {"componentType", kUnsignedInt},
                       {"type", "SCALAR"},
                       {"count", 3 * mesh.triangles.size()}};
    return {{"attributes", attributes},
            {"indices", builder_.add("/accessors", indices)},
            {"material", part.material}};
  }

  std::vector<glm::vec4> clamped(std::vector<glm::vec4> colors) {
    for (glm::vec4& color : colors) {
      const glm::vec4 original = std::exchange(color, glm::clamp(color, 0.0F, 1.0F));
      if (color != original) builder_.lose("vertex colours outside 0..1");
    }
    return colors;
  }

  template <class Vector>
  int attribute(const std::vector<Vector>& values, Json accessor = {}) {
    accessor["bufferView"] = builder_.addView(std::as_bytes(std::span(values)), kVertexBuffer);
    accessor["componentType"] = kFloat;
    accessor["type"] = fmt::format("VEC{}", Vector::length());
    accessor["count"] = values.size();
    return builder_.add("/accessors", std::move(accessor));
  }

  GlbBuilder& builder_;
  const Scene& scene_;
  std::map<std::pair<const Mesh*, int64_t>, Json> primitives_;
  std::map<std::string, int> meshes_;
};

}  // namespace

void addObjects(GlbBuilder& builder, const Scene& scene) {
  MeshWriter writer(builder, scene);
  for (const Object& object : scene.objects) writer.add(object);
}

}  // namespace goldlight
