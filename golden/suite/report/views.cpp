#include "golden/suite/report/views.h"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "core/parallel.h"
#include "golden/compare/error_image.h"
#include "golden/suite/report/planes.h"

namespace goldlight {
namespace {

constexpr std::array kViewImages{std::pair{"reference", &View::reference},
                                 std::pair{"test", &View::test},
                                 std::pair{"low", &View::low},
                                 std::pair{"high", &View::high},
                                 std::pair{"prediction", &View::prediction},
                                 std::pair{"error", &View::error}};
constexpr std::array kDisplayNames{"linear", "encoded", "signed", "ranged"};

const Image& sizeOf(const View& view) { return view.test.channels.empty() ? view.reference : view.test; }

Image everyNthPixel(const Image& image, int step) {
  Image small{(image.width + step - 1) / step, (image.height + step - 1) / step};
  for (const Channel& channel : image.channels) {
    float* to = small.add(channel.name, channel.type);
    for (int y = 0; y < image.height; y += step)
      for (int x = 0; x < image.width; x += step)
        *to++ = channel.values[static_cast<size_t>(y) * image.width + x];
  }
  return small;
}

PackedView packView(View& view, const std::filesystem::path& folder, Detail detail) {
  constexpr double kPreviewPixels = 480 * 270;
  const int step = detail == Detail::kFull
                       ? 1
                       : static_cast<int>(std::ceil(
                             std::sqrt(static_cast<double>(sizeOf(view).pixelCount()) / kPreviewPixels)));
  if (step > 1)
    for (const auto& [role, image] : kViewImages) view.*image = everyNthPixel(view.*image, step);

  std::vector<std::pair<const char*, const Channel*>> planes;
  for (const auto& [role, image] : kViewImages)
    for (const Channel& channel : (view.*image).channels) planes.emplace_back(role, &channel);
  const bool hasHeat = !view.error.channels.empty();
  std::vector<std::string> files(planes.size() + (hasHeat ? 1 : 0));
  parallelFor(files.size(), [&](size_t i) {
    files[i] =
        i < planes.size() ? writePlane(*planes[i].second, folder) : writeReportPicture(heatMap(view), folder);
  });

  nlohmann::json json{{"name", view.name},
                      {"passed", view.passed},
                      {"display", kDisplayNames.at(static_cast<size_t>(view.display))},
                      {"exposure", view.exposure},
                      {"width", sizeOf(view).width},
                      {"height", sizeOf(view).height},
                      {"step", step},
                      {"errorIsFlip", view.errorIsFlip}};
  for (size_t i = 0; i < planes.size(); ++i)
    json["images"][planes[i].first].push_back({{"name", planes[i].second->name}, {"file", i}});
  if (hasHeat) json["heat"] = planes.size();
  return {json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace), files};
}

}  // namespace

void packViews(CaseResult& result, const std::filesystem::path& folder, Detail detail) {
  if (detail == Detail::kPreview && result.views.size() > 1) result.views.resize(1);
  result.viewFolder = folder;
  for (View& view : result.views) result.packedViews.push_back(packView(view, folder, detail));
  result.views.clear();
}

}  // namespace goldlight
