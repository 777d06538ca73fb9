#include "core/version.h"

namespace goldlight {

std::string_view version() { return GOLDLIGHT_VERSION; }

}  // namespace goldlight
