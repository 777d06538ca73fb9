// A scene as plain data, with includes, profiles, copies and model files already resolved.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/scene/camera.h"
#include "core/scene/light.h"
#include "core/scene/material.h"
#include "core/scene/mesh.h"
#include "core/scene/settings.h"

namespace goldlight {

struct Part {
  std::shared_ptr<const Mesh> mesh;
  uint32_t material = 0;  // in Scene::materials
};

// Its triangles are numbered through its parts, in order.
struct Object {
  std::string name;
  std::vector<Part> parts;
  dmat4 transform{1};  // affine; it may mirror or flatten
  bool castShadows = true;
};

struct Animation;  // core/scene/animation.h

struct Scene {
  std::string name;  // the file's stem
  int frames = 1;
  ivec2 size{1280, 720};
  int samples = 1;  // 1, 4 or 16
  Camera camera;
  dvec3 background{0};
  dvec3 ambient{0};
  std::vector<Material> materials;
  std::vector<Object> objects;
  std::vector<Light> lights;
  AccumulatorKind accumulator = AccumulatorKind::kAdditive;
  Conventions conventions;
  Formats formats;
  Resolve resolve;

  // The camera, objects and lights above stand as at frame 0. Null when nothing has keys.
  std::shared_ptr<const Animation> animation;
  // What the files held that is left out, or is probably a mistake.
  std::vector<std::string> warnings;
};

// Throws Error for a frame that the scene lacks.
void requireFrame(const Scene& scene, int frame);

// Around every object, in the world.
[[nodiscard]] Box boundsOf(const Scene& scene);

}  // namespace goldlight
