#include "core/io/image_file.h"

#include <OpenImageIO/imageio.h>
#include <gmock/gmock.h>
#include <sys/resource.h>
#include <webp/encode.h>

#include <bit>
#include <csignal>
#include <numeric>

#include "core/error.h"
#include "core/io/files.h"
#include "core/memory.h"
#include "tests/support/images.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

auto failsWith(const std::string& words) { return ThrowsMessage<Error>(HasSubstr(words)); }

// Through OpenImageIO alone, so that no fault of our writer hides one of our reader.
template <class T>
fs::path writeWithLibrary(const fs::path& file, OIIO::ImageSpec spec, const std::vector<T>& samples) {
  spec.attribute("oiio:UnassociatedAlpha", 1);
  const auto output = OIIO::ImageOutput::create(file.string());
  EXPECT_TRUE(output->open(file, spec) && output->write_image(OIIO::BaseTypeFromC<T>::value, samples.data()));
  output->close();
  return file;
}

std::vector<uint8_t> noiseBytes(size_t count) {
  std::vector<uint8_t> bytes(count);
  for (size_t i = 0; i < count; ++i) bytes[i] = static_cast<uint8_t>(i * i * 2654435761U >> 13);
  return bytes;
}

Texels texelsOfFile(const fs::path& file) {
  const auto texture = makeTexture("a name that says nothing", contentsOf(file));
  return texture->decode(*texture);
}

TEST(Files, AFullDiskIsAnError) {
  EXPECT_THAT([] { writeFile("/dev/full", "text"); }, failsWith("/dev/full: cannot write: No space left"));
}

TEST(Files, AFailedWriteLeavesTheOldFileAndNothingElse) {
  const Sandbox box;
  const fs::path file = box.write("image.png", "old");
  rlimit before{};
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit small{100, before.rlim_max};
  std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  EXPECT_THROW(writeFile(file, std::string(1000, 'x')), Error);
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_EQ(contentsOf(file), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(box.path()), {}), 1);
}

TEST(Files, WritingMakesFoldersAndKeepsLinksAndPermissions) {
  const Sandbox box;
  writeFile(box / "a/b/file", "one");
  fs::permissions(box / "a/b/file", fs::perms::owner_all);
  fs::create_symlink("a/b/file", box / "link");
  writeFile(box / "link", "two");
  EXPECT_TRUE(fs::is_symlink(box / "link"));
  EXPECT_EQ(readFile(box / "a/b/file"), "two");
  EXPECT_EQ(fs::status(box / "a/b/file").permissions(), fs::perms::owner_all);
}

TEST(Files, ReadingNamesWhatIsWrong) {
  const Sandbox box;
  EXPECT_THAT([&] { return readFile(box / "absent"); }, failsWith("absent: cannot read: No such file"));
  EXPECT_THAT([&] { return readFile(box.path()); }, failsWith("it is a folder"));
  EXPECT_THAT([&] { return readFile("/dev/zero"); }, failsWith("not a regular file"));
}

TEST(Memory, TheAllowanceFollowsTheTightestControlGroup) {
  const Sandbox second, first;
  second.write("proc/self/cgroup", "0::/job/step\n");
  second.write("sys/fs/cgroup/job/step/memory.max", "max\n");
  second.write("sys/fs/cgroup/job/memory.max", "4000000\n");
  EXPECT_EQ(memoryAllowance(second.path()), 3'000'000);
  first.write("proc/self/cgroup", "5:cpu:/\n4:memory:/docker/unmounted\n");
  first.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "8000000\n");
  EXPECT_EQ(memoryAllowance(first.path()), 6'000'000);
}

TEST(ImageFile, AlphaIsNeverPremultiplied) {
  const Sandbox box;
  const std::vector<uint8_t> pixels{200, 100, 50, 0, 200, 100, 50, 51};
  for (const char* name : {"a.png", "a.tga", "a.tif"}) {
    const fs::path file = writeWithLibrary(box / name, {2, 1, 4, OIIO::TypeUInt8}, pixels);
    const Image image = readImage(file).image;
    EXPECT_THAT(image.find("R")->values, ElementsAre(200.0F / 255, 200.0F / 255)) << name;
    EXPECT_THAT(image.find("A")->values, ElementsAre(0, 0.2F)) << name;
    const Texels texels = texelsOfFile(file);
    EXPECT_THAT(std::get<0>(texels.values), testing::ElementsAreArray(pixels)) << name;
    EXPECT_THAT(std::get<0>(texelsOfFile(box.write("again.png", encodePng(texels))).values),
                testing::ElementsAreArray(pixels));
  }
}

