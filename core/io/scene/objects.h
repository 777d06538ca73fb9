// The `objects` list: first read and counted, then expanded.
#pragma once

#include "core/io/asset_cache.h"
#include "core/io/scene/materials.h"
#include "core/io/scene/values.h"

namespace goldlight {

struct ObjectItem {
  Field field;
  std::string name;
  Copies copies;
  std::shared_ptr<const ObjectTracks> tracks;
  bool moves = false;
  bool castShadows = true;
  bool takesLights = false;
  std::shared_ptr<const Model> model;  // null: a shape
  Shape shape = Shape::kPlane;
  int segments = 1;
  uint32_t material = 0;  // the one for all its parts or, with `ownMaterials`, the model's first
  bool ownMaterials = false;
};

// Loads models, and refuses what would pass a limit.
[[nodiscard]] std::vector<ObjectItem> readObjectItems(const Field& list, MaterialTable& materials,
                                                      AssetCache& assets);

// About what addObjects() will take, beyond the models that are already loaded.
[[nodiscard]] size_t bytesToBuild(const std::vector<ObjectItem>& items);

// Makes the shapes, the copies and the tangents that normal maps need.
void addObjects(const std::vector<ObjectItem>& items, AssetCache& assets, Scene& scene, Animation& animation);

}  // namespace goldlight
