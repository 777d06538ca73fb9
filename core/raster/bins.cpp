#include "core/raster/bins.h"

#include <algorithm>
#include <glm/matrix.hpp>
#include <numeric>

#include "core/parallel.h"

namespace goldlight {
namespace {

bool isSubject(const Draw& draw, Subject subject) {
  if (subject == Subject::kCasters) return draw.casts;
  return draw.seen &&
         (draw.material->source->alphaMode == AlphaMode::kBlend) == (subject == Subject::kBlended);
}

// The pixels and depths around all the wanted bins.
Box wantedRegion(const Bins& bins) {
  const RasterView& view = bins.view;
  if (view.binDepths.empty()) return {{0, 0, view.camera.near}, {view.size, view.camera.far}};
  Box region;
  for (size_t bin = 0; bin < view.binDepths.size(); ++bin) {
    if (!view.binDepths[bin].wanted()) continue;
    region.add(Box{{bins.corner(bin), view.camera.near},
                   {bins.corner(bin) + kBinSize, view.binDepths[bin].deepest}});
  }
  return region;
}

// The world's planes around a region of pixels and depths, facing inward.
std::vector<dvec4> frustumPlanes(const Bins& bins, const Box& region) {
  const dmat4 rows = glm::transpose(bins.worldToPixels);
  const dvec4 w = bins.view.camera.orthographic ? rows[3] : rows[2];
  std::vector<dvec4> planes{rows[0] - region.low.x * w, region.high.x * w - rows[0],
                            rows[1] - region.low.y * w, region.high.y * w - rows[1],
                            rows[2] - region.low.z * rows[3]};
  if (region.high.z < kInfinity) planes.push_back(region.high.z * rows[3] - rows[2]);
  return planes;
}

std::vector<ViewDraw> drawsInView(const DrawList& list, const Bins& bins, const Box& region) {
  const std::vector<dvec4> planes = frustumPlanes(bins, region);
  const auto touches = [&](const Box& box) {
    // Grown, so that what lies exactly on the near or far plane is left to the rasterizer.
    const dvec3 half = box.halfSize() + 1e-6 * largest(glm::abs(box.center()) + box.halfSize());
    return std::all_of(planes.begin(), planes.end(), [&](const dvec4& plane) {
      return glm::dot(plane, dvec4(box.center(), 1)) + glm::dot(glm::abs(dvec3(plane)), half) >= 0;
    });
  };
  // With y down the screen, a counter-clockwise triangle has a negative area.
  const int frontArea = glm::determinant(dmat3(bins.view.camera.view)) > 0 ? -1 : 1;
  std::vector<ViewDraw> draws;
  list.tree.query(touches, [&](uint32_t index) {
    const Draw& draw = list.draws[index];
    if (!isSubject(draw, bins.view.subject)) return;
    const bool bothFaces = bins.view.subject == Subject::kCasters || draw.material->source->doubleSided;
    draws.push_back({&draw, glm::mat4x3(bins.worldToPixels * draw.object->transform),
                     bothFaces ? 0 : frontArea * static_cast<int>(draw.handedness)});
  });
  return draws;
}

struct PlacedEntry {
  uint32_t bin;
  BinEntry entry;
};

void placePacket(const Bins& bins, uint32_t draw, const ScreenBox& box, std::vector<PlacedEntry>& placed) {
  const RasterView& view = bins.view;
  const float closeness = closenessOf(box.nearDepth, view.camera.orthographic);
  const auto block = [](int pixel, int bin) {
    return static_cast<uint8_t>(std::clamp(pixel - bin * kBinSize, 0, kBinSize - 1) / kBlockSize);
  };
  for (int y = box.top / kBinSize; y <= box.bottom / kBinSize; ++y) {
    for (int x = box.left / kBinSize; x <= box.right / kBinSize; ++x) {
      const uint32_t bin = y * bins.count.x + x;
      if (!view.binDepths.empty() && box.nearDepth > view.binDepths[bin].deepest) continue;
      // Raised past what interpolation's rounding could add.
      placed.push_back({bin,
                        {closeness + 0x1p-14F * std::abs(closeness), draw, box.index, block(box.left, x),
                         block(box.top, y), block(box.right, x), block(box.bottom, y)}});
    }
  }
}

// The entries of a range of the packets of all draws, which `firstPackets` numbers.
std::vector<PlacedEntry> placePackets(const Bins& bins, std::span<const size_t> firstPackets, size_t begin,
                                      size_t end, double far) {
  constexpr float kSnapMargin = 1.0F / 16;
  const Camera& camera = bins.view.camera;
  std::vector<PlacedEntry> placed;
  std::vector<ScreenBox> boxes;
  size_t index = std::upper_bound(firstPackets.begin(), firstPackets.end(), begin) - firstPackets.begin() - 1;
  for (; firstPackets[index] < end; ++index) {
    const ViewDraw& draw = bins.draws[index];
    const size_t first = firstPackets[index];
    boxes.clear();
    projectBoxes(draw.draw->mesh->packetBounds, std::max(begin, first) - first,
                 std::min(end, firstPackets[index + 1]) - first,
                 {draw.toPixels, camera.orthographic, static_cast<float>(camera.near),
                  static_cast<float>(far), bins.view.size, kSnapMargin},
                 boxes);
    for (const ScreenBox& box : boxes) placePacket(bins, index, box, placed);
  }
  return placed;
}

}  // namespace

Bins::Bins(const DrawList& list, const RasterView& rasterView)
    : view(rasterView),
      worldToPixels(pixelMatrix(view.camera, view.size)),
      count(binCount(view.size)),
      starts(static_cast<size_t>(count.x) * count.y + 1) {
  const Box region = wantedRegion(*this);
  if (region.empty()) return;
  draws = drawsInView(list, *this, region);

  std::vector<size_t> firstPackets{0};
  for (const ViewDraw& draw : draws)
    firstPackets.push_back(firstPackets.back() + draw.draw->mesh->packets.size());
  constexpr size_t kPacketsPerTask = 2048;
  std::vector<std::vector<PlacedEntry>> placed((firstPackets.back() + kPacketsPerTask - 1) / kPacketsPerTask);
  parallelRanges(firstPackets.back(), kPacketsPerTask, [&](size_t begin, size_t end) {
    placed[begin / kPacketsPerTask] = placePackets(*this, firstPackets, begin, end, region.high.z);
  });

  for (const auto& task : placed)
    for (const PlacedEntry& item : task) ++starts[item.bin];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), size_t{0});
  entries.resize(starts.back());
  std::vector<size_t> next = starts;
  for (const auto& task : placed)
    for (const PlacedEntry& item : task) entries[next[item.bin]++] = item.entry;
}

}  // namespace goldlight
