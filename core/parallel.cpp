#include "core/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <exception>
#include <optional>

namespace goldlight {
namespace {

struct Workers {
  std::optional<tbb::global_control> limit;
  tbb::task_arena arena;
};

Workers& workers() {
  // Never destroyed: TBB's own shutdown may come first.
  static auto* const instance = new Workers;
  return *instance;
}

}  // namespace

void parallelFor(size_t count, const std::function<void(size_t)>& body) {
  if (count == 1) return body(0);
  // Isolated, so that a thread that waits here while it holds a lock takes up no outer task that wants the
  // lock.
  workers().arena.execute(
      [&] { tbb::this_task_arena::isolate([&] { tbb::parallel_for(size_t{0}, count, body); }); });
}

void parallelRanges(size_t count, size_t step, const std::function<void(size_t, size_t)>& body) {
  parallelFor((count + step - 1) / step, [&](size_t i) { body(i * step, std::min(count, (i + 1) * step)); });
}

void runTogether(const std::function<void()>& first, const std::function<void()>& second) {
  // TBB would cancel one job's loops for the other's exception, and they would return unfinished.
  std::array<std::exception_ptr, 2> failures;
  parallelFor(2, [&](size_t i) {
    try {
      (i == 0 ? first : second)();
    } catch (...) {
      failures[i] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures)
    if (failure) std::rethrow_exception(failure);
}

void setThreadCount(int threads) {
  const int count = threads > 0 ? threads : tbb::info::default_concurrency();
  workers().arena.terminate();
  workers().limit.emplace(tbb::global_control::max_allowed_parallelism, count);
  workers().arena.initialize(count);
}

int threadCount() { return workers().arena.max_concurrency(); }

}  // namespace goldlight
