#include "golden/validate/views.h"

#include <algorithm>

#include "golden/validate/verdict.h"

namespace goldlight {
namespace {

Display displayOf(Quantity quantity) {
  if (quantity == Quantity::kDepth) return Display::kRanged;
  if (quantity == Quantity::kNormal) return Display::kSigned;
  return quantity == Quantity::kBaseColor || quantity == Quantity::kRadiance ? Display::kLinear
                                                                             : Display::kEncoded;
}

}  // namespace

Image imageOf(const Evidence& evidence, size_t observed, std::vector<Buffer<float>> planes) {
  Image image{evidence.size().x, evidence.size().y};
  const std::vector<std::string> names = evidence.observed[observed].channels();
  for (size_t c = 0; c < planes.size(); ++c)
    image.channels.push_back({names[c], std::move(planes[c]), ChannelType::kFullFloat});
  return image;
}

View takeView(Evidence& evidence, size_t observed, bool passed) {
  const Observed& what = evidence.observed[observed];
  ImageRange range = std::move(evidence.ranges[observed]);
  View view{.name = what.name,
            .passed = passed,
            .display = displayOf(what.quantity),
            .exposure = what.quantity == Quantity::kRadiance ? evidence.scene.resolve.exposure : 1,
            .reference = imageOf(evidence, observed, std::move(range.center)),
            .test = imageOf(evidence, observed, what.image->planes),
            .low = imageOf(evidence, observed, std::move(range.low)),
            .high = imageOf(evidence, observed, std::move(range.high)),
            .error = {evidence.size().x, evidence.size().y}};
  const Buffer<float>& excess = evidence.excess[observed];
  std::transform(excess.begin(), excess.end(), view.error.add("Y"),
                 [](float value) { return value > kLeastExcess ? std::min(value, 1.0F) : 0; });
  return view;
}

Image boundsImage(const Evidence& evidence) {
  Image bounds{evidence.size().x, evidence.size().y};
  for (size_t k = 0; k < evidence.observed.size(); ++k) {
    for (const auto& [end, planes] :
         {std::pair("low", &evidence.ranges[k].low), std::pair("high", &evidence.ranges[k].high)}) {
      for (Channel& channel : imageOf(evidence, k, *planes).channels) {
        channel.name = evidence.observed[k].name + "." + end + "." + channel.name;
        bounds.channels.push_back(std::move(channel));
      }
    }
  }
  return bounds;
}

}  // namespace goldlight
