#pragma once

#include <string_view>

namespace goldlight {

[[nodiscard]] std::string_view version();

}  // namespace goldlight