TEST(ImageFile, WebpKeepsTheColoursUnderAlpha) {
  const Sandbox box;
  const std::vector<uint8_t> pixel{200, 100, 50, 51};
  uint8_t* bytes = nullptr;
  const size_t size = WebPEncodeLosslessRGBA(pixel.data(), 1, 1, 4, &bytes);
  const fs::path file = box.write("a.webp", {reinterpret_cast<const char*>(bytes), size});
  WebPFree(bytes);
  EXPECT_THAT(std::get<0>(texelsOfFile(file).values), testing::ElementsAreArray(pixel));
  EXPECT_EQ(readImage(file).image.find("R")->values[0], 200.0F / 255);
}

TEST(ImageFile, EveryHalfReadsAsOpenImageIoConvertsIt) {
  const Sandbox box;
  std::vector<uint16_t> halves(65536);
  std::iota(halves.begin(), halves.end(), 0);
  std::vector<float> expected(halves.size());
  OIIO::convert_pixel_values(OIIO::TypeHalf, halves.data(), OIIO::TypeFloat, expected.data(), 65536);
  const Image image =
      readImage(writeWithLibrary(box / "a.exr", {1024, 64, 1, OIIO::TypeHalf}, expected)).image;
  for (size_t i = 0; i < halves.size(); ++i)
    ASSERT_THAT(image.channels[0].values[i], testing::NanSensitiveFloatNear(expected[i], 0)) << i;
}

TEST(ImageFile, TheBytesDecideATexturesFormat) {
  const Sandbox box;
  for (const char* name :
       {"a.jpg", "a.png", "a.webp", "a.exr", "a.tif", "a.bmp", "a.hdr", "a.gif", "a.ppm", "a.tga"}) {
    const Texels texels =
        texelsOfFile(writeWithLibrary(box / name, {16, 8, 3, OIIO::TypeUInt8}, noiseBytes(16 * 8 * 3)));
    EXPECT_EQ(texels.width, 16) << name;
    EXPECT_EQ(texels.height, 8) << name;
  }
}

TEST(ImageFile, ATruncatedFileIsRefused) {
  const Sandbox box;
  for (const std::string name :
       {"a.jpg", "a.png", "a.exr", "a.tga", "a.bmp", "a.webp", "a.tif", "a.ppm", "a.hdr"}) {
    const std::string whole =
        contentsOf(writeWithLibrary(box / name, {64, 64, 3, OIIO::TypeUInt8}, noiseBytes(64 * 64 * 3)));
    const fs::path cut = box.write("cut-" + name, whole.substr(0, whole.size() * 2 / 3));
    EXPECT_THAT([&] { return readImage(cut); }, failsWith("cut-" + name + ": cannot read the image"));
    EXPECT_THROW(texelsOfFile(cut), Error) << name;
  }
}

TEST(ImageFile, AHugeHeaderIsRefusedBeforeItsMemoryIsTaken) {
  const Sandbox box;
  const fs::path file = box.write("huge.ppm", "P6\n60000 60000\n255\nabc");
  EXPECT_THAT([&] { return readImage(file); }, failsWith("60000 x 60000, and the limit is 16384"));
  EXPECT_THAT([&] { return texelsOfFile(file); }, failsWith("the limit is 16384"));
}

TEST(ImageFile, AnExrAttributeLongerThanTheFileIsRefusedBeforeItsMemoryIsTaken) {
  const Sandbox box;
  Image image = flatImage(2, 2, 1).image;
  image.metadata["note"] = "text";
  std::string bytes = encodeExr(image);
  const std::string before("note\0string\0", 12);
  bytes.replace(bytes.find(before) + before.size(), 4, "\xff\xff\xff\x7f");
  const fs::path file = box.write("a.exr", bytes);
  EXPECT_THAT([&] { return readImage(file); }, failsWith("its header is damaged"));
  EXPECT_THAT([&] { return texelsOfFile(file); }, failsWith("its header is damaged"));
}

