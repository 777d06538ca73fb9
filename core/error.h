#pragma once

#include <stdexcept>

namespace goldlight {

// Bad input, a limit or a failed write: the user's to fix. The message names the cause and the place.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace goldlight
