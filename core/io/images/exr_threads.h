// OpenEXR's pool of threads, which is one for the whole process.
#pragma once

#include <ImfThreading.h>

#include <mutex>

#include "core/parallel.h"

namespace goldlight {

// Gives the pool as many threads as our loops have, and returns the count to open a file with.
inline int exrThreads() {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const int count = threadCount() == 1 ? 0 : threadCount();
  if (Imf::globalThreadCount() != count) Imf::setGlobalThreadCount(count);
  return count;
}

}  // namespace goldlight
