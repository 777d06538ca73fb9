#pragma once

#include <string>

#include "core/error.h"

namespace goldlight::test {

// The message of the Error that `action` throws, or "" if it throws none.
template <class Action>
[[nodiscard]] std::string errorOf(Action action) {
  try {
    (void)action();
  } catch (const Error& failure) {
    return failure.what();
  }
  return "";
}

}  // namespace goldlight::test
