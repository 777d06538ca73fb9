// Loops over all threads. An exception in a body reaches the caller.
#pragma once

#include <cstddef>
#include <functional>

namespace goldlight {

// Calls body(i) for each i below count, in any order. Each call should be worth a microsecond or more.
void parallelFor(size_t count, const std::function<void(size_t)>& body);

// Calls body(begin, end) for consecutive ranges of `step` items, which are the same for any thread count.
void parallelRanges(size_t count, size_t step, const std::function<void(size_t, size_t)>& body);

// Both run to their end, even if the other throws. The thread that takes `second` then helps with the loops
// of `first`.
void runTogether(const std::function<void()>& first, const std::function<void()>& second);

// Sets how many threads the loops use, from now on and even above the number of cores. 0 is one per core.
void setThreadCount(int threads);
[[nodiscard]] int threadCount();

}  // namespace goldlight
