#include "core/io/images/exr_file.h"

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputPart.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfStringAttribute.h>

#include <array>
#include <tuple>

#include "core/io/images/decoder.h"
#include "core/io/images/exr_header.h"
#include "core/io/images/exr_threads.h"
#include "core/io/images/exr_zip.h"
#include "core/io/text.h"

namespace goldlight {
namespace {

class ExrStream final : public Imf::IStream {
 public:
  explicit ExrStream(const ImageSource& source) : Imf::IStream(source.name.c_str()), file_(source.open()) {
    requireAttributesFit(file_.get());
  }

  bool read(char* bytes, int count) override {
    if (count < 0 || std::fread(bytes, 1, count, file_.get()) != static_cast<size_t>(count))
      throw Iex::InputExc("The file is cut short.");
    return true;
  }
  uint64_t tellg() override { return ftello(file_.get()); }
  void seekg(uint64_t position) override {
    if (fseeko(file_.get(), static_cast<off_t>(position), SEEK_SET) != 0)
      throw Iex::InputExc("The file is cut short.");
  }

 private:
  OpenFile file_;
};

ivec2 sizeOfWindow(const Imath::Box2i& window) {
  const int64_t width = int64_t{window.max.x} - window.min.x + 1,
                height = int64_t{window.max.y} - window.min.y + 1;
  requireImageSize(width, height);
  return {width, height};
}

void checkPart(const Imf::Header& header) {
  if (header.hasType() && Imf::isDeepData(header.type())) throw Error("deep images are not supported");
  sizeOfWindow(header.displayWindow());
  sizeOfWindow(header.dataWindow());
  if (header.channels().begin() == header.channels().end()) throw Error("it has no channels");
  for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry)
    if (entry.channel().xSampling != 1 || entry.channel().ySampling != 1)
      throw Error("luminance-chroma EXRs, with subsampled channels, are not supported");
}

std::string layerPrefixOf(const std::string& channel) { return channel.substr(0, channel.rfind('.') + 1); }

// A file lists them by the alphabet. This goes by layer, and in each as colours and vectors are written.
std::vector<std::string> channelsInOrder(const Imf::ChannelList& channels) {
  constexpr std::array<std::string_view, 11> kOrder{"r", "red", "g", "green", "b", "blue",
                                                    "x", "y",   "a", "alpha", "z"};
  const auto key = [&](const std::string& name) {
    const std::string layer = layerPrefixOf(name), last = lowerCase(name.substr(layer.size()));
    const bool endsVector =
        last == "z" && channels.findChannel(layer + (name.back() == 'z' ? 'x' : 'X')) != nullptr;
    return std::tuple(layer, std::ranges::find(kOrder, endsVector ? "y" : last) - kOrder.begin(), name);
  };
  std::vector<std::string> names;
  for (auto entry = channels.begin(); entry != channels.end(); ++entry) names.emplace_back(entry.name());
  std::ranges::sort(names, {}, key);
  return names;
}

// From a plane of the data window to one of the display window, which is 0 outside it.
Buffer<float> inDisplayWindow(const Buffer<float>& values, const Imath::Box2i& data,
                              const Imath::Box2i& display) {
  const ivec2 from = sizeOfWindow(data), to = sizeOfWindow(display);
  Buffer<float> plane(static_cast<size_t>(to.x) * to.y, 0);
  const int left = std::max(data.min.x, display.min.x), right = std::min(data.max.x, display.max.x);
  for (int y = std::max(data.min.y, display.min.y); left <= right && y <= std::min(data.max.y, display.max.y);
       ++y)
    std::copy_n(&values[(y - data.min.y) * from.x + (left - data.min.x)], right - left + 1,
                &plane[(y - display.min.y) * to.x + (left - display.min.x)]);
  return plane;
}

}  // namespace

bool isExr(const ImageSource& source) { return source.firstBytes(4) == "v/1\x01"; }

struct ExrFile::State {
  void readPart(int part, std::optional<size_t> firstFew, StoredImage& stored);

  const ImageSource& source;
  std::unique_ptr<Imf::IStream> stream = std::make_unique<ExrStream>(source);
  Imf::MultiPartInputFile file{*stream, exrThreads()};
};

void ExrFile::State::readPart(int part, std::optional<size_t> firstFew, StoredImage& stored) {
  const Imf::Header& header = file.header(part);
  const Imath::Box2i data = header.dataWindow(), display = file.header(0).displayWindow();
  const ivec2 size = sizeOfWindow(data);
  std::vector<std::string> names = channelsInOrder(header.channels());
  if (firstFew) {
    const std::string layer = layerPrefixOf(names.front());
    std::erase_if(names, [&](const std::string& name) { return layerPrefixOf(name) != layer; });
    names.resize(std::min(names.size(), *firstFew));
  }
  std::vector<Channel> channels;
  Imf::FrameBuffer planes;
  for (const std::string& name : names) {
    const Imf::PixelType type = header.channels()[name].type;
    const bool ids = type == Imf::UINT, taken = stored.image.find(name) != nullptr && header.hasName();
    stored.types.push_back(ids                 ? SampleType::kUint32
                           : type == Imf::HALF ? SampleType::kHalf
                                               : SampleType::kFloat);
    channels.push_back({taken ? header.name() + "." + name : name,
                        Buffer<float>(static_cast<size_t>(size.x) * size.y),
                        ids ? ChannelType::kUint : ChannelType::kFloat});
    planes.insert(name, Imf::Slice::Make(ids ? Imf::UINT : Imf::FLOAT, channels.back().values.data(), data));
  }
  const bool zipped =
      header.compression() == Imf::ZIP_COMPRESSION || header.compression() == Imf::ZIPS_COMPRESSION;
  if (zipped && !header.hasTileDescription() && !source.bytes && !firstFew) {
    readZippedScanlines(source.name, part, planes);
  } else {
    Imf::InputPart input(file, part);
    input.setFrameBuffer(planes);
    input.readPixels(data.min.y, data.max.y);
  }
  for (Channel& channel : channels) {
    if (data != display) channel.values = inDisplayWindow(channel.values, data, display);
    stored.image.channels.push_back(std::move(channel));
  }
}

ExrFile::ExrFile(const ImageSource& source) : state_(new State{source}) {
  for (int part = 0; part < state_->file.parts(); ++part) checkPart(state_->file.header(part));
}

ExrFile::~ExrFile() = default;

ivec2 ExrFile::size() const { return sizeOfWindow(state_->file.header(0).displayWindow()); }

size_t ExrFile::bytesToRead() const {
  size_t values = 0;
  for (int part = 0; part < state_->file.parts(); ++part) {
    const Imf::Header& header = state_->file.header(part);
    const ivec2 data =
        header.dataWindow() == header.displayWindow() ? ivec2(0) : sizeOfWindow(header.dataWindow());
    for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry)
      values += size().x * size().y + data.x * data.y;
  }
  return values * sizeof(float);
}

StoredImage ExrFile::read(std::optional<size_t> firstFew) {
  const Imf::Header& first = state_->file.header(0);
  StoredImage stored{{size().x, size().y}};
  for (auto entry = first.begin(); entry != first.end(); ++entry)
    if (const auto* text = first.findTypedAttribute<Imf::StringAttribute>(entry.name()))
      stored.image.metadata[entry.name()] = text->value();
  for (int part = 0; part < (firstFew ? 1 : state_->file.parts()); ++part)
    state_->readPart(part, firstFew, stored);
  return stored;
}

}  // namespace goldlight
