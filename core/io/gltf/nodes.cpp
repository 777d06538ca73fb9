#include "core/io/gltf/nodes.h"

#include <fmt/core.h>

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <numbers>

#include "core/io/gltf/accessor.h"
#include "core/scene/animation.h"

namespace goldlight::gltf {
namespace {

constexpr size_t kNoParent = SIZE_MAX;

dmat4 transformOf(const Field& owner, dvec3 translation, dvec4 rotation, dvec3 scale) {
  if (glm::length(rotation) < 1e-9) throw owner.error("a rotation is not a unit quaternion");
  return composeTransform(translation, rotationFromQuaternion(rotation), scale);
}

dmat4 localTransform(const Field& node) {
  const auto field = node.find("matrix");
  if (!field)
    return transformOf(node, readNumbers(node, "translation", 3, dvec4(0)),
                       readNumbers(node, "rotation", 4, {0, 0, 0, 1}),
                       readNumbers(node, "scale", 3, dvec4(1)));
  const dmat4 matrix = glm::make_mat4(field->numbers(16).data());
  if (glm::length(glm::transpose(matrix)[3] - dvec4(0, 0, 0, 1)) > 1e-4)
    throw field->error("a node's matrix must end in the row 0, 0, 0, 1");
  return composeTransform(matrix[3], matrix, dvec3(1));
}

dmat4 withinLimit(const Field& node, const dmat4& transform) {
  for (int column = 0; column < 4; ++column)
    if (!Range().holds(glm::length(transform[column])))
      throw node.error(fmt::format("its transform is larger than the limit of {:g}", Range::kLargest));
  return transform;
}

// With a stack of its own, since a chain of nodes may be very long.
std::vector<size_t> depthFirst(std::vector<size_t> pending,
                               const std::vector<std::vector<size_t>>& children) {
  std::vector<size_t> order;
  std::ranges::reverse(pending);
  while (!pending.empty()) {
    order.push_back(pending.back());
    pending.pop_back();
    pending.insert(pending.end(), children[order.back()].rbegin(), children[order.back()].rend());
  }
  return order;
}

std::vector<size_t> sceneRoots(const Document& document, const std::vector<size_t>& parents) {
  const auto chosen = document.root().find("scene");
  const Field& scene = chosen ? document.at("scenes", *chosen) : document.all("scenes").front();
  std::vector<size_t> roots;
  std::vector<bool> listed(parents.size());
  for (const Field& index : scene.section("nodes").items()) {
    const size_t node = roots.emplace_back(document.indexIn("nodes", index));
    if (listed[node] || parents[node] != kNoParent)
      throw index.error(fmt::format(
          "node {} has a parent, or is listed twice; a scene lists the roots of its trees", node));
    listed[node] = true;
  }
  return roots;
}

}  // namespace

NodeTree readNodeTree(const Document& document) {
  const std::vector<Field>& nodes = document.all("nodes");
  std::vector<size_t> parents(nodes.size(), kNoParent);
  std::vector<std::vector<size_t>> children(nodes.size());
  for (size_t node = 0; node < nodes.size(); ++node) {
    for (const Field& index : nodes[node].section("children").items()) {
      const size_t child = children[node].emplace_back(document.indexIn("nodes", index));
      if (parents[child] != kNoParent)
        throw index.error(fmt::format("node {} already has a parent; nodes must form trees", child));
      parents[child] = node;
    }
  }
  std::vector<size_t> roots;
  for (size_t node = 0; node < nodes.size(); ++node)
    if (parents[node] == kNoParent) roots.push_back(node);

  NodeTree tree{std::vector(nodes.size(), dmat4(0)), depthFirst(roots, children)};
  for (const size_t node : tree.shown) {
    const dmat4 local = localTransform(nodes[node]);
    tree.transforms[node] =
        withinLimit(nodes[node], parents[node] == kNoParent ? local : tree.transforms[parents[node]] * local);
  }
  // No root leads into a cycle.
  if (const auto unreached = std::ranges::find(tree.transforms, dmat4(0)); unreached != tree.transforms.end())
    throw nodes[unreached - tree.transforms.begin()].error("its parents form a cycle; nodes must form trees");
  if (!document.all("scenes").empty()) tree.shown = depthFirst(sceneRoots(document, parents), children);
  return tree;
}

std::vector<dmat4> readJoints(const Document& document, const Field& skin, const NodeTree& tree) {
  std::vector<dmat4> joints;
  for (const Field& index : skin.required("joints").items())
    joints.push_back(tree.transforms[document.indexIn("nodes", index)]);
  if (joints.empty()) throw skin.error("a skin needs joints");
  if (const auto index = skin.find("inverseBindMatrices")) {
    const Accessor matrices(document, *index, {"MAT4"});
    if (matrices.size() < joints.size()) matrices.requireSize(joints.size());
    for (size_t i = 0; i < joints.size(); ++i)
      joints[i] *= composeTransform(matrices.at(i, 3),
                                    {matrices.at(i, 0), matrices.at(i, 1), matrices.at(i, 2)}, dvec3(1));
  }
  return joints;
}

size_t instanceCount(const Document& document, const Field& node) {
  const auto instancing = extension(node, "EXT_mesh_gpu_instancing");
  if (!instancing) return 1;
  const auto attributes = instancing->required("attributes").entries();
  if (attributes.empty()) throw instancing->error("instancing needs an attribute");
  return readSize(document.at("accessors", attributes.front().second).required("count"));
}

std::vector<dmat4> readInstances(const Document& document, const Field& node) {
  const auto instancing = extension(node, "EXT_mesh_gpu_instancing");
  if (!instancing) return {};
  const size_t count = instanceCount(document, node);
  const auto values = [&](std::string_view name, std::string_view type, dvec4 fallback) {
    std::vector<dvec4> all(count, fallback);
    if (const auto index = instancing->required("attributes").find(name)) {
      const Accessor accessor(document, *index, {type});
      accessor.requireSize(count);
      for (size_t i = 0; i < count; ++i) all[i] = accessor.at(i);
    }
    return all;
  };
  const std::vector<dvec4> translations = values("TRANSLATION", "VEC3", dvec4(0));
  const std::vector<dvec4> rotations = values("ROTATION", "VEC4", {0, 0, 0, 1});
  const std::vector<dvec4> scales = values("SCALE", "VEC3", dvec4(1));
  std::vector<dmat4> instances(count);
  for (size_t i = 0; i < count; ++i)
    instances[i] = withinLimit(node, transformOf(*instancing, translations[i], rotations[i], scales[i]));
  return instances;
}

Camera readLens(const Field& camera) {
  const Field type = camera.required("type");
  Camera lens{.orthographic = type.indexIn(names("perspective", "orthographic")) == 1, .far = kInfinity};
  const Field field = camera.required(type.text());
  if (lens.orthographic) {
    lens.halfHeight = std::abs(field.required("ymag").number());
    if (lens.halfHeight < 1e-9) throw field.required("ymag").expected("a height other than 0");
    lens.near = field.required("znear").number();
    lens.far = field.required("zfar").number();
  } else {
    lens.halfHeight = std::tan(field.required("yfov").number({1e-8, std::numbers::pi - 1e-3}) / 2);
    lens.near = field.required("znear").number(kPositive);
    field.read("zfar", lens.far, kFinite);
  }
  return lens;
}

Light readLight(const Field& field, const dmat4& transform) {
  Light light{
      .type = static_cast<LightType>(field.required("type").indexIn(names("directional", "point", "spot"))),
      .color = readNumbers(field, "color", 3, dvec4(1), kNotNegative),
      .position = transform[3],
      .rotation = rotationOf(transform)};
  field.read("intensity", light.intensity, kNotNegative);
  if (light.type != LightType::kSun) field.read("range", light.range, {0, kFinite.high});
  // Exporters write 0, or the largest float, for a light without a range.
  if (!kPositive.holds(light.range)) light.range = kInfinity;
  if (light.type == LightType::kSpot) {
    constexpr double kRightAngle = std::numbers::pi / 2 + 1e-3;  // as it is rounded in files
    const Field spot = field.section("spot");
    if (const auto outer = spot.find("outerConeAngle"))
      light.outerAngle = std::min(glm::degrees(outer->number({0, kRightAngle, true})), 90.0);
    if (const auto inner = spot.find("innerConeAngle"))
      light.innerAngle = std::min(glm::degrees(inner->number({0, kRightAngle})), light.outerAngle);
  }
  return light;
}

}  // namespace goldlight::gltf
