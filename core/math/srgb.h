// The sRGB curve for one value, where code has no use for lanes.
#pragma once

namespace goldlight {

[[nodiscard]] double srgbEncoded(double linear);
[[nodiscard]] double srgbDecoded(double encoded);

}  // namespace goldlight
