// A glTF file under construction, for this folder alone.
#pragma once

#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <string>

#include "core/io/glb/encode.h"

namespace goldlight {

class GlbBuilder {
 public:
  using Json = nlohmann::json;

  GlbBuilder();

  // Appends to the array at a JSON pointer, such as "/nodes", and returns the item's index.
  int add(const std::string& array, Json item);
  // `target` is OpenGL's constant for the kind of buffer, or 0.
  int addView(std::span<const std::byte> bytes, int target);
  // Returns the name, and lists it among those used.
  const std::string& use(const std::string& extension) { return *extensions_.insert(extension).first; }
  void lose(std::string what) { lost_.insert(std::move(what)); }

  // With every node in one scene.
  [[nodiscard]] Glb finish();

 private:
  Json root_;
  std::string buffer_;
  std::set<std::string> extensions_;
  std::set<std::string> lost_;
};

template <glm::length_t Length>
[[nodiscard]] std::array<double, Length> toArray(glm::vec<Length, double> vector) {
  return std::bit_cast<std::array<double, Length>>(vector);
}

// Where one of the file's UV sets comes from.
struct UvSource {
  int set = 0;
  glm::dmat3x2 transform{1};

  bool operator==(const UvSource&) const = default;
};

// The UV sets that a material's primitives get.
[[nodiscard]] std::vector<UvSource> uvSourcesOf(const Material& material);

std::vector<ExportedMaps> addMaterials(GlbBuilder& builder, const Scene& scene);
void addObjects(GlbBuilder& builder, const Scene& scene);
// `transform` must have perpendicular axes, none of them zero.
[[nodiscard]] GlbBuilder::Json nodeAt(const std::string& name, const dmat4& transform);

}  // namespace goldlight
