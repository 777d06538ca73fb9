// Our use of libpng, libjpeg and OpenEXR, against OpenImageIO's use of them, on every kind of file that they
// hold.
#include <OpenImageIO/imageio.h>
#include <gmock/gmock.h>
#include <png.h>

#include <random>

#include "core/error.h"
#include "core/io/image_file.h"
#include "tests/support/sandbox.h"

// It needs FILE and size_t first.
#include <jpeglib.h>

namespace goldlight::test {
namespace {

constexpr int kWidth = 37, kHeight = 21;

std::vector<uint8_t> seededBytes(size_t count) {
  std::mt19937 random(count);
  std::vector<uint8_t> bytes(count);
  for (uint8_t& byte : bytes) byte = random();
  return bytes;
}

void expectAsOpenImageIoReads(const std::filesystem::path& file, float tolerance = 1e-7F) {
  OIIO::ImageSpec options;
  options.attribute("oiio:UnassociatedAlpha", 1);
  const auto input = OIIO::ImageInput::open(file.string(), &options);
  ASSERT_TRUE(input);
  const int channels = input->spec().nchannels;
  std::vector<float> expected(input->spec().image_pixels() * channels);
  ASSERT_TRUE(input->read_image(0, 0, 0, channels, OIIO::TypeFloat, expected.data()));
  const Image image = readImage(file).image;
  ASSERT_EQ(image.channels.size(), channels);
  ASSERT_EQ(image.pixelCount() * channels, expected.size());
  for (size_t i = 0; i < expected.size(); ++i)
    ASSERT_NEAR(image.channels[i % channels].values[i / channels], expected[i], tolerance) << i;
}

void writePng(const std::filesystem::path& file, int colorType, int bits, bool interlaced, bool keyed) {
  std::FILE* stream = std::fopen(file.c_str(), "wb");
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, stream);
  png_set_IHDR(png, info, kWidth, kHeight, bits, colorType,
               interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
  const std::vector<uint8_t> palette = seededBytes(768);
  const bool indexed = colorType == PNG_COLOR_TYPE_PALETTE;
  if (indexed) png_set_PLTE(png, info, reinterpret_cast<png_const_colorp>(palette.data()), 1 << bits);
  const png_color_16 key{};
  if (keyed) png_set_tRNS(png, info, palette.data(), indexed ? 1 << bits : 0, &key);
  png_write_info(png, info);
  std::vector<uint8_t> samples = seededBytes(png_get_rowbytes(png, info) * kHeight);
  std::fill_n(samples.begin(), 6, 0);  // the transparent colour
  std::vector<png_bytep> rows(kHeight);
  for (size_t y = 0; y < rows.size(); ++y) rows[y] = &samples[y * png_get_rowbytes(png, info)];
  png_write_image(png, rows.data());
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  std::fclose(stream);
}

TEST(Decoders, EveryKindOfPng) {
  const Sandbox box;
  const std::map<int, std::vector<int>> depths{{PNG_COLOR_TYPE_GRAY, {1, 2, 4, 8, 16}},
                                               {PNG_COLOR_TYPE_PALETTE, {1, 2, 4, 8}},
                                               {PNG_COLOR_TYPE_GA, {8, 16}},
                                               {PNG_COLOR_TYPE_RGB, {8, 16}},
                                               {PNG_COLOR_TYPE_RGBA, {8, 16}}};
  for (const auto& [colorType, allBits] : depths) {
    for (const int bits : allBits) {
      for (int kind = 0; kind < ((colorType & PNG_COLOR_MASK_ALPHA) != 0 ? 2 : 4); ++kind) {
        SCOPED_TRACE(testing::Message()
                     << "colour type " << colorType << ", " << bits << " bits, kind " << kind);
        writePng(box / "a.png", colorType, bits, kind % 2 == 1, kind >= 2);
        expectAsOpenImageIoReads(box / "a.png");
      }
    }
  }
}

void writeJpeg(const std::filesystem::path& file, J_COLOR_SPACE colors, int channels, bool progressive) {
  std::FILE* stream = std::fopen(file.c_str(), "wb");
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&jpeg);
  jpeg_stdio_dest(&jpeg, stream);
  jpeg.image_width = kWidth;
  jpeg.image_height = kHeight;
  jpeg.input_components = channels;
  jpeg.in_color_space = colors;
  jpeg_set_defaults(&jpeg);
  if (progressive) jpeg_simple_progression(&jpeg);
  jpeg_start_compress(&jpeg, TRUE);
  std::vector<uint8_t> samples = seededBytes(kWidth * kHeight * channels);
  for (int y = 0; y < kHeight; ++y) {
    uint8_t* row = &samples[y * kWidth * channels];
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  std::fclose(stream);
}

TEST(Decoders, EveryKindOfJpeg) {
  const Sandbox box;
  for (const auto& [colors, channels] : {std::pair(JCS_GRAYSCALE, 1), {JCS_RGB, 3}, {JCS_CMYK, 4}}) {
    for (const bool progressive : {false, true}) {
      SCOPED_TRACE(testing::Message() << channels << " channels, progressive: " << progressive);
      writeJpeg(box / "a.jpg", colors, channels, progressive);
      // The product of two inks may be rounded either way.
      expectAsOpenImageIoReads(box / "a.jpg", colors == JCS_CMYK ? 1.001F / 255 : 1e-7F);
    }
  }
}

OIIO::ImageSpec exrSpec(const std::vector<std::string>& channels, const OIIO::TypeDesc& type) {
  OIIO::ImageSpec spec(kWidth, kHeight, static_cast<int>(channels.size()), type);
  spec.channelnames = channels;
  return spec;
}

void writeExr(const std::filesystem::path& file, const std::vector<OIIO::ImageSpec>& parts) {
  const auto output = OIIO::ImageOutput::create("exr");
  ASSERT_TRUE(output->open(file.string(), static_cast<int>(parts.size()), parts.data()));
  for (const OIIO::ImageSpec& part : parts) {
    ASSERT_TRUE(&part == parts.data() ||
                output->open(file.string(), part, OIIO::ImageOutput::AppendSubimage));
    ASSERT_TRUE(output->write_image(OIIO::TypeUInt8, seededBytes(kWidth * kHeight * part.nchannels).data()));
  }
  ASSERT_TRUE(output->close());
}

std::vector<std::string> channelNamesOf(const std::filesystem::path& file) {
  std::vector<std::string> names;
  const StoredImage stored = readImage(file);
  for (const Channel& channel : stored.image.channels) names.push_back(channel.name);
  return names;
}

TEST(Decoders, EveryKindOfExr) {
  const Sandbox box;
  for (const char* compression : {"none", "rle", "zips", "zip", "piz", "pxr24", "b44", "dwaa"}) {
    for (int kind = 0; kind < 4; ++kind) {
      SCOPED_TRACE(testing::Message() << compression << ", kind " << kind);
      OIIO::ImageSpec spec = exrSpec({"R", "G", "B", "A"}, kind % 2 == 0 ? OIIO::TypeHalf : OIIO::TypeFloat);
      spec.attribute("compression", compression);
      spec.tile_width = spec.tile_height = kind < 2 ? 0 : 16;
      writeExr(box / "a.exr", {spec});
      expectAsOpenImageIoReads(box / "a.exr", 0);
    }
  }
}

// The library has a routine of its own for each count and mix of types.
TEST(Decoders, ZippedExrsOfAnyChannels) {
  const Sandbox box;
  const std::vector<std::string> names{"R", "G", "B", "A", "Z"};
  for (int count = 1; count <= 5; ++count) {
    for (const int halves : {0, 1, 5}) {
      SCOPED_TRACE(testing::Message() << count << " channels, halves: " << halves);
      OIIO::ImageSpec spec = exrSpec({names.begin(), names.begin() + count}, OIIO::TypeFloat);
      for (int c = 0; c < count; ++c)
        spec.channelformats.push_back(c < halves ? OIIO::TypeHalf : OIIO::TypeFloat);
      spec.x = spec.full_x = -5;
      spec.y = spec.full_y = -9;
      spec.attribute("compression", "zip");
      spec.attribute("openexr:lineOrder", count % 2 == 0 ? "decreasingY" : "increasingY");
      writeExr(box / "a.exr", {spec});
      expectAsOpenImageIoReads(box / "a.exr", 0);
    }
  }
}

TEST(Decoders, AnExrsChannelsComeAsPeopleWriteThem) {
  const Sandbox box;
  const std::vector<std::string> names{"R",   "G",   "B",   "A",       "Z",         "n.X",
                                       "n.Y", "n.Z", "n.A", "rgb.red", "rgb.green", "rgb.blue"};
  writeExr(box / "a.exr", {exrSpec(names, OIIO::TypeFloat)});
  EXPECT_EQ(channelNamesOf(box / "a.exr"), names);
}

TEST(Decoders, ALaterPartOfAnExrIsNamedWhereItsChannelsAreTaken) {
  const Sandbox box;
  std::vector parts{exrSpec({"R"}, OIIO::TypeFloat), exrSpec({"R", "depth.Z"}, OIIO::TypeHalf)};
  parts[0].attribute("name", "left");
  parts[1].attribute("name", "right");
  writeExr(box / "a.exr", parts);
  EXPECT_THAT(channelNamesOf(box / "a.exr"), testing::ElementsAre("R", "right.R", "depth.Z"));
}

TEST(Decoders, AnotherLayerIsNeverATexturesAlpha) {
  const Sandbox box;
  writeExr(box / "a.exr", {exrSpec({"R", "G", "B", "depth.Z"}, OIIO::TypeFloat)});
  const auto texture = makeTexture("a", contentsOf(box / "a.exr"));
  EXPECT_EQ(texture->decode(*texture).channels, 3);
}

TEST(Decoders, DamageIsOneMessageAndNothingIsPrinted) {
  const Sandbox box;
  writePng(box / "a.png", PNG_COLOR_TYPE_RGB, 8, false, false);
  std::string bytes = contentsOf(box / "a.png");
  bytes[bytes.size() / 2] ^= 1;
  testing::internal::CaptureStderr();
  EXPECT_THROW(static_cast<void>(readImage(box.write("flipped.png", bytes))), Error);
  EXPECT_THROW(static_cast<void>(readImage(box.write("cut.png", bytes.substr(0, 100)))), Error);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Decoders, AChannelsNameIsNeverCutShort) {
  Image image{1, 1};
  *image.add(std::string(256, 'a')) = 0;
  EXPECT_THAT([&] { return encodeExr(image); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("255 bytes")));
}

}  // namespace
}  // namespace goldlight::test
