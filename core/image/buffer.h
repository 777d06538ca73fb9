// Storage for pixels: aligned for SIMD, not cleared, and on huge pages when large.
#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <utility>
#include <vector>

namespace goldlight {

// A vector load that starts inside a buffer may run this many bytes past its end.
inline constexpr size_t kBufferSlack = 64;

[[nodiscard]] void* allocateBuffer(size_t bytes);

template <class T>
struct BufferAllocator {
  using value_type = T;

  BufferAllocator() = default;
  template <class U>
  explicit BufferAllocator(const BufferAllocator<U>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(allocateBuffer(count * sizeof(T))); }
  void deallocate(T* memory, size_t /*count*/) { std::free(memory); }
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
  bool operator==(const BufferAllocator&) const = default;
};

// Buffer<float>(n) leaves its values undefined; Buffer<float>(n, 0) clears them.
template <class T>
using Buffer = std::vector<T, BufferAllocator<T>>;

}  // namespace goldlight
