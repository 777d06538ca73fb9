// An image, open in OpenImageIO. Only image_file.cpp needs this.
#pragma once

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <filesystem>
#include <memory>
#include <string>

#include "core/error.h"
#include "core/image/buffer.h"

namespace goldlight {

// The bytes decide the format, whatever the name says. Everything here throws Error.
class ImageInput {
 public:
  explicit ImageInput(const std::filesystem::path& file);
  // The bytes must outlive this.
  ImageInput(std::string name, std::string_view bytes);

  // Of the current part. It is within the limits.
  [[nodiscard]] const OIIO::ImageSpec& spec() const { return reader_->spec(); }
  [[nodiscard]] bool isExr() const { return std::string_view(reader_->format_name()) == "openexr"; }
  [[nodiscard]] int part() const { return reader_->current_subimage(); }
  // Goes on to the next part of an EXR or page of a TIFF or GIF, if there is one. A smaller page is a
  // preview.
  [[nodiscard]] bool nextPart();

  // The data window, interleaved. A T of 16 bits may hold halves.
  template <class T>
  [[nodiscard]] Buffer<T> read(int firstChannel, int channels,
                               const OIIO::TypeDesc& type = OIIO::BaseTypeFromC<T>::value) {
    Buffer<T> samples(spec().image_pixels() * channels);
    readInto(samples.data(), type, firstChannel, channels);
    return samples;
  }

 private:
  void open(bool isFile);
  bool tryFormat(const std::string& format, bool isFile, std::string& complaint);
  void checkHeader() const;
  void readInto(void* samples, const OIIO::TypeDesc& type, int firstChannel, int channels);
  bool readWebpWithAlpha(uint8_t* samples);
  [[nodiscard]] std::string firstBytes(size_t count) const;
  [[nodiscard]] Error unreadable(const std::string& reason) const;

  std::string name_;
  std::unique_ptr<OIIO::Filesystem::IOProxy> bytes_;
  std::unique_ptr<OIIO::ImageInput> reader_;
};

}  // namespace goldlight
