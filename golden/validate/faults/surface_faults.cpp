// Faults of the geometry pass: what is drawn, and what the G-buffer gets.
#include <algorithm>
#include <set>

#include "core/math/srgb.h"
#include "golden/validate/faults/fault_table.h"

namespace goldlight::faults {
namespace {

size_t materialIndex(const Trials& trials, const Draw& draw) {
  return draw.material - trials.evidence().stage.list.materials.data();
}

// The share of the bad pixels whose surface passes a test.
template <class Test>
double badShare(const Trials& trials, const Test& test) {
  const std::span<const ShownSurface> bad = trials.badSurfaces();
  const auto count = std::count_if(bad.begin(), bad.end(),
                                   [&](const ShownSurface& s) { return s.draw != nullptr && test(s); });
  return static_cast<double>(count) / static_cast<double>(bad.size());
}

// Edits the materials that the sample shows, so that no other's textures are decoded anew. There is no guess
// unless the edit concerns many of the bad pixels.
Guesses withMaterials(const Trials& trials, bool (*concerns)(const Material&), void (*edit)(Material&)) {
  if (badShare(trials, [&](const ShownSurface& s) { return concerns(*s.draw->material->source); }) < 0.4)
    return {};
  std::set<size_t> shown;
  for (const ShownSurface& surface : trials.surfaces())
    if (surface.draw != nullptr) shown.insert(materialIndex(trials, *surface.draw));
  return {guessOf({.scene = [=](Scene& scene) {
    for (const size_t material : shown)
      if (concerns(scene.materials[material])) edit(scene.materials[material]);
  }})};
}

// An edit of the base colour's map also moves cut-outs and their shadows. That is dear, so it must promise
// much.
Guesses alsoRedrawn(const Trials& trials, Guesses guesses) {
  const std::vector<Material>& materials = trials.scene().materials;
  if (guesses.empty() || std::none_of(materials.begin(), materials.end(),
                                      [](const Material& m) { return m.alphaMode == AlphaMode::kMask; }))
    return guesses;
  const double explained = trials.explains(guesses[0]);
  if (explained < 0.3 || explained > 0.95) return guesses;
  Change change = guesses[0].trials[0]->change;
  change.redraw = Redraw::kEverything;
  guesses.push_back(guessOf(std::move(change)));
  return guesses;
}

bool hasAnyMap(const Material& material) {
  return std::any_of(kMaterialMaps.begin(), kMaterialMaps.end(),
                     [&](auto map) { return static_cast<bool>(material.*map); });
}
bool hasNormalMap(const Material& material) { return static_cast<bool>(material.normalMap); }

void flipV(TextureMap& map) {
  for (int column = 0; column < 3; ++column) map.uvTransform[column].y *= -1;
  map.uvTransform[2].y += 1;
}

void swapGreenAndBlue(TextureMap& map) {
  const auto swapped = std::make_shared<Texture>();
  swapped->decode = [original = map.texture](const Texture&) {
    Texels texels = original->decode(*original);
    const auto swapIn = [channels = texels.channels](auto& values) {
      for (size_t i = 0; channels >= 3 && i < values.size(); i += channels)
        std::swap(values[i + 1], values[i + 2]);
    };
    std::visit(swapIn, texels.values);
    return texels;
  };
  map.texture = swapped;
}

Guess withMaterialPixels(void (*edit)(const Material&, GBufferTile&, int)) {
  const auto editTile = [edit](const SurfaceView& view, const SampleTile& samples, GBufferTile& tile) {
    DrawCursor draws(*view.list);
    for (int i = 0; i < kTilePixels; ++i)
      if (samples.ids[i] != kNoTriangle) edit(*draws.at(samples.ids[i]).material->source, tile, i);
  };
  return guessOf({.edits = [=](const Stage&) { return Edits{.surface = editTile}; }});
}

Guess where(Guess guess, bool (*test)(const ShownSurface&)) {
  guess.choose = [=](const ShownSurface& s) { return s.draw != nullptr && test(s) ? 0 : Guess::kUnchanged; };
  return guess;
}

// The objects most of whose pixels are bad, largest first.
std::vector<size_t> mostlyBadObjects(const Trials& trials) {
  const Evidence& evidence = trials.evidence();
  std::vector<size_t> pixels(evidence.scene.objects.size()), bad(pixels.size()), objects;
  for (size_t pixel = 0; pixel < evidence.shown.size(); ++pixel) {
    if (evidence.shown[pixel] == nullptr) continue;
    const size_t object = evidence.stage.list.objectIndex(*evidence.shown[pixel]);
    ++pixels[object];
    bad[object] += std::any_of(evidence.excess.begin(), evidence.excess.end(),
                               [&](const Buffer<float>& e) { return !e.empty() && e[pixel] > 0; })
                       ? 1
                       : 0;
  }
  for (size_t object = 0; object < pixels.size(); ++object)
    if (2 * bad[object] > pixels[object]) objects.push_back(object);
  std::stable_sort(objects.begin(), objects.end(), [&](size_t a, size_t b) { return bad[a] > bad[b]; });
  return objects;
}

Guess withoutObjects(const std::vector<size_t>& objects, Redraw redraw, bool keepingShadows) {
  const auto hide = [=](DrawList& list) {
    for (Draw& draw : list.draws) {
      if (std::find(objects.begin(), objects.end(), list.objectIndex(draw)) == objects.end()) continue;
      draw.seen = false;
      draw.casts = draw.casts && keepingShadows;
    }
  };
  return {
      .trials = {trialOf({.draws = hide, .redraw = redraw})}, .object = objects.front(), .wholeImage = true};
}

}  // namespace

Guesses objectMissing(const Trials& trials) {
  constexpr size_t kMostTogether = 64;
  const std::vector<size_t> suspects = mostlyBadObjects(trials);
  if (suspects.empty()) return {};
  std::vector<std::vector<size_t>> sets{{suspects[0]}};
  if (suspects.size() > 1) sets.push_back({suspects[1]});
  if (suspects.size() > 1 && suspects.size() <= kMostTogether) sets.push_back(suspects);
  Guesses guesses;
  for (const std::vector<size_t>& objects : sets) {
    // With free shadows, only the objects' own pixels say anything.
    Guess quick = withoutObjects(objects, Redraw::kQuickly, false);
    const auto isOwn = [&](const ShownSurface& s) {
      return s.draw != nullptr &&
             std::find(objects.begin(), objects.end(), trials.evidence().stage.list.objectIndex(*s.draw)) !=
                 objects.end();
    };
    quick.choose = [&](const ShownSurface& s) { return isOwn(s) ? 0 : Guess::kUnchanged; };
    const double own = badShare(trials, isOwn);
    if (own < 0.1 || trials.explains(quick) < 0.8 * own) continue;
    guesses.push_back(withoutObjects(objects, Redraw::kEverything, own > 0.9));
    if (trials.explains(guesses.back()) > 0.95) break;
    guesses.push_back(withoutObjects(objects, Redraw::kEverything, own <= 0.9));
  }
  return guesses;
}

Guesses normalMatrix(const Trials& /*trials*/) {
  return {guessOf({.draws = [](DrawList& list) {
    for (Draw& draw : list.draws) draw.normalMatrix = glm::mat3(draw.toLocal);
  }})};
}

Guesses backfaceNormal(const Trials& /*trials*/) {
  const Guess unflipped = withMaterialPixels([](const Material&, GBufferTile& tile, int i) {
    if (glm::dot(valueAt(tile.faceNormal, i), valueAt(tile.toEye, i)) >= 0) return;
    for (Plane& plane : tile.normal) plane[i] = -plane[i];
  });
  return {where(unflipped, [](const ShownSurface& s) { return s.draw->material->source->doubleSided; })};
}

Guesses normalMapY(const Trials& trials) {
  return withMaterials(trials, hasNormalMap,
                       [](Material& material) { material.normalYDown = !material.normalYDown; });
}

// The green channel flipped, but only where the sign is negative: by the mesh, by the transform, or by both.
Guesses tangentSign(const Trials& trials) {
  const Guesses flipped = normalMapY(trials);
  if (flipped.empty()) return {};
  return {where(flipped[0], [](const ShownSurface& s) { return s.tangentSign * s.draw->handedness < 0; }),
          where(flipped[0], [](const ShownSurface& s) { return s.tangentSign < 0; }),
          where(flipped[0], [](const ShownSurface& s) { return s.draw->handedness < 0; })};
}

Guesses uvFlip(const Trials& trials) {
  Guesses guesses = alsoRedrawn(trials, withMaterials(trials, hasAnyMap, [](Material& material) {
                                  for (const auto map : kMaterialMaps) flipV(material.*map);
                                }));
  if (!guesses.empty())
    guesses.push_back(
        withMaterials(trials, hasAnyMap, [](Material& material) { flipV(material.baseColorMap); })[0]);
  return guesses;
}

Guesses baseColorNotDecoded(const Trials& trials) {
  // Decoding again is dear, and this fault can only brighten.
  if (trials.shareTooBright() < 0.5) return {};
  const auto hasSrgbMap = [](const Material& material) {
    return material.baseColorMap && material.baseColorMap.srgb;
  };
  Guesses guesses =
      withMaterials(trials, hasSrgbMap, [](Material& material) { material.baseColorMap.srgb = false; });
  // Or the texture is filtered as it should be, and encoded again on its way into the G-buffer.
  guesses.push_back(withMaterialPixels([](const Material& material, GBufferTile& tile, int i) {
    for (int c = 0; c < 3 && material.baseColorMap; ++c) {
      const auto factor = static_cast<float>(material.baseColor[c]);
      if (factor > 0) tile.baseColor[c][i] = srgbEncoded(tile.baseColor[c][i] / factor) * factor;
    }
  }));
  guesses.push_back(withMaterialPixels([](const Material&, GBufferTile& tile, int i) {
    for (Plane& plane : tile.baseColor) plane[i] = srgbEncoded(plane[i]);
  }));
  return guesses;
}

Guesses normalMapAsSrgb(const Trials& trials) {
  return withMaterials(trials, hasNormalMap, [](Material& material) { material.normalMap.srgb = true; });
}

Guesses roughnessMetallicSwapped(const Trials& trials) {
  const Guess swapped = withMaterialPixels(
      [](const Material&, GBufferTile& tile, int i) { std::swap(tile.roughness[i], tile.metallic[i]); });
  // Or the map's channels alone, under factors that stay where they are. Decoding again is dear.
  if (trials.explains(swapped) > 0.95) return {swapped};
  Guesses guesses = withMaterials(
      trials, [](const Material& material) { return static_cast<bool>(material.metallicRoughnessMap); },
      [](Material& material) { swapGreenAndBlue(material.metallicRoughnessMap); });
  guesses.insert(guesses.begin(), swapped);
  return guesses;
}

Guesses noMipmaps(const Trials& trials) {
  return alsoRedrawn(trials, withMaterials(trials, hasAnyMap, [](Material& material) {
                       for (const auto map : kMaterialMaps) (material.*map).sampler.mips = MipFilter::kNone;
                     }));
}

}  // namespace goldlight::faults
