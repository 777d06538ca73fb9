// Zipped scanlines, the commonest kind of EXR, through OpenEXR's C interface. It copies whole rows where the
// C++ one of 3.1 copies single bytes, but that release of it does not read every other kind.
#pragma once

#include <ImfFrameBuffer.h>

#include <string>

namespace goldlight {

// `planes` has a slice of floats or ids for each channel of the part. Throws Error with a reason.
void readZippedScanlines(const std::string& file, int part, const Imf::FrameBuffer& planes);

}  // namespace goldlight
