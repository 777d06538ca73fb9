#include "golden/validate/capture.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/io/limits.h"
#include "core/io/scene/settings.h"
#include "core/scene/pose.h"
#include "golden/validate/capture_decoding.h"
#include "golden/validate/capture_files.h"

namespace goldlight {
namespace {

constexpr std::string_view kShadowPrefix = "shadow.";

struct ImageKind {
  std::string_view key;
  std::optional<CapturedImage> Capture::*image;
  std::vector<std::string> layer;  // its channels in goldlight's own EXR
};

const std::vector<ImageKind>& imageKinds() {
  static const std::vector<ImageKind> kKinds{
      {"radiance", &Capture::radiance, {"R", "G", "B"}},
      {"final", &Capture::picture, {"R", "G", "B"}},
      {"depth", &Capture::depth, {"depth.Z"}},
      {"normal", &Capture::normal, {"normal.X", "normal.Y", "normal.Z"}},
      {"base_color", &Capture::baseColor, {"base_color.R", "base_color.G", "base_color.B"}},
      {"roughness", &Capture::roughness, {"material.roughness"}},
      {"metallic", &Capture::metallic, {"material.metallic"}}};
  return kKinds;
}

const Light& lightNamed(const Scene& scene, std::string_view name) {
  const auto light = std::ranges::find(scene.lights, name, &Light::name);
  if (light != scene.lights.end()) return *light;
  Words known;
  for (const Light& other : scene.lights) known.emplace_back(other.name);
  throw Error(fmt::format("the scene has no light named \"{}\"\n  hint: {}", name, suggest(name, known)));
}

// The light that "shadow.NAME" is of.
std::string shadowOwner(const Scene& scene, std::string_view key) {
  const Light& light = lightNamed(scene, key.substr(kShadowPrefix.size()));
  if (!light.shadow) throw Error(fmt::format("the light \"{}\" has no shadow in the scene", light.name));
  return light.name;
}

void takeBareImage(const CaptureFile& file, const Scene& scene, Capture& capture) {
  const Field place = parseYaml("", file.name);
  const bool isPicture = file.stored.types.front() < SampleType::kUint32;
  for (const ImageKind& kind : imageKinds())
    if (const auto channels = file.find(kind.layer); !channels.empty() && (kind.key == "final") == isPicture)
      capture.*kind.image = file.planes(channels, capture.bottomUp);
  for (const Channel& channel : file.stored.image.channels)
    if (channel.name.starts_with(kShadowPrefix))
      capture.shadows[place.blame([&] { return shadowOwner(scene, channel.name); })] =
          file.planes(file.find({channel.name}), capture.bottomUp);
  if (capture.depth && !file.find({"depth.Z"}).empty())
    decodeCapturedDepth(DepthEncoding::kLinear, scene.camera, *capture.depth);

  if (!capture.shadows.empty() || std::ranges::any_of(imageKinds(), [&](const ImageKind& kind) {
        return (capture.*kind.image).has_value();
      }))
    return;
  const std::vector<size_t> grey = file.find({"Y", "Y", "Y"});
  if (grey.empty())
    throw place.error("the image has no channels R, G and B", "a manifest can name others, with `channels`");
  (isPicture ? capture.picture : capture.radiance) = file.planes(grey, capture.bottomUp);
}

class ManifestImages {
 public:
  ManifestImages(const Scene& scene, Capture& capture)
      : scene_(scene), capture_(capture), files_(scene.size) {}

  void read(const Field& key, const Field& entry) {
    if (key.text().starts_with(kShadowPrefix)) {
      const std::string light = key.blame([&] { return shadowOwner(scene_, key.text()); });
      checkKeys(entry, {});
      capture_.shadows[light] = planesOf(entry, {key.text()}, 1);
      return;
    }
    const ImageKind& kind = *std::ranges::find(imageKinds(), key.text(), &ImageKind::key);
    if (kind.key == "depth") {
      capture_.depth = readDepth(entry, kind);
    } else if (kind.key == "normal") {
      capture_.normal = readNormals(entry, kind);
    } else if (kind.key == "base_color") {
      capture_.baseColor = readBaseColor(entry, kind);
    } else {
      checkKeys(entry, {});
      capture_.*kind.image = planesOf(entry, kind.layer, kind.layer.size());
    }
  }

 private:
  // Returns the entry's options, which a plain path has none of.
  static Field checkKeys(const Field& entry, Words keys) {
    if (!entry.isMap()) return parseYaml("", entry.place());
    keys.insert(keys.begin(), {"file", "channels", "raw", "size", "row_bytes"});
    entry.allowKeys(keys);
    return entry;
  }

  bool holdsIntegers(const Field& entry) { return !files_.open(entry).stored.isFloat(); }

  CapturedImage planesOf(const Field& entry, const std::vector<std::string>& layer, size_t count,
                         bool greyServes = true) {
    const CaptureFile& file = files_.open(entry);
    return file.planes(chooseChannels(entry, file, layer, count, greyServes), capture_.bottomUp);
  }

  CapturedImage readDepth(const Field& entry, const ImageKind& kind) {
    checkKeys(entry, {"encoding"}).read("encoding", capture_.depthEncoding);
    CapturedImage image = planesOf(entry, kind.layer, 1);
    if (capture_.depthEncoding == DepthEncoding::kLinear && holdsIntegers(entry))
      throw entry.error("an integer file holds 0 to 1, and not metres",
                        "give encoding: window or window_reversed, or save floats");
    decodeCapturedDepth(capture_.depthEncoding, scene_.camera, image);
    return image;
  }

