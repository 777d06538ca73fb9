#include "golden/validate/observed.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/error.h"
#include "core/io/text.h"

namespace goldlight {
namespace {

struct CapturedSlot {
  Quantity quantity;
  const char* name;
  std::optional<CapturedImage> Capture::*image;
};

constexpr std::array<CapturedSlot, 7> kCapturedSlots{
    {{Quantity::kDepth, "depth", &Capture::depth},
     {Quantity::kNormal, "normal", &Capture::normal},
     {Quantity::kBaseColor, "base_color", &Capture::baseColor},
     {Quantity::kRoughness, "roughness", &Capture::roughness},
     {Quantity::kMetallic, "metallic", &Capture::metallic},
     {Quantity::kRadiance, "radiance", &Capture::radiance},
     {Quantity::kPicture, "final", &Capture::picture}}};

constexpr std::array<std::string_view, 6> kStageNames{"depth",  "normal",   "material",
                                                      "shadow", "radiance", "final"};

std::vector<Observed> allImages(const Scene& scene, const Capture& capture) {
  std::vector<Observed> all;
  for (const CapturedSlot& slot : kCapturedSlots) {
    for (size_t light = 0; slot.quantity == Quantity::kRadiance && light < scene.lights.size(); ++light) {
      const auto found = capture.shadows.find(scene.lights[light].name);
      if (found != capture.shadows.end())
        all.push_back({Quantity::kShadow, "shadow." + found->first, &found->second, light});
    }
    const std::optional<CapturedImage>& image = capture.*slot.image;
    if (image || slot.quantity == Quantity::kRadiance)
      all.push_back({slot.quantity, slot.name, image ? &*image : nullptr});
  }
  return all;
}

CapturedImage gatherImage(const CapturedImage& image, std::span<const int32_t> pixels) {
  CapturedImage gathered{{}, image.rounding, image.file};
  for (const Buffer<float>& plane : image.planes) {
    Buffer<float>& values = gathered.planes.emplace_back(pixels.size());
    std::transform(pixels.begin(), pixels.end(), values.begin(), [&](int32_t pixel) { return plane[pixel]; });
  }
  return gathered;
}

}  // namespace

std::string Observed::stage() const {
  if (quantity == Quantity::kShadow) return "shadow";
  return quantity >= Quantity::kBaseColor && inGBuffer() ? "material" : name;
}

std::vector<std::string> Observed::channels() const {
  if (quantity == Quantity::kDepth) return {"Z"};
  if (quantity == Quantity::kNormal) return {"X", "Y", "Z"};
  if (quantity == Quantity::kBaseColor || quantity >= Quantity::kRadiance) return {"R", "G", "B"};
  return {"Y"};
}

std::vector<Observed> observe(const Scene& scene, const Capture& capture,
                              std::span<const std::string> stages) {
  std::vector<Observed> all = allImages(scene, capture);
  std::vector<std::string> wanted;
  for (const std::string& stage : stages) {
    const std::string& name = wanted.emplace_back(lowerCase(stage));
    if (std::find(kStageNames.begin(), kStageNames.end(), name) == kStageNames.end())
      throw Error(fmt::format("--stages: expected {}, got '{}'", fmt::join(kStageNames, ", "), stage));
    if (std::none_of(all.begin(), all.end(),
                     [&](const Observed& o) { return o.image != nullptr && o.stage() == name; }))
      throw Error(fmt::format("--stages: the capture has no image of the stage '{}'", name));
  }
  for (Observed& observed : all)
    if (!wanted.empty() && std::find(wanted.begin(), wanted.end(), observed.stage()) == wanted.end())
      observed.image = nullptr;
  std::erase_if(all,
                [](const Observed& o) { return o.image == nullptr && o.quantity != Quantity::kRadiance; });
  return all;
}

size_t indexOf(std::span<const Observed> observed, Quantity quantity) {
  return std::find_if(observed.begin(), observed.end(),
                      [&](const Observed& o) { return o.quantity == quantity; }) -
         observed.begin();
}

Capture gatherPixels(const Capture& capture, std::span<const int32_t> pixels) {
  Capture gathered{.frame = capture.frame,
                   .bottomUp = capture.bottomUp,
                   .formats = capture.formats,
                   .conventions = capture.conventions,
                   .resolve = capture.resolve,
                   .subpixelBits = capture.subpixelBits,
                   .anisotropy = capture.anisotropy,
                   .shadowAllowances = capture.shadowAllowances,
                   .depthEncoding = capture.depthEncoding,
                   .normalEncoding = capture.normalEncoding,
                   .baseColorSrgb = capture.baseColorSrgb};
  for (const CapturedSlot& slot : kCapturedSlots)
    if (capture.*slot.image) gathered.*slot.image = gatherImage(*(capture.*slot.image), pixels);
  for (const auto& [light, image] : capture.shadows) gathered.shadows[light] = gatherImage(image, pixels);
  return gathered;
}

}  // namespace goldlight
