#pragma once

#include <gtest/gtest.h>

#include "core/math/simd.h"

namespace goldlight::test {

// Runs `check` once on each target that this processor has.
template <class Check>
void onEverySimdTarget(Check check) {
  const std::string before = simdTarget();
  for (const std::string& target : simdTargets()) {
    SCOPED_TRACE(target);
    setSimdTarget(target);
    check();
  }
  setSimdTarget(before);
}

}  // namespace goldlight::test
