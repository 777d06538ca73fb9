#include "core/io/image_input.h"

#include <fmt/core.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>

#include "core/io/files.h"
#include "core/io/image_file.h"
#include "core/io/image_library.h"

namespace goldlight {
namespace {

// What users try, and what OpenImageIO's own message would not tell them: by how the file starts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kUnreadableKinds{{
    {"\xABKTX", "KTX files are not supported"},
    {"DDS ", "this kind of DDS file, such as one of floats, is not supported"},
    {"version https://git-lfs", "it is a Git LFS pointer, and `git lfs pull` fetches the image"},
}};

}  // namespace

ImageInput::ImageInput(const std::filesystem::path& file) : name_(file) {
  requireReadableFile(file);
  bytes_ = std::make_unique<OIIO::Filesystem::IOFile>(name_, OIIO::Filesystem::IOProxy::Read);
  open(true);
}

ImageInput::ImageInput(std::string name, std::string_view bytes)
    : name_(std::move(name)),
      bytes_(std::make_unique<OIIO::Filesystem::IOMemReader>(bytes.data(), bytes.size())) {
  open(false);
}

// Left to itself, OpenImageIO would also try readers of video and of camera files, which open the name.
void ImageInput::open(bool isFile) {
  configureImageLibrary();
  if (bytes_->size() == 0) throw unreadable("the file is empty");
  std::string complaint, ignored;
  if (isImageName(name_) && tryFormat(extensionOf(name_).substr(1), isFile, complaint)) return checkHeader();
  // TGA has no signature, so it comes last.
  for (const char* format : {"jpg", "png", "webp", "exr", "tif", "bmp", "hdr", "dds", "gif", "pnm", "tga"})
    if (tryFormat(format, false, ignored)) return checkHeader();

  for (const auto& [start, reason] : kUnreadableKinds)
    if (firstBytes(start.size()) == start) throw unreadable(std::string(reason));
  if (complaint.starts_with("Subsampled"))
    throw unreadable("luminance-chroma EXRs, with subsampled channels, are not supported");
  throw unreadable(complaint.empty() ? "it is damaged, or in no format that OpenImageIO reads" : complaint);
}

bool ImageInput::tryFormat(const std::string& format, bool isFile, std::string& complaint) {
  OIIO::ImageSpec options, header;
  options.attribute("oiio:UnassociatedAlpha", 1);
  reader_ = OIIO::ImageInput::create(format);
  bytes_->seek(0);
  if (reader_ && (reader_->set_ioproxy(bytes_.get()) || isFile) && reader_->open(name_, header, options))
    return true;
  complaint = reader_ ? reader_->geterror() : OIIO::geterror();
  return false;
}

void ImageInput::checkHeader() const {
  const OIIO::ImageSpec& header = spec();
  const int width = std::max(header.width, header.full_width),
            height = std::max(header.height, header.full_height);
  if (width > kMaxImageSide || height > kMaxImageSide)
    throw Error(fmt::format("{}: the image is {} x {}, and the limit is {} a side", name_, width, height,
                            kMaxImageSide));
  if (header.deep) throw unreadable("deep images are not supported");
  if (header.depth > 1) throw unreadable("volume images are not supported");
  if (header.width < 1 || header.height < 1 || header.nchannels < 1) throw unreadable("it has no pixels");
}

bool ImageInput::nextPart() {
  const std::string_view format = reader_->format_name();
  if (format == "tiff" || format == "gif") {
    const OIIO::ROI page = spec().roi();
    const bool found = reader_->seek_subimage(part() + 1, 0) && spec().roi() == page;
    (void)reader_->geterror();
    return found;
  }
  if (!isExr() || part() + 1 >= spec().get_int_attribute("oiio:subimages", 1)) return false;
  if (!reader_->seek_subimage(part() + 1, 0)) throw unreadable(reader_->geterror());
  checkHeader();
  return true;
}

void ImageInput::readInto(void* samples, const OIIO::TypeDesc& type, int firstChannel, int channels) {
  const bool isWebpWithAlpha = std::string_view(reader_->format_name()) == "webp" && channels == 4;
  const bool read =
      isWebpWithAlpha ? readWebpWithAlpha(static_cast<uint8_t*>(samples))
                      : reader_->read_image(part(), 0, firstChannel, firstChannel + channels, type, samples);
  // A truncated JPEG leaves an error, but reports success.
  if (!read || reader_->has_error()) throw unreadable(reader_->geterror());
}

// OpenImageIO 2 premultiplies these whatever it is told, which loses the colours.
bool ImageInput::readWebpWithAlpha(uint8_t* samples) {
  const std::string file = firstBytes(bytes_->size());
  return WebPDecodeRGBAInto(reinterpret_cast<const uint8_t*>(file.data()), file.size(), samples,
                            spec().image_pixels() * 4, spec().width * 4) != nullptr;
}

std::string ImageInput::firstBytes(size_t count) const {
  std::string start(std::min(count, bytes_->size()), '\0');
  bytes_->pread(start.data(), start.size(), 0);
  return start;
}

Error ImageInput::unreadable(const std::string& reason) const {
  return Error(fmt::format("{}: cannot read the image: {}", name_,
                           reason.empty() ? "it is damaged" : reason.substr(0, reason.find('\n'))));
}

}  // namespace goldlight
