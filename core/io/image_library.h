// OpenImageIO's settings for the whole process.
#pragma once

#include <OpenImageIO/imageio.h>

#include <mutex>

#include "core/parallel.h"

namespace goldlight {

// Call before opening a file. OpenImageIO then starts no threads, and OpenEXR as many as our loops have.
inline void configureImageLibrary() {
  static std::mutex mutex;
  static int configuredThreads = 0;
  const std::lock_guard lock(mutex);
  if (configuredThreads == threadCount()) return;
  configuredThreads = threadCount();
  constexpr int kNoPool = -1;
  OIIO::attribute("threads", 1);
  OIIO::attribute("exr_threads", configuredThreads == 1 ? kNoPool : configuredThreads);
}

}  // namespace goldlight
