#include "core/scene/scene_hash.h"

#include <fmt/core.h>

#include <bit>
#include <cstring>
#include <map>
#include <type_traits>

#include "core/scene/pose.h"

namespace goldlight {
namespace {

// Goldens store the result, so a change here makes every old one report a changed scene when it fails.
class SceneHasher {
 public:
  template <class... Values>
  void addAll(const Values&... values) {
    (add(values), ...);
  }

  [[nodiscard]] uint64_t value() const { return state_; }

 private:
  // One round of SplitMix64's finaliser a word.
  void addWord(uint64_t word) {
    state_ = (state_ ^ word) * 0xBF58476D1CE4E5B9;
    state_ ^= state_ >> 31;
  }

  // Rounded to float, since the last bits of a sine depend on the C library.
  template <class Number>
  requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void add(Number number) {
    if constexpr (std::is_floating_point_v<Number>) {
      addWord(std::bit_cast<uint32_t>(static_cast<float>(number) + 0.0F));
    } else {
      addWord(static_cast<uint64_t>(number));
    }
  }

  void add(const std::string& bytes) {
    add(bytes.size());
    for (size_t i = 0; i < bytes.size(); i += sizeof(uint64_t)) {
      uint64_t word = 0;
      std::memcpy(&word, &bytes[i], std::min(sizeof word, bytes.size() - i));
      addWord(word);
    }
  }

  template <int kLength, class T>
  void add(const glm::vec<kLength, T>& vector) {
    for (int i = 0; i < kLength; ++i) add(vector[i]);
  }

  template <int kColumns, int kRows>
  void add(const glm::mat<kColumns, kRows, double>& matrix) {
    for (int i = 0; i < kColumns; ++i) add(matrix[i]);
  }

  template <class T>
  void add(const std::vector<T>& items) {
    add(items.size());
    for (const T& item : items) add(item);
  }

  template <class T>
  void add(const std::optional<T>& item) {
    add(item.has_value());
    if (item) add(*item);
  }

  template <class T>
  void add(const std::shared_ptr<const T>& shared) {
    const auto [known, isNew] = sharedHashes_.try_emplace(shared.get(), 0);
    if (isNew && shared) {
      SceneHasher inner;
      inner.add(*shared);
      known->second = inner.value();
    }
    addWord(known->second);
  }

  void add(const Texture& texture) { add(texture.bytes); }
  void add(const Mesh& m) {
    addAll(m.positions, m.normals, m.tangents, m.uvs[0], m.uvs[1], m.colors, m.triangles,
           m.tangentsGenerated);
  }
  void add(const Part& part) { addAll(part.mesh, part.material); }
  void add(const Object& object) { addAll(object.parts, object.transform, object.castShadows); }
  void add(const Volume& volume) { addAll(volume.shape, volume.mesh, volume.transform); }
  void add(const Sampler& s) { addAll(s.wrapU, s.wrapV, s.magnify, s.minify, s.mips); }
  void add(const TextureMap& map) { addAll(map.texture, map.srgb, map.sampler, map.uvSet, map.uvTransform); }
  void add(const Camera& c) {
    addAll(c.view, c.orthographic, c.halfHeight, c.halfWidth, c.shift, c.jitter, c.near, c.far);
  }
  void add(const Formats& f) { addAll(f.baseColor, f.normal, f.material, f.depth, f.accumulation); }
  void add(const Resolve& r) { addAll(r.exposure, r.toneMap, r.encoding, r.adaptedLuminance); }

  void add(const Material& m) {
    addAll(m.model, m.baseColor, m.alpha, m.roughness, m.metallic, m.specular, m.shininess, m.emissive, m.f0,
           m.thickness, m.doubleSided, m.alphaMode, m.alphaCutoff, m.normalScale, m.normalYDown,
           m.occlusionStrength);
    for (const auto map : kMaterialMaps) add(m.*map);
  }

  void add(const Shadow& s) {
    addAll(s.method, s.size, s.filter, s.intensity, s.floor, s.normalBias, s.depthBias, s.splits, s.lambda,
           s.splitDistances, s.distance, s.blend, s.update, s.near, s.far);
  }

  void add(const Light& l) {
    addAll(l.name, l.type, l.color, l.intensity, l.position, l.rotation, l.range, l.innerAngle, l.outerAngle,
           l.volume, l.shadow);
  }

  void add(const Conventions& c) {
    addAll(c.diffuse, c.visibility, c.falloff.curve, c.falloff.constant, c.falloff.linear,
           c.falloff.quadratic, c.spot, c.specularGate, c.minRoughness, c.minDistance, c.fresnel,
           c.multipleScattering, c.geometricRoughness, c.ambient, c.missingTangents, c.bitangent,
           c.mirroredTangents, c.powerDistance, c.sunDimming);
  }

  void add(const Scene& s) {
    addAll(s.size, s.samples, s.camera, s.background, s.ambient, s.materials, s.objects, s.lights,
           s.accumulator, s.conventions, s.formats, s.resolve);
  }

  uint64_t state_ = 1;
  std::map<const void*, uint64_t> sharedHashes_;
};

}  // namespace

std::string sceneHash(const Scene& scene, int frame) {
  SceneHasher hasher;
  // Static shadow maps remember the first frame.
  hasher.addAll(scene);
  if (scene.animation) hasher.addAll(poseAt(scene, frame));
  return fmt::format("{:016x}", hasher.value());
}

}  // namespace goldlight
