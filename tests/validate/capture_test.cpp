#include "golden/validate/capture.h"

#include "tests/support/reader_test.h"
#include "tests/support/schema_check.h"

namespace goldlight::test {
namespace {

using testing::FloatEq;
using testing::FloatNear;

// The scene is one pixel wide and two high. Its camera looks along -X.
class CaptureFileTest : public ReaderTest {
 protected:
  [[nodiscard]] Scene scene(const std::vector<std::string>& sets = {}) const {
    return read(
        "image: {size: [1, 2]}\nframes: 2\nconventions: {diffuse: burley}\n"
        "camera: {near: 1, far: 5, keys: {0: {position: [9, 0, 0]}, 1: {position: [0, 0, 9]}}}\n"
        "lights: [{name: sun.1, type: sun, angles: [9, 9], shadow: true}, {name: lamp, type: point}]",
        sets);
  }
  [[nodiscard]] Capture capture(const std::string& manifest,
                                const std::vector<std::string>& sets = {}) const {
    return readCapture(box().write("capture.yaml", manifest), scene(sets));
  }

  void writeExr(const std::string& name, const std::map<std::string, std::array<float, 2>>& channels,
                ExrPrecision precision = ExrPrecision::kFloat) const {
    Image image{1, 2};
    for (const auto& [channel, values] : channels) std::ranges::copy(values, image.add(channel));
    box().write(name, encodeExr(image, precision));
  }
  void writePng(const std::string& name, const std::array<uint8_t, 6>& rgb) const {
    Picture picture{1, 2, Buffer<uint8_t>(rgb.size())};
    std::ranges::copy(rgb, picture.rgb.begin());
    box().write(name, encodePng(picture));
  }
};

dvec3 capturedPixel(const std::optional<CapturedImage>& image, size_t pixel) {
  return {image->planes.at(0)[pixel], image->planes.at(1)[pixel], image->planes.at(2)[pixel]};
}

TEST_F(CaptureFileTest, ABareExrIsRadianceWithItsLayersAndABarePngIsThePicture) {
  writeExr("a.exr",
           {{"R", {1, 2}},
            {"G", {3, 4}},
            {"B", {5, 6}},
            {"depth.Z", {2, 5}},
            {"shadow.sun.1", {0, 1}},
            {"material.metallic", {1, 0}}},
           ExrPrecision::kHalf);
  const Capture layered = readCapture(box() / "a.exr", scene());
  EXPECT_THAT(capturedPixel(layered.radiance, 1), IsAt(2, 4, 6));
  EXPECT_EQ(layered.radiance->rounding.relative, 1.0 / 2048);
  EXPECT_THAT(layered.depth->planes[0], ElementsAre(2, 0));
  EXPECT_THAT(layered.shadows.at("sun.1").planes[0], ElementsAre(0, 1));
  EXPECT_TRUE(layered.metallic && !layered.roughness && !layered.picture);
  EXPECT_EQ(layered.formats.depth, DepthFormat::kD24);

  writePng("a.png", {255, 51, 0, 0, 0, 0});
  const Capture picture = readCapture(box() / "a.png", scene());
  EXPECT_THAT(capturedPixel(picture.picture, 0), IsAt(1, 0.2, 0));
  EXPECT_FLOAT_EQ(picture.picture->rounding.absolute, 0.5 / 255);
  EXPECT_FALSE(picture.radiance);
}

TEST_F(CaptureFileTest, TheManifestLiesOverTheSceneAndTheDefaults) {
  writePng("a.png", {128, 51, 255, 0, 0, 0});
  const Capture read = capture(
      "origin: Bottom_Left\nformats: {depth: d16}\nconventions: {spot: hard}\nshadows: {sun.1: {filter: 7}}\n"
      "images: {base_color: a.png, roughness: {file: a.png, channels: [g]}, final: {file: a.png, channels: "
      "[B, G, R]}}");
  EXPECT_TRUE(read.conventions.diffuse == DiffuseTerm::kBurley && read.conventions.spot == SpotCurve::kHard);
  EXPECT_TRUE(read.formats.depth == DepthFormat::kD16 && read.formats.normal == Format::kUnorm10);
  EXPECT_TRUE(read.shadowAllowances.at("sun.1").filter == 7 && !read.shadowAllowances.at("sun.1").bias);
  EXPECT_THAT(capturedPixel(read.baseColor, 1), IsAt(0.2158605, 0.0331048, 1));
  EXPECT_THAT(read.roughness->planes[0], ElementsAre(0, FloatEq(0.2)));
  EXPECT_THAT(capturedPixel(read.picture, 1), IsAt(1, 0.2, 128 / 255.0));
}

TEST_F(CaptureFileTest, DepthBecomesMetresAndZeroWhereNothingIsDrawn) {
  const auto decoded = [&](const std::string& encoding, std::array<float, 2> values,
                           const std::vector<std::string>& sets = {}) {
    writeExr("d.exr", {{"Z", values}});
    return capture("images: {depth: {file: d.exr, encoding: " + encoding + "}}", sets).depth->planes[0];
  };
  // A depth buffer holds far (d - near) / (d (far - near)): 5/8 at 2 m.
  EXPECT_THAT(decoded("window", {0.625, 1}), ElementsAre(FloatEq(2), 0));
  EXPECT_THAT(decoded("window_reversed", {0.375, 0}), ElementsAre(FloatEq(2), 0));
  EXPECT_THAT(decoded("window", {0.25, 1}, {"camera.ortho_height=1"}), ElementsAre(FloatEq(2), 0));
  EXPECT_THAT(decoded("linear", {4.999, 5}), ElementsAre(FloatEq(4.999), 0));
  EXPECT_THAT(decoded("linear", {NAN, INFINITY}), ElementsAre(testing::IsNan(), 0));
}

TEST_F(CaptureFileTest, NormalsComeOutInTheWorld) {
  writeExr("n.exr", {{"R", {0.75, 0.875}}, {"G", {0.5, 0.25}}, {"B", {1, 0}}});
  const auto decoded = [&](const std::string& options, const std::string& more = "") {
    return capture(more + "images: {normal: {file: n.exr, " + options + "}}").normal;
  };
  EXPECT_THAT(capturedPixel(decoded("encoding: unsigned"), 0), IsAt(0.5, 0, 1));
  EXPECT_THAT(capturedPixel(decoded("space: view"), 0), IsAt(1, 0.5, -0.75));
  EXPECT_THAT(capturedPixel(decoded("space: view", "frame: 1\n"), 0), IsAt(0.75, 0.5, 1));
  EXPECT_THAT(capturedPixel(decoded("encoding: octahedral"), 0), IsAt(std::sqrt(0.5), 0, std::sqrt(0.5)));
  // (2, -1, -1) / 4 on the octahedron folds to (0.75, -0.5).
  EXPECT_THAT(capturedPixel(decoded("encoding: octahedral"), 1) * std::sqrt(6), IsAt(2, -1, -1));
}

TEST_F(CaptureFileTest, RawReadBacks) {
  const auto red = [&](const std::string& options, const std::string& bytes) {
    box().write("a.bin", bytes);
    return capture("images: {roughness: {file: a.bin, " + options + "}}").roughness->planes[0];
  };
  EXPECT_THAT(red("raw: rg8", "\xFF-\x33-"), ElementsAre(FloatEq(1), FloatEq(0.2)));
  EXPECT_THAT(red("raw: R16, size: [1, 2]", std::string("\x00\x80\xFF\xFF", 4)),
              ElementsAre(FloatNear(0.5, 1e-5), FloatEq(1)));
  EXPECT_THAT(red("raw: r16f, row_bytes: 3", std::string("\x00\x3C-\x00\xC1", 5)), ElementsAre(1, -2.5));
  EXPECT_THAT(red("raw: r32f", std::string("\0\0\x80\x3F\0\0\x80\x7F", 8)), ElementsAre(1, INFINITY));
}

TEST_F(CaptureFileTest, Mistakes) {
  writePng("a.png", {});
  writeExr("y.exr", {{"Y", {0, 0}}});
  box().write("small.png", pngOfOneTexel(0, 0, 0));
  box().write("a.bin", "123");
  for (const Refusal& refusal : std::vector<Refusal>{
           {"", "the key \"images\" is missing"},
           {"images:", "at least one image"},
           {"version: 2", "later than this goldlight"},
           {"camera: {}", "a scene, not a capture"},
           {"frame: 2\nimages: {final: a.png}", "whose last is 1"},
           {"images: {normals: a.png}", "did you mean \"normal\"?"},
           {"images: {final: gone.png}", "capture.yaml:1:17: images.final: "},
           {"images: {final: small.png}", "is 1 x 1, but the scene's size is 1 x 2"},
           {"images: {final: a.jpg}", "loses more"},
           {"images: {final: {file: a.png, channels: [R, G]}}", "expected 3 channels"},
           {"images: {metallic: {file: a.png, channels: A}}", "has no channel \"A\"\n  hint: it has R, G, B"},
           {"images: {final: {file: a.png, encoding: srgb}}", "unknown key \"encoding\""},
           {"images: {normal: y.exr}", "needs 3 channels"},
           {"images: {normal: {file: a.png, encoding: signed}}", "no signed values"},
           {"images: {depth: a.png}", "not metres"},
           {"images: {shadow.sun: a.png}", "no light named \"sun\""},
           {"images: {shadow.lamp: a.png}", "has no shadow"},
           {"shadows: {lmap: {}}", "did you mean \"lamp\"?"},
           {"images: {radiance: a.bin}", "a raw file needs its format"},
           {"images: {radiance: {file: a.bin, raw: rgb8}}",
            "has 3 bytes, but 1 x 2 pixels of this format take 6"},
           {"images: {radiance: {file: a.bin, raw: rgb8, size: [1, 1]}}", "the scene's size"}})
    EXPECT_THAT(errorOf([&] { return capture(refusal.text); }), HasSubstr(refusal.says));
}

TEST_F(CaptureFileTest, TheCaptureSchemaMatchesTheReader) {
  // One row of one pixel fits any raw format, once the file is as long as the format asks.
  const Scene tiny = read("profile: skyx\nimage: {size: [1, 1]}\nlights: [{name: lamp, type: point}]");
  const auto readWithFittingFile = [&](const std::string& text) {
    const auto manifest = box().write("capture.yaml", text);
    for (size_t length = 1; length <= 16; ++length) {
      box().write("a.bin", std::string(length, '\0'));
      if (errorOf([&] { return readCapture(manifest, tiny); }).find(" bytes, but ") == std::string::npos)
        break;
    }
    (void)readCapture(manifest, tiny);
  };
  std::vector<std::string> documents{
      R"({"images": {"metallic": {"file": "a.bin", "raw": "r8"}}, "shadows": {"lamp": {}},
      "formats": {}, "resolve": {}, "conventions": {"falloff": {"constant": 1, "linear": 1}}})"};
  for (const char* image :
       {R"("depth": {"raw": "r32f")", R"("depth": {"raw": "r8", "encoding": "window")",
        R"("normal": {"raw": "rgb32f")", R"("normal": {"raw": "rg8", "encoding": "octahedral")",
        R"("base_color": {"raw": "r8", "channels": ["R", "R", "R"])",
        R"("normal": {"raw": "r8", "channels": ["R", "R", "R"])"})
    documents.push_back(std::string(R"({"images": {)") + image + R"(, "file": "a.bin"}}})");
  expectSchemaMatchesReader("capture.schema.json", documents, readWithFittingFile);
}

}  // namespace
}  // namespace goldlight::test