  CapturedImage readNormals(const Field& entry, const ImageKind& kind) {
    const Field options = checkKeys(entry, {"encoding", "space"});
    NormalEncoding& encoding = capture_.normalEncoding =
        holdsIntegers(entry) ? NormalEncoding::kUnsigned : NormalEncoding::kSigned;
    options.read("encoding", encoding);
    if (encoding == NormalEncoding::kSigned && holdsIntegers(entry))
      throw options.required("encoding")
          .error("an integer file holds 0 to 1, and no signed values", "give unsigned or octahedral");
    std::optional<dmat3> viewToWorld;
    if (const auto space = options.find("space"); space && space->indexIn(names("world", "view")) == 1)
      viewToWorld = glm::transpose(dmat3(poseAt(scene_, capture_.frame).camera.view));
    CapturedImage image = planesOf(entry, kind.layer, encoding == NormalEncoding::kOctahedral ? 2 : 3, false);
    decodeCapturedNormals(encoding, viewToWorld, image);
    return image;
  }

  CapturedImage readBaseColor(const Field& entry, const ImageKind& kind) {
    const auto encoding = checkKeys(entry, {"encoding"}).find("encoding");
    capture_.baseColorSrgb =
        encoding ? encoding->indexIn(names("srgb", "linear")) == 0 : holdsIntegers(entry);
    CapturedImage image = planesOf(entry, kind.layer, 3);
    if (capture_.baseColorSrgb) decodeCapturedSrgb(image);
    return image;
  }

  const Scene& scene_;
  Capture& capture_;
  CaptureFiles files_;
};

void readManifestImages(const Field& images, const Scene& scene, Capture& capture) {
  const auto entries = images.entries();
  if (entries.empty()) throw images.error("a capture needs at least one image");
  Words keys;
  for (const ImageKind& kind : imageKinds()) keys.push_back(kind.key);
  for (const auto& [key, entry] : entries)
    if (key.text().starts_with(kShadowPrefix)) keys.emplace_back(key.text());
  keys.emplace_back("shadow.LIGHT");
  images.allowKeys(keys);
  ManifestImages reader(scene, capture);
  for (const auto& [key, entry] : entries) reader.read(key, entry);
}

ShadowAllowance readAllowance(const Field& field) {
  field.allowKeys({"texel", "filter", "bias"});
  ShadowAllowance allowance;
  if (const auto texel = field.find("texel")) allowance.texel = texel->number(kNotNegative);
  if (const auto filter = field.find("filter")) allowance.filter = filter->integer(1, 64);
  if (const auto bias = field.find("bias")) allowance.bias = bias->number(kNotNegative);
  return allowance;
}

void readManifestSettings(const Field& manifest, const Scene& scene, Capture& capture) {
  checkVersion(manifest);
  if (manifest.find("camera"))
    throw manifest.error("this is a scene, not a capture", "the scene comes first, and then the capture");
  manifest.allowKeys({"version", "origin", "frame", "formats", "conventions", "resolve", "subpixel_bits",
                      "anisotropy", "shadows", "images"});
  if (const auto origin = manifest.find("origin"))
    capture.bottomUp = origin->indexIn(names("top_left", "bottom_left")) == 1;
  manifest.read("frame", capture.frame, 0, kMaxFrames);
  if (capture.frame >= scene.frames)
    throw manifest.required("frame").expected(
        fmt::format("a frame of the scene, whose last is {}", scene.frames - 1));
  readFormats(manifest.section("formats"), capture.formats);
  readConventions(manifest.section("conventions"), scene.accumulator, capture.conventions);
  readResolve(manifest.section("resolve"), capture.resolve);
  manifest.read("subpixel_bits", capture.subpixelBits, 1, 24);
  manifest.read("anisotropy", capture.anisotropy, {1, 64});
  for (const auto& entry : manifest.section("shadows").entries()) {
    const std::string& name = entry.first.text();
    capture.shadowAllowances[entry.first.blame([&] { return lightNamed(scene, name).name; })] =
        readAllowance(entry.second);
  }
}

}  // namespace

Capture readCapture(const std::filesystem::path& file, const Scene& scene, int frame) {
  Capture capture{.frame = frame, .conventions = scene.conventions, .resolve = scene.resolve};
  std::error_code unreadable;
  if (isImageName(file)) {
    takeBareImage(readCaptureFile(file, scene.size), scene, capture);
    return capture;
  }
  const Field manifest =
      readYaml(std::filesystem::is_directory(file, unreadable) ? file / "capture.yaml" : file);
  readManifestSettings(manifest, scene, capture);
  readManifestImages(manifest.required("images"), scene, capture);
  return capture;
}

Capture captureOfImages(const std::vector<CaptureFile>& images, const Field& settings, const Scene& scene) {
  Capture capture{.conventions = scene.conventions, .resolve = scene.resolve};
  readManifestSettings(settings, scene, capture);
  if (const auto files = settings.find("images")) throw files->error("the images come from memory here");
  for (const CaptureFile& image : images) takeBareImage(image, scene, capture);
  return capture;
}

}  // namespace goldlight
