#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "core/io/gltf/materials.h"
#include "core/io/gltf/nodes.h"
#include "core/io/gltf/primitive.h"
#include "core/io/limits.h"
#include "core/io/unique_names.h"
#include "core/memory.h"
#include "core/parallel.h"

namespace goldlight {
namespace gltf {
namespace {

class Importer {
 public:
  Importer(const std::filesystem::path& file, ModelContent content, AssetCache& assets)
      : document_(file),
        tree_(readNodeTree(document_)),
        content_(content),
        materials_(document_, assets, model_) {}

  Model read() && {
    for (const std::string& name : document_.ignoredExtensions())
      warn(fmt::format("the optional extension {} is left out", name));
    count();
    for (const size_t node : tree_.shown) {
      addObjects(node);
      addLight(node);
      addCamera(node);
    }
    std::ranges::stable_sort(cameras_, {}, &std::pair<size_t, ModelCamera>::first);
    for (auto& [index, camera] : cameras_) model_.cameras.push_back(std::move(camera));
    size_t triangles = 0;
    for (const Job& job : jobs_) triangles += job.triangles;
    requireMemory("reading " + document_.root().place(), triangles * kBytesPerTriangle);
    // The largest first, so that no thread is left with one at the end.
    std::ranges::stable_sort(jobs_, std::greater(), &Job::triangles);
    parallelFor(jobs_.size(), [&](size_t i) {
      *jobs_[i].mesh = readPrimitive(document_, jobs_[i].primitive, *jobs_[i].deformation);
    });
    if (hasPointsOrLines_) warn("points and lines are left out");
    return std::move(model_);
  }

 private:
  struct Job {
    Field primitive;
    const Deformation* deformation;
    size_t triangles;
    std::shared_ptr<Mesh> mesh;
  };
  // Nodes share a mesh unless they deform it differently.
  using MeshKey = std::tuple<size_t, std::optional<size_t>, std::vector<double>>;

  void warn(const std::string& message) {
    model_.warnings.push_back(document_.root().place() + ": " + message);
  }

  // Refuses what would pass a limit before any of it is read.
  void count() {
    std::map<size_t, double> meshTriangles;
    Tally objects("objects", kMaxObjects);
    Tally triangles("triangles", kMaxTriangles);
    for (const size_t index : tree_.shown) {
      const Field& node = document_.all("nodes")[index];
      const auto mesh = node.find("mesh");
      if (!mesh) continue;
      const auto [entry, isNew] = meshTriangles.try_emplace(document_.indexIn("meshes", *mesh), 0);
      if (isNew)
        for (const Field& primitive : document_.at("meshes", *mesh).required("primitives").items())
          entry->second += static_cast<double>(declaredTriangles(document_, primitive));
      const auto instances = static_cast<double>(instanceCount(document_, node));
      objects.add(node, instances);
      triangles.add(node, instances * entry->second);
    }
    model_.triangles = triangles.total();
  }

  const std::vector<Part>& partsOf(const Field& node, const Field& meshIndex) {
    const Field& mesh = document_.at("meshes", meshIndex);
    const auto skin = node.find("skin");
    std::vector<double> weights;
    for (const Field& weight : (node.find("weights") ? node : mesh).section("weights").items())
      weights.push_back(weight.number());
    const MeshKey key{readSize(meshIndex), skin ? std::optional(readSize(*skin)) : std::nullopt, weights};
    const auto [entry, isNew] = parts_.try_emplace(key);
    if (!isNew) return entry->second;

    Deformation& deformation = deformations_.emplace_back(Deformation{weights});
    if (skin) deformation.joints = readJoints(document_, document_.at("skins", *skin), tree_);
    for (const Field& primitive : mesh.required("primitives").items()) {
      hasPointsOrLines_ = hasPointsOrLines_ || isPointsOrLines(primitive);
      const size_t triangles = declaredTriangles(document_, primitive);
      if (triangles == 0) continue;
      jobs_.push_back({primitive, &deformation, triangles, std::make_shared<Mesh>()});
      entry->second.push_back(
          {jobs_.back().mesh, content_ == ModelContent::kAll ? materials_.indexFor(primitive) : 0});
    }
    return entry->second;
  }

  void addObjects(size_t index) {
    const Field& node = document_.all("nodes")[index];
    const auto mesh = node.find("mesh");
    if (!mesh || instanceCount(document_, node) == 0) return;
    const std::vector<Part>& parts = partsOf(node, *mesh);
    if (parts.empty()) return;
    const std::string name = nameOf(node, "node", index);
    // The joints place a skinned mesh, and its own node does not.
    const dmat4 transform = node.find("skin") ? dmat4(1) : tree_.transforms[index];
    const std::vector<dmat4> instances = readInstances(document_, node);
    if (instances.empty()) model_.objects.push_back({objectNames_.claim(name), parts, transform});
    for (size_t i = 0; i < instances.size(); ++i)
      model_.objects.push_back(
          {objectNames_.claim(fmt::format("{}_{}", name, i)), parts, transform * instances[i]});
  }

  void addLight(size_t index) {
    const Field& node = document_.all("nodes")[index];
    const auto punctual = extension(node, "KHR_lights_punctual");
    if (!punctual) return;
    const Field which = punctual->required("light");
    const Field& field = document_.at("lights", which);
    Light& light = model_.lights.emplace_back(readLight(field, tree_.transforms[index]));
    light.name = lightNames_.claim(node.find("name") ? nameOf(node, "node", index)
                                                     : nameOf(field, "light", readSize(which)));
  }

  void addCamera(size_t index) {
    const Field& node = document_.all("nodes")[index];
    const auto which = node.find("camera");
    if (!which) return;
    const Field& field = document_.at("cameras", *which);
    cameras_.emplace_back(readSize(*which), ModelCamera{cameraNames_.claim(nameOf(node, "node", index)),
                                                        nameOf(field, "camera", readSize(*which)),
                                                        tree_.transforms[index], readLens(field)});
  }

  Document document_;
  NodeTree tree_;
  ModelContent content_;
  Model model_;
  MaterialReader materials_;
  std::map<MeshKey, std::vector<Part>> parts_;
  std::deque<Deformation> deformations_;
  std::vector<Job> jobs_;
  std::vector<std::pair<size_t, ModelCamera>> cameras_;  // with their places in the file's list
  UniqueNames objectNames_;
  UniqueNames lightNames_;
  UniqueNames cameraNames_;
  bool hasPointsOrLines_ = false;
};

}  // namespace
}  // namespace gltf

Model readGltf(const std::filesystem::path& file, ModelContent content, AssetCache& assets) {
  return gltf::Importer(file, content, assets).read();
}

}  // namespace goldlight
