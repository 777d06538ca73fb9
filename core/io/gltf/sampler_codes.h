// glTF's numbers for samplers, which are OpenGL's. The first of each list is the default.
#pragma once

#include <array>
#include <utility>

#include "core/scene/material.h"

namespace goldlight {

template <class Meaning>
struct SamplerCode {
  int code;
  Meaning meaning;
};

inline constexpr std::array<SamplerCode<Wrap>, 3> kWrapCodes{
    {{10497, Wrap::kRepeat}, {33071, Wrap::kClamp}, {33648, Wrap::kMirror}}};
inline constexpr std::array<SamplerCode<Filter>, 2> kMagnifyCodes{
    {{9729, Filter::kLinear}, {9728, Filter::kNearest}}};
inline constexpr std::array<SamplerCode<std::pair<Filter, MipFilter>>, 6> kMinifyCodes{
    {{9987, {Filter::kLinear, MipFilter::kLinear}},
     {9986, {Filter::kNearest, MipFilter::kLinear}},
     {9985, {Filter::kLinear, MipFilter::kNearest}},
     {9984, {Filter::kNearest, MipFilter::kNearest}},
     {9729, {Filter::kLinear, MipFilter::kNone}},
     {9728, {Filter::kNearest, MipFilter::kNone}}}};

}  // namespace goldlight