TEST(ImageFile, WhatCannotBeReadIsNamed) {
  const Sandbox box;
  std::string floatDds(128 + 64, '\0');
  floatDds.replace(0, 20, std::string("DDS \x7C\0\0\0\x07\x10\0\0\x02\0\0\0\x02\0\0\0", 20));
  floatDds.replace(76, 12, std::string("\x20\0\0\0\x04\0\0\0\x74\0\0\0", 12));
  floatDds[109] = 0x10;
  const std::vector<std::array<std::string, 3>> files{
      {"a.dds", floatDds, "DDS"},
      {"a.ktx2", "\xABKTX 20\xBB\r\n\x1A\n" + std::string(100, '\0'), "KTX"},
      {"empty.png", "", "empty"},
      {"lfs.png", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n", "Git LFS"}};
  for (const auto& file : files) {
    const fs::path path = box.write(file[0], file[1]);
    EXPECT_THAT([&] { return readImage(path); }, failsWith(file[2]));
    EXPECT_THAT([&] { return texelsOfFile(path); }, failsWith(file[2]));
  }
}

TEST(ImageFile, ATextureThatIsNotFiniteIsRefused) {
  const Sandbox box;
  const fs::path file = writeWithLibrary(box / "a.exr", {2, 1, 1, OIIO::TypeFloat}, std::vector{1.0F, NAN});
  EXPECT_THAT([&] { return texelsOfFile(file); }, failsWith("(1, 0) is not finite"));
}

TEST(ImageFile, AnExrIsItsDisplayWindow) {
  const Sandbox box;
  OIIO::ImageSpec spec(2, 1, 1, OIIO::TypeFloat);
  spec.x = 12;
  spec.y = 21;
  spec.set_roi_full({10, 13, 20, 22});
  const Image image = readImage(writeWithLibrary(box / "a.exr", spec, std::vector{5.0F, 6.0F})).image;
  EXPECT_EQ(image.width, 3);
  EXPECT_THAT(image.channels.front().values, ElementsAre(0, 0, 0, 0, 0, 5));
}

TEST(ImageFile, EveryPageOfATiffIsRead) {
  const Sandbox box;
  const OIIO::ImageSpec spec(1, 1, 1, OIIO::TypeUInt8);
  const auto output = OIIO::ImageOutput::create("tif");
  for (const uint8_t value : {0, 255}) {
    ASSERT_TRUE(output->open(box / "a.tif", spec,
                             value == 0 ? OIIO::ImageOutput::Create : OIIO::ImageOutput::AppendSubimage));
    ASSERT_TRUE(output->write_image(OIIO::TypeUInt8, &value));
  }
  output->close();
  const Image image = readImage(box / "a.tif").image;
  ASSERT_EQ(image.channels.size(), 2);
  EXPECT_THAT(image.find("page1.Y")->values, ElementsAre(1));
}

TEST(ImageFile, AnExrKeepsEachChannelsTypeAndTheMetadata) {
  const Sandbox box;
  // Taller than a strip of the writer.
  Image image = floatImage(3, 700, [](int x, int y, int c) { return 0.1F + x + 3 * y + c; },
                           {"R", "depth.Z", "id.object"})
                    .image;
  image.channels[1].type = ChannelType::kFullFloat;
  image.channels[2].type = ChannelType::kUint;
  image.channels[2].values[0] = std::bit_cast<float>(100'000'001U);
  image.metadata["goldlight.scene"] = "abc";
  for (const ExrPrecision precision : {ExrPrecision::kFloat, ExrPrecision::kHalf}) {
    const StoredImage read = readImage(box.write("a.exr", encodeExr(image, precision)));
    // The half nearest to 0.1 is 1638 / 2^14.
    EXPECT_EQ(read.image.find("R")->values[0], precision == ExrPrecision::kHalf ? 1638.0F / 16384 : 0.1F);
    EXPECT_EQ(read.image.find("depth.Z")->values, image.channels[1].values);
    EXPECT_EQ(read.image.find("id.object")->type, ChannelType::kUint);
    EXPECT_EQ(std::bit_cast<uint32_t>(read.image.find("id.object")->values[0]), 100'000'001U);
    EXPECT_EQ(read.image.metadata.at("goldlight.scene"), "abc");
  }
}

TEST(ImageFile, HalfRefusesWhatItWouldMakeInfinite) {
  StoredImage stored = flatImage(4, 4, 65519);
  EXPECT_NO_THROW((void)encodeExr(stored.image, ExrPrecision::kHalf));
  valueAt(stored, 1, 2, 1) = -1e6;
  EXPECT_THAT([&] { return encodeExr(stored.image, ExrPrecision::kHalf); }, failsWith("channel G at (1, 2)"));
}

TEST(ImageFile, NoFileHoldsTheTime) {
  const Picture picture{1, 1, Buffer<uint8_t>(3, 7)};
  for (const std::string& bytes : {encodeExr(flatImage(1, 1, 0).image), encodePng(picture)}) {
    EXPECT_THAT(bytes, testing::Not(HasSubstr("tIME")));
    std::string text = bytes;
    std::replace(text.begin(), text.end(), '\0', ' ');
    EXPECT_THAT(text, testing::Not(testing::ContainsRegex("[0-9]{4}:[0-9]{2}:[0-9]{2}")));
  }
}

TEST(ImageFile, APictureReadsBackAsItsStoredImage) {
  const Sandbox box;
  const std::vector<uint8_t> bytes = noiseBytes(33 * 9 * 3);
  const Picture picture{33, 9, {bytes.begin(), bytes.end()}};
  const StoredImage read = readImage(box.write("a.png", encodePng(picture, {{"goldlight.scene", "abc"}})));
  for (int c = 0; c < 3; ++c)
    EXPECT_EQ(read.image.channels[c].values, storedImageOf(picture).image.channels[c].values);
  EXPECT_EQ(read.image.channels[2].values[5], static_cast<float>(bytes[17]) / 255);
  EXPECT_EQ(read.image.metadata.at("goldlight.scene"), "abc");
  EXPECT_FALSE(read.isFloat());
}

}  // namespace
}  // namespace goldlight::test
