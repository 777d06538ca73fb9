#include <gmock/gmock.h>
#include <png.h>

#include <bit>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

#include "core/error.h"
#include "golden/compare/compare.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

namespace fs = std::filesystem;

// Without the heading.
std::vector<std::vector<std::string>> rowsOfTable(const fs::path& file) {
  std::vector<std::vector<std::string>> rows;
  std::ifstream table(file);
  for (std::string line; std::getline(table, line);) {
    std::istringstream cells(line);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) rows.back().push_back(cell);
  }
  EXPECT_GT(rows.size(), 1) << file;
  return {rows.begin() + 1, rows.end()};
}

TEST(Pairs, EachHasItsExitStatus) {
  const Sandbox box;
  fs::copy(sharedData() / "inputs/pairs", box.path());
  for (const auto& row : rowsOfTable(box / "cases.tsv")) {
    std::vector<std::string> arguments{"diff", row[0], row[1]};
    std::istringstream options(row[2] == "-" ? "" : row[2]);
    for (std::string word; options >> word;) arguments.push_back(word);
    const Outcome outcome = box.goldlight(arguments);
    EXPECT_EQ(outcome.status, std::stoi(row[3])) << row[4] << "\n" << outcome.out << outcome.err;
  }
}

void expectFlip(const fs::path& reference, const fs::path& test, double ppd, double mean, double max) {
  const FlipSummary flip =
      *compareImages(readImage(reference), readImage(test), {{.ppd = ppd}, true}).comparison->flip;
  // NVIDIA's tool sums in float.
  EXPECT_NEAR(flip.mean, mean, 1e-4) << test;
  EXPECT_NEAR(flip.max, max, 1e-4) << test;
}

TEST(Flip, AgreesWithNvidiasTool) {
  const fs::path folder = sharedData() / "inputs/flip";
  for (const auto& row : rowsOfTable(folder / "cases.tsv"))
    expectFlip(folder / row[0], folder / row[1], std::stod(row[2]), std::stod(row[3]), std::stod(row[4]));
  expectFlip(sharedData() / "flip/tree-ref.png", sharedData() / "flip/tree-test.png", 67.0, 0.133285,
             0.983044);
}

// As 16-bit RGBA with no colour conversion, straight from libpng.
Image decodedByLibpng(const fs::path& file) {
  std::FILE* stream = std::fopen(file.c_str(), "rb");
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, stream);
  png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_GRAY_TO_RGB,
               nullptr);
  Image image{static_cast<int>(png_get_image_width(png, info)),
              static_cast<int>(png_get_image_height(png, info))};
  const int channels = png_get_channels(png, info);
  for (int c = 0; c < channels; ++c) {
    float* to = image.add(std::string(1, "RGBA"[c]));
    for (int y = 0; y < image.height; ++y) {
      const png_byte* row = png_get_rows(png, info)[y];
      for (int x = 0; x < image.width; ++x)
        *to++ =
            static_cast<float>(row[2 * (x * channels + c)] << 8 | row[2 * (x * channels + c) + 1]) / 65535;
    }
  }
  png_destroy_read_struct(&png, &info, nullptr);
  std::fclose(stream);
  return image;
}

TEST(PngSuite, EveryImageReadsAsLibpngDecodesIt) {
  int count = 0;
  for (const fs::path& file : fs::directory_iterator(sharedData() / "pngsuite")) {
    if (file.extension() != ".png") continue;
    ++count;
    const CaseResult result =
        compareImages({decodedByLibpng(file), {SampleType::kUint16}}, readImage(file), {{.abs = 0}});
    EXPECT_TRUE(result.passed) << file << ": " << result.reason;
    const auto texture = makeTexture(file, contentsOf(file));
    EXPECT_EQ(texture->decode(*texture).channels, readImage(file).image.channels.size()) << file;
  }
  EXPECT_GT(count, 150);
}

Image publicExr(const std::string& name) { return readImage(sharedData() / "openexr" / name).image; }

TEST(OpenExr, EveryImageReadsOrIsRefusedByName) {
  const std::map<std::string, std::string> refused{{"Rec709_YC.exr", "luminance-chroma"},
                                                   {"Trunks.exr", "deep"}};
  for (const fs::path& file : fs::recursive_directory_iterator(sharedData() / "openexr")) {
    if (file.extension() != ".exr") continue;
    if (const auto why = refused.find(file.filename()); why != refused.end()) {
      EXPECT_THAT([&] { return readImage(file); },
                  testing::ThrowsMessage<Error>(testing::HasSubstr(why->second)));
      continue;
    }
    const StoredImage image = readImage(file);
    const bool holdsNan = file.stem() == "AllHalfValues" || file.stem() == "BrightRingsNanInf";
    EXPECT_EQ(compareImages(image, image).passed, !holdsNan) << file;
  }
}

// The README: all hold the same 400 x 300 pixels, in other windows.
TEST(OpenExr, DisplayWindowsCropAndPad) {
  const Buffer<float> whole = publicExr("DisplayWindow/t01.exr").find("G")->values;
  ASSERT_EQ(whole.size(), 400 * 300);
  for (const char* apart : {"t09", "t10", "t11", "t12"})
    EXPECT_THAT(publicExr(std::string("DisplayWindow/") + apart + ".exr").find("G")->values,
                testing::Each(0));
  EXPECT_EQ(publicExr("DisplayWindow/t13.exr").find("G")->values.front(), whole.back());
  EXPECT_EQ(publicExr("DisplayWindow/t14.exr").find("G")->values.back(), whole.front());
  const Image padded = publicExr("DisplayWindow/t07.exr");  // 40 more pixels to the left and above
  for (size_t i = 0; i < whole.size(); ++i)
    ASSERT_EQ(padded.find("G")->values[(i / 400 + 40) * padded.width + i % 400 + 40], whole[i]);
}

TEST(OpenExr, EveryHalfAndEveryPartIsRead) {
  const Image halves = publicExr("TestImages/AllHalfValues.exr");
  std::set<uint32_t> finite;
  for (const float value : halves.find("R")->values)
    if (std::isfinite(value)) finite.insert(std::bit_cast<uint32_t>(value));
  EXPECT_EQ(finite.size(), 65536 - 2048);
  const Image parts = publicExr("Beachball/multipart.0001.exr");
  std::set<std::string> names;
  for (const Channel& channel : parts.channels) names.insert(channel.name);
  EXPECT_EQ(names.size(), parts.channels.size());
  EXPECT_EQ(names.size(), 20);
}

}  // namespace
}  // namespace goldlight::test
