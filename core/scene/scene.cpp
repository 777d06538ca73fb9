#include "core/scene/scene.h"

#include <fmt/core.h>

#include <unordered_map>

#include "core/error.h"

namespace goldlight {

void requireFrame(const Scene& scene, int frame) {
  if (frame >= 0 && frame < scene.frames) return;
  throw Error(fmt::format("{}: there is no frame {}: the scene has `frames: {}`, and they count from 0",
                          scene.name, frame, scene.frames));
}

Box boundsOf(const Scene& scene) {
  std::unordered_map<const Mesh*, Box> meshBounds;
  Box bounds;
  for (const Object& object : scene.objects) {
    for (const Part& part : object.parts) {
      const auto [entry, isNew] = meshBounds.try_emplace(part.mesh.get());
      if (isNew) entry->second = boundsOf(*part.mesh);
      bounds.add(entry->second.transformed(object.transform));
    }
  }
  return bounds;
}

}  // namespace goldlight
