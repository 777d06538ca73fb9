#include <array>

#include "core/io/images/decoder.h"

// It needs FILE and size_t first.
#include <jpeglib.h>

namespace goldlight {
namespace {

[[noreturn]] void throwJpegMessage(j_common_ptr jpeg) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  jpeg->err->format_message(jpeg, message.data());
  throw Error(message.data());
}

struct JpegReadState {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors)};

  ~JpegReadState() { jpeg_destroy_decompress(&jpeg); }
};

class JpegDecoder final : public ImageDecoder {
 public:
  explicit JpegDecoder(const ImageSource& source) : file_(source.open()) {
    state_.errors.error_exit = throwJpegMessage;
    state_.errors.emit_message = [](j_common_ptr, int /*level*/) {};
    jpeg_decompress_struct& jpeg = state_.jpeg;
    jpeg_create_decompress(&jpeg);
    jpeg_stdio_src(&jpeg, file_.get());
    jpeg_read_header(&jpeg, TRUE);
    requireImageSize(jpeg.image_width, jpeg.image_height);
    if (jpeg.out_color_space == JCS_UNKNOWN) throw Error("its colours are not grey, RGB or CMYK");
    header_ = {static_cast<int>(jpeg.image_width), static_cast<int>(jpeg.image_height),
               jpeg.out_color_space == JCS_GRAYSCALE ? 1 : 3};
  }

  void decode(void* samples, int /*channels*/) override {
    // libjpeg only warns of damaged or missing pixels, and paints them grey.
    state_.errors.emit_message = [](j_common_ptr jpeg, int level) {
      if (level < 0) throwJpegMessage(jpeg);
    };
    jpeg_start_decompress(&state_.jpeg);
    const size_t width = header_.width;
    std::vector<uint8_t> inks(state_.jpeg.out_color_space == JCS_CMYK ? 4 * width : 0);
    for (int y = 0; y < header_.height; ++y) {
      uint8_t* row = static_cast<uint8_t*>(samples) + y * width * header_.channels;
      uint8_t* decoded = inks.empty() ? row : inks.data();
      jpeg_read_scanlines(&state_.jpeg, &decoded, 1);
      // Files store each ink as the light that it lets through.
      for (size_t x = 0; x < inks.size() / 4; ++x)
        for (int c = 0; c < 3; ++c) row[3 * x + c] = (inks[4 * x + c] * inks[4 * x + 3] + 127) / 255;
    }
  }

 private:
  OpenFile file_;
  JpegReadState state_;
};

}  // namespace

std::unique_ptr<ImageDecoder> openJpeg(const ImageSource& source) {
  return std::make_unique<JpegDecoder>(source);
}

}  // namespace goldlight
