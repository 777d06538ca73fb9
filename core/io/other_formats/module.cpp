#include "core/io/other_formats/module.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <webp/decode.h>

namespace goldlight {
namespace {

SampleType sampleTypeOf(const OIIO::TypeDesc& format) {
  if (format == OIIO::TypeDesc::HALF) return SampleType::kHalf;
  if (format.is_floating_point()) return SampleType::kFloat;
  return format == OIIO::TypeDesc::UINT8 ? SampleType::kUint8 : SampleType::kUint16;
}

std::unique_ptr<OIIO::Filesystem::IOProxy> proxyOf(const ImageSource& source) {
  if (source.bytes)
    return std::make_unique<OIIO::Filesystem::IOMemReader>(source.bytes->data(), source.bytes->size());
  return std::make_unique<OIIO::Filesystem::IOFile>(source.name, OIIO::Filesystem::IOProxy::Read);
}

class OtherDecoder final : public ImageDecoder {
 public:
  OtherDecoder(const ImageSource& source, const std::string& likelyFormat)
      : name_(source.name), bytes_(proxyOf(source)) {
    open(likelyFormat, !source.bytes);
    readHeader();
  }

  void decode(void* samples, int channels) override {
    const OIIO::TypeDesc type = header_.type >= SampleType::kHalf    ? OIIO::TypeDesc::FLOAT
                                : header_.type == SampleType::kUint8 ? OIIO::TypeDesc::UINT8
                                                                     : OIIO::TypeDesc::UINT16;
    const bool read = isFormat("webp") && header_.channels == 4
                          ? readWebpWithAlpha(static_cast<uint8_t*>(samples))
                          : reader_->read_image(reader_->current_subimage(), 0, 0, channels, type, samples);
    if (!read || reader_->has_error()) throw Error(reader_->geterror());
  }

  // A smaller page is a preview.
  bool nextPage() override {
    if (!isFormat("tiff") && !isFormat("gif")) return false;
    const OIIO::ROI page = reader_->spec().roi();
    const bool found =
        reader_->seek_subimage(reader_->current_subimage() + 1, 0) && reader_->spec().roi() == page;
    static_cast<void>(reader_->geterror());
    if (found) readHeader();
    return found;
  }

 private:
  [[nodiscard]] bool isFormat(std::string_view name) const { return reader_->format_name() == name; }

  // Left to itself, OpenImageIO would also try readers of video and of camera files, which open the name.
  void open(const std::string& likelyFormat, bool isFile) {
    std::string complaint, ignored;
    if (!likelyFormat.empty() && tryFormat(likelyFormat, isFile, complaint)) return;
    // TGA has no signature, so it comes last.
    for (const char* format : {"webp", "tif", "bmp", "hdr", "dds", "gif", "pnm", "tga"})
      if (tryFormat(format, false, ignored)) return;
    if (firstBytes(4) == "DDS ")
      throw Error("this kind of DDS file, such as one of floats, is not supported");
    throw Error(complaint.empty() ? "it is damaged, or in no format that OpenImageIO reads" : complaint);
  }

  bool tryFormat(const std::string& format, bool isFile, std::string& complaint) {
    OIIO::ImageSpec options, spec;
    options.attribute("oiio:UnassociatedAlpha", 1);
    reader_ = OIIO::ImageInput::create(format);
    bytes_->seek(0);
    if (reader_) reader_->threads(1);
    if (reader_ && (reader_->set_ioproxy(bytes_.get()) || isFile) && reader_->open(name_, spec, options))
      return true;
    complaint = reader_ ? reader_->geterror() : OIIO::geterror();
    return false;
  }

  void readHeader() {
    const OIIO::ImageSpec& spec = reader_->spec();
    requireImageSize(spec.width, spec.height);
    if (spec.deep || spec.depth > 1) throw Error("deep and volume images are not supported");
    if (spec.nchannels < 1) throw Error("it has no channels");
    header_ = {spec.width, spec.height, spec.nchannels, sampleTypeOf(spec.format)};
    // Some readers call a grey channel R, or a second one G.
    const bool isGrey = spec.nchannels <= (spec.format.is_floating_point() ? 1 : 2);
    for (int c = 0; c < spec.nchannels && !isGrey; ++c) header_.names.emplace_back(spec.channel_name(c));
  }

  // OpenImageIO 2 premultiplies these whatever it is told, which loses the colours.
  bool readWebpWithAlpha(uint8_t* samples) {
    const std::string file = firstBytes(bytes_->size());
    return WebPDecodeRGBAInto(reinterpret_cast<const uint8_t*>(file.data()), file.size(), samples,
                              reader_->spec().image_pixels() * 4, header_.width * 4) != nullptr;
  }

  [[nodiscard]] std::string firstBytes(size_t count) const {
    std::string start(std::min(count, bytes_->size()), '\0');
    bytes_->pread(start.data(), start.size(), 0);
    return start;
  }

  std::string name_;
  std::unique_ptr<OIIO::Filesystem::IOProxy> bytes_;
  std::unique_ptr<OIIO::ImageInput> reader_;
};

}  // namespace

ImageDecoder* openOtherFormat(const ImageSource& source, const std::string& likelyFormat) {
  return new OtherDecoder(source, likelyFormat);
}

}  // namespace goldlight
