// What the readers refuse, before they take the memory for it. Images have theirs in image_file.h.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace goldlight {

class Field;

inline constexpr size_t kMaxYamlBytes = size_t{32} << 20;
inline constexpr size_t kMaxIncludeDepth = 16;
inline constexpr size_t kMaxTriangles = 100'000'000;
inline constexpr size_t kMaxObjects = 1'000'000;
inline constexpr size_t kMaxLights = 65'536;
inline constexpr int kMaxFrames = 100'000;

// Of a Mesh with normals and UVs, where two triangles share each vertex.
inline constexpr size_t kBytesPerTriangle = 28;

// "this makes 2000000 objects; the limit is 1 million"
[[nodiscard]] std::string pastLimit(double count, std::string_view noun, size_t limit);

// Counts what `repeat` and models add up to.
class Tally {
 public:
  Tally(std::string_view noun, size_t limit) : noun_(noun), limit_(limit) {}
  // Throws Error, at `item`, once past the limit.
  void add(const Field& item, double count);
  [[nodiscard]] size_t total() const { return static_cast<size_t>(total_); }

 private:
  std::string_view noun_;
  size_t limit_;
  double total_ = 0;
};

}  // namespace goldlight
