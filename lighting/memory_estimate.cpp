#include <algorithm>
#include <unordered_set>

#include "core/parallel.h"
#include "lighting/frame.h"
#include "lighting/layer_plan.h"
#include "lighting/light_pass.h"

namespace goldlight {
namespace {

bool anyTraced(const Scene& scene) {
  return std::any_of(scene.lights.begin(), scene.lights.end(), [](const Light& light) {
    return light.shadow && light.shadow->method == ShadowMethod::kTraced;
  });
}

size_t geometryBytes(const Scene& scene) {
  constexpr size_t kRayBytesPerTriangle = 100;  // Embree's tree and its copy of the vertices
  constexpr size_t kEntriesPerPacket =
      4;  // a small packet falls into a few bins, and is stored twice on the way
  const bool traced = anyTraced(scene);
  std::unordered_set<const Mesh*> seen;
  size_t bytes = 0;
  for (const Object& object : scene.objects) {
    for (const Part& part : object.parts) {
      const size_t triangles = part.mesh->triangles.size();
      bytes += sizeof(Object) + sizeof(Draw) + sizeof(ViewDraw) + 2 * sizeof(Box) +
               (triangles / kPacketSize + 1) * kEntriesPerPacket * sizeof(BinEntry);
      if (seen.insert(part.mesh.get()).second)
        bytes += packedBytes(*part.mesh) + (traced ? triangles * kRayBytesPerTriangle : 0);
    }
  }
  return bytes;
}

// Each thread also holds one texture as its file has it, which is smaller than the chain.
size_t textureBytes(const Scene& scene) {
  size_t bytes = 0, largestChain = 0;
  for (const auto& [texture, use] : texturesInUse(scene)) {
    bytes += mipChainBytes(*texture, use);
    largestChain = std::max(largestChain, mipChainBytes(*texture, use));
  }
  return bytes + std::min(bytes, largestChain * threadCount()) / 2;
}

struct MapBytes {
  size_t all = 0;
  size_t largestLight = 0;
  size_t kept = 0;
};

MapBytes mapBytes(const Scene& scene) {
  MapBytes bytes;
  for (const Light& light : scene.lights) {
    if (!light.shadow || light.shadow->method != ShadowMethod::kMap) continue;
    const size_t side = light.shadow->size + kBinSize;
    const size_t own = shadowViewCount(light) * side * side * sizeof(float);
    bytes.all += own;
    bytes.largestLight = std::max(bytes.largestLight, own);
    if (light.shadow->update == ShadowUpdate::kStatic && scene.frames > 1) bytes.kept += own;
  }
  return bytes;
}

}  // namespace

size_t estimateMemory(const Scene& scene, const FrameRequest& request) {
  const size_t pixels = static_cast<size_t>(scene.size.x + kTileSize) * (scene.size.y + kTileSize);
  const MapBytes maps = mapBytes(scene);
  const size_t perPatch =
      sizeof(TileIds) + 4 * sizeof(Patch) + (maps.all > request.shadowPoolBytes ? sizeof(Sums) : 0);
  const size_t layers = planLayers(scene, request.layers).size();
  // An output is held a second time while it is encoded, and in a sequence a third while the next is drawn.
  const size_t perPixel = (scene.frames > 1 ? 3 : 2) *
                          ((request.picture ? 3 : 0) + (request.radiance ? (3 + layers) * sizeof(float) : 0));
  return geometryBytes(scene) + textureBytes(scene) + pixels / kTilePixels * scene.samples * perPatch +
         pixels * perPixel + std::max(std::min(maps.all, request.shadowPoolBytes), maps.largestLight) +
         std::min(maps.kept, request.shadowPoolBytes);
}

}  // namespace goldlight
