#include "core/scene/scene.h"

#include <unordered_map>

namespace goldlight {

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
