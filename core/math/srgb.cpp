#include "core/math/srgb.h"

#include "core/math/functions-inl.h"

namespace goldlight {

double srgbEncoded(double linear) { return HWY_NAMESPACE::encodeSrgb(linear); }

double srgbDecoded(double encoded) { return HWY_NAMESPACE::decodeSrgb(encoded); }

}  // namespace goldlight
