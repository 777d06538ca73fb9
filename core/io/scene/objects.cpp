#include "core/io/scene/objects.h"

#include <fmt/core.h>

#include <set>

#include "core/io/limits.h"
#include "core/io/scene/settings.h"
#include "core/parallel.h"

namespace goldlight {
namespace {

constexpr int kRoundSegments = 48;

void readShape(ObjectItem& item) {
  refuseKeys(item.field, {"lights"}, "only a mesh has lights to take");
  item.shape = item.field.required("shape").choice<Shape>();
  item.segments = isRound(item.shape) ? kRoundSegments : 1;
  item.field.read("segments", item.segments, isRound(item.shape) ? 3 : 1, kMaxTriangles);
}

void readMesh(ObjectItem& item, AssetCache& assets) {
  if (!item.field.overrides("mesh", "segments"))
    refuseKeys(item.field, {"segments"}, "only a shape has segments");
  item.field.read("lights", item.takesLights);
  item.ownMaterials = !item.field.find("material");
  const Field mesh = item.field.required("mesh");
  const std::filesystem::path file = mesh.path();
  item.model = mesh.blame(
      [&] { return assets.model(file, item.ownMaterials ? ModelContent::kAll : ModelContent::kGeometry); });
}

ObjectItem readObjectItem(const Field& field, size_t index, MaterialTable& materials, AssetCache& assets) {
  field.allowKeys({"name", "shape", "mesh", "lights", "material", "position", "rotation", "scale",
                   "cast_shadows", "segments", "repeat", "keys"});
  const auto name = field.find("name");
  const KeyedItem keyed(field, {"position", "rotation", "scale"});
  ObjectItem item{field, name ? name->text() : fmt::format("object{}", index), Copies(field),
                  std::make_shared<const ObjectTracks>(readObjectTracks(keyed)), keyed.hasKeys()};
  field.read("cast_shadows", item.castShadows);
  const std::string_view source = field.oneOf({"shape", "mesh"});
  if (source.empty()) throw field.error("an object needs a shape or a mesh");
  if (source == "shape") {
    readShape(item);
  } else {
    readMesh(item, assets);
  }
  item.material = item.ownMaterials ? materials.firstIndexFor(*item.model)
                                    : materials.indexFor(field.find("material"), item.name);
  return item;
}

// The objects of one copy, in the item's own space.
std::vector<Object> nodesOf(const ObjectItem& item, AssetCache& assets) {
  if (!item.model) return {Object{.parts = {{assets.shape(item.shape, item.segments), item.material}}}};
  std::vector<Object> nodes = item.model->objects;
  for (Object& node : nodes) {
    node.name.insert(0, 1, '/');
    for (Part& part : node.parts) part.material = item.material + (item.ownMaterials ? part.material : 0);
  }
  return nodes;
}

void addTangents(Scene& scene, AssetCache& assets) {
  using Pair = std::pair<const Mesh*, uint32_t>;
  std::map<Pair, size_t> indexOf;
  std::vector<Part> distinct;
  std::vector<std::pair<Part*, size_t>> needy;
  for (Object& object : scene.objects) {
    for (Part& part : object.parts) {
      if (!scene.materials[part.material].normalMap || !part.mesh->tangents.empty()) continue;
      const auto [entry, isNew] = indexOf.try_emplace({part.mesh.get(), part.material}, distinct.size());
      if (isNew) distinct.push_back(part);
      needy.emplace_back(&part, entry->second);
    }
  }
  parallelFor(distinct.size(), [&](size_t i) {
    distinct[i].mesh =
        assets.meshWithTangents(*distinct[i].mesh, scene.materials[distinct[i].material].normalMap);
  });
  for (const auto& [part, index] : needy) part->mesh = distinct[index].mesh;
}

void warnOfMissingUvs(Scene& scene) {
  std::set<uint32_t> said;
  for (const Object& object : scene.objects) {
    for (const Part& part : object.parts) {
      const Material& material = scene.materials[part.material];
      for (const auto slot : kMaterialMaps) {
        const TextureMap& map = material.*slot;
        if (map && part.mesh->uvs.at(map.uvSet).empty() && said.insert(part.material).second)
          scene.warnings.push_back(
              fmt::format("{} has no UV set {}, so a map of the material \"{}\" {}", object.name, map.uvSet,
                          material.name, part.mesh->uvs[0].empty() ? "shows one texel" : "reads set 0"));
      }
    }
  }
}

void addModelWarnings(const std::vector<ObjectItem>& items, Scene& scene) {
  std::set<std::string_view> said;
  for (const ObjectItem& item : items) {
    if (!item.model) continue;
    for (const std::string& warning : item.model->warnings)
      if (said.insert(warning).second) scene.warnings.push_back(warning);
  }
}

}  // namespace

std::vector<ObjectItem> readObjectItems(const Field& list, MaterialTable& materials, AssetCache& assets) {
  Tally objects("objects", kMaxObjects);
  Tally triangles("triangles", kMaxTriangles);
  std::vector<ObjectItem> items;
  for (const Field& field : list.items()) {
    const ObjectItem& item = items.emplace_back(readObjectItem(field, items.size(), materials, assets));
    const size_t nodes = item.model ? std::max<size_t>(1, item.model->objects.size()) : 1;
    const size_t each = item.model ? item.model->triangles : triangleCount(item.shape, item.segments);
    objects.add(field, item.copies.count() * static_cast<double>(nodes));
    triangles.add(field, item.copies.count() * static_cast<double>(each));
  }
  return items;
}

size_t bytesToBuild(const std::vector<ObjectItem>& items) {
  constexpr size_t kBytesPerObject = sizeof(Object) + 128;  // with its parts and its entry among the names
  std::set<std::pair<Shape, int>> shapes;
  size_t bytes = 0;
  for (const ObjectItem& item : items) {
    bytes += item.copies.size() * (item.model ? item.model->objects.size() : 1) * kBytesPerObject;
    if (!item.model && shapes.emplace(item.shape, item.segments).second)
      bytes += triangleCount(item.shape, item.segments) * kBytesPerTriangle;
  }
  return bytes;
}

void addObjects(const std::vector<ObjectItem>& items, AssetCache& assets, Scene& scene,
                Animation& animation) {
  const auto keepsItsName = [](const ObjectItem& item) {
    return !item.model && !item.copies.repeated() && item.field.find("name");
  };
  // Names that were made up give way to those that were written.
  UniqueNames names;
  for (const ObjectItem& item : items)
    if (keepsItsName(item)) names.claim(item.name);

  for (const ObjectItem& item : items) {
    const std::vector<Object> nodes = nodesOf(item, assets);
    const bool named = keepsItsName(item);
    for (size_t copy = 0; copy < item.copies.size(); ++copy) {
      for (const Object& node : nodes) {
        const Mount mount{item.tracks, item.copies.offset(copy), node.transform};
        if (item.moves) animation.objects.emplace_back(scene.objects.size(), mount);
        scene.objects.push_back(
            {named ? item.name : names.claim(item.copies.name(item.name, copy) + node.name), node.parts,
             mount.at(0), item.castShadows});
      }
    }
  }
  addTangents(scene, assets);
  addModelWarnings(items, scene);
  warnOfMissingUvs(scene);
}

}  // namespace goldlight
