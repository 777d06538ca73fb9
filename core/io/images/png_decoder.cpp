#include <png.h>

#include <bit>

#include "core/io/images/decoder.h"

namespace goldlight {
namespace {

// libpng wants an error handler that does not return, and unwinding leaks no more than its longjmp would.
struct PngReadState {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* reason) { throw Error(reason); },
      [](png_structp, const char* /*warning*/) {});
  png_infop info = png_create_info_struct(png);

  ~PngReadState() { png_destroy_read_struct(&png, &info, nullptr); }
};

void readPngBytes(png_structp png, png_bytep bytes, size_t count) {
  if (std::fread(bytes, 1, count, static_cast<std::FILE*>(png_get_io_ptr(png))) != count)
    throw Error("the file is cut short");
}

class PngDecoder final : public ImageDecoder {
 public:
  explicit PngDecoder(const ImageSource& source) : file_(source.open()) {
    auto& [png, info] = state_;
    if (info == nullptr) throw std::bad_alloc();
    png_set_read_fn(png, file_.get(), readPngBytes);
    png_read_info(png, info);
    requireImageSize(png_get_image_width(png, info), png_get_image_height(png, info));
    png_set_expand(png);  // palettes, a transparent colour and fewer than 8 bits
    if (std::endian::native == std::endian::little) png_set_swap(png);
    passes_ = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    header_ = {static_cast<int>(png_get_image_width(png, info)),
               static_cast<int>(png_get_image_height(png, info)), png_get_channels(png, info),
               png_get_bit_depth(png, info) == 16 ? SampleType::kUint16 : SampleType::kUint8};
    png_textp texts = nullptr;
    for (int i = png_get_text(png, info, &texts, nullptr); i-- > 0;)
      header_.metadata[texts[i].key] = texts[i].text;
  }

  void decode(void* samples, int /*channels*/) override {
    const size_t rowBytes = png_get_rowbytes(state_.png, state_.info);
    for (int pass = 0; pass < passes_; ++pass)
      for (int y = 0; y < header_.height; ++y)
        png_read_row(state_.png, static_cast<png_bytep>(samples) + y * rowBytes, nullptr);
  }

 private:
  OpenFile file_;
  PngReadState state_;
  int passes_ = 1;
};

}  // namespace

std::unique_ptr<ImageDecoder> openPng(const ImageSource& source) {
  return std::make_unique<PngDecoder>(source);
}

}  // namespace goldlight
