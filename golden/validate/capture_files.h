// The image files of a capture, as planes of the scene's size with the top row first.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/image_file.h"
#include "core/io/yaml/field.h"
#include "golden/validate/capture.h"

namespace goldlight {

struct CaptureFile {
  std::string name;
  StoredImage stored;

  // The channels with these names, or none if one is missing.
  [[nodiscard]] std::vector<size_t> find(const std::vector<std::string>& names) const;
  [[nodiscard]] CapturedImage planes(const std::vector<size_t>& channels, bool bottomUp) const;
};

// Refuses a lossy format, and another size.
[[nodiscard]] CaptureFile readCaptureFile(const std::filesystem::path& file, ivec2 size);

// Opens each file of a manifest once, however many of its images the file holds.
class CaptureFiles {
 public:
  explicit CaptureFiles(ivec2 size) : size_(size) {}

  // For an entry of `images`: a path, or a map with `file` and perhaps `raw`.
  const CaptureFile& open(const Field& entry);

 private:
  ivec2 size_;
  std::map<std::string, CaptureFile> files_;
};

// The `count` channels that an entry names. Without `channels`: those of the layer, as goldlight names them,
// or else the file's first ones. `greyServes` lets one grey channel stand for three.
[[nodiscard]] std::vector<size_t> chooseChannels(const Field& entry, const CaptureFile& file,
                                                 const std::vector<std::string>& layer, size_t count,
                                                 bool greyServes);

}  // namespace goldlight
