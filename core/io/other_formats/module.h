// Every format but PNG, JPEG and EXR, through OpenImageIO. This is a module that is loaded at its first use,
// since Debian's OpenImageIO brings 259 shared libraries, which take longer to load than a frame to render.
#pragma once

#include "core/io/images/decoder.h"

namespace goldlight {

// `likelyFormat` is an extension without its dot, or empty. The caller owns the result.
extern "C" __attribute__((visibility("default"))) ImageDecoder* openOtherFormat(
    const ImageSource& source, const std::string& likelyFormat);

}  // namespace goldlight
