// An EXR, open in OpenEXR, which fills our planes with no copy between. What it throws gives a reason, and
// leaves the file's name to the caller.
#pragma once

#include "core/io/image_file.h"
#include "core/io/images/source.h"
#include "core/math/geometry.h"

namespace goldlight {

[[nodiscard]] bool isExr(const ImageSource& source);

class ExrFile {
 public:
  // Reads the headers. The source must outlive this.
  explicit ExrFile(const ImageSource& source);
  ~ExrFile();
  ExrFile(const ExrFile&) = delete;
  ExrFile& operator=(const ExrFile&) = delete;

  // Of the display window.
  [[nodiscard]] ivec2 size() const;
  [[nodiscard]] size_t bytesToRead() const;
  // The channels of all parts, or only the first few of the first layer.
  [[nodiscard]] StoredImage read(std::optional<size_t> firstFew = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace goldlight
