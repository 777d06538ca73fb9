// An image of interleaved samples, open in the library that reads its format. EXR has planes: see exr_file.h.
// What these throw gives a reason, and leaves the file's name to the caller.
#pragma once

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/io/image_file.h"
#include "core/io/images/source.h"

namespace goldlight {

struct PageHeader {
  int width = 0;
  int height = 0;
  int channels = 0;
  SampleType type = SampleType::kUint8;
  std::vector<std::string> names;  // empty where the count says what they are
  std::map<std::string, std::string> metadata;
};

class ImageDecoder {
 public:
  virtual ~ImageDecoder() = default;

  [[nodiscard]] const PageHeader& header() const { return header_; }
  // Fills the page's samples, once, with all its channels or the first four. Halves become floats.
  virtual void decode(void* samples, int channels) = 0;
  // Goes on to the next page of the same size, if there is one.
  [[nodiscard]] virtual bool nextPage() { return false; }

 protected:
  PageHeader header_;
};

// Call it before taking any memory: a tiny file may declare a huge image.
inline void requireImageSize(int64_t width, int64_t height) {
  if (std::max(width, height) > kMaxImageSide)
    throw Error(fmt::format("it is {} x {}, and the limit is {} a side", width, height, kMaxImageSide));
  if (std::min(width, height) < 1) throw Error("it has no pixels");
}

[[nodiscard]] std::unique_ptr<ImageDecoder> openPng(const ImageSource& source);
[[nodiscard]] std::unique_ptr<ImageDecoder> openJpeg(const ImageSource& source);
// The first bytes decide the format, whatever the name says. The source must outlive the result.
[[nodiscard]] std::unique_ptr<ImageDecoder> openImage(const ImageSource& source);

}  // namespace goldlight
