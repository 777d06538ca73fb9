#include "core/image/buffer.h"

#include <sys/mman.h>

#include <new>

namespace goldlight {

void* allocateBuffer(size_t bytes) {
  constexpr size_t kHugePage = size_t{2} << 20;
  const bool huge = bytes >= kHugePage;
  void* memory = nullptr;
  if (posix_memalign(&memory, huge ? kHugePage : kBufferSlack, bytes + kBufferSlack) != 0)
    throw std::bad_alloc();
  // One page fault in place of 512. Only advice: the buffer works without it.
  if (huge) madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

}  // namespace goldlight
