#include "golden/suite/case_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "core/error.h"
#include "core/memory.h"
#include "core/parallel.h"
#include "core/stopwatch.h"
#include "golden/suite/report/views.h"

namespace goldlight {
namespace {

// An Error's first line is the reason, and the rest are details or its hint.
CaseResult badInputResult(std::string_view message) {
  CaseResult result{.badInput = true};
  while (!message.empty()) {
    constexpr std::string_view kHint = "  hint: ";
    const std::string_view line = message.substr(0, message.find('\n'));
    message.remove_prefix(std::min(line.size() + 1, message.size()));
    if (line.starts_with(kHint)) {
      result.hint = line.substr(kHint.size());
    } else {
      result.fail(std::string(line));
    }
  }
  result.passed = false;
  return result;
}

}  // namespace

CaseRun::CaseRun(const RunSettings& settings, size_t cases)
    : settings_(settings), results_(cases), finished_(cases) {}

void CaseRun::run(size_t index, const std::string& name, const std::function<CaseResult()>& judge) {
  const Stopwatch stopwatch;
  CaseResult result;
  try {
    result = judge();
  } catch (const std::bad_alloc&) {
    result = badInputResult("out of memory");
  } catch (const std::exception& error) {
    result = badInputResult(error.what());
  }
  result.name = name;
  if (settings_.packViews == ViewsWanted::kAlways ||
      (settings_.packViews == ViewsWanted::kOnFailure && !result.passed))
    packViews(result, settings_.viewFolder,
              result.passed && results_.size() > 1 ? Detail::kPreview : Detail::kFull);
  result.views.clear();
  result.seconds = stopwatch.seconds();

  const std::lock_guard lock(mutex_);
  results_[index] = std::move(result);
  finished_[index] = true;
  for (; announced_ < results_.size() && finished_[announced_]; ++announced_)
    if (settings_.onResult) settings_.onResult(results_[announced_], announced_ + 1, results_.size());
}

CaseRun::Memory::Memory(CaseRun& run, std::string_view job, size_t bytes) : run_(run), bytes_(bytes) {
  requireMemory(job, bytes);
  std::unique_lock lock(run.mutex_);
  run.memoryFreed_.wait(lock, [&] { return run.memoryHeld_ + bytes <= memoryLimit(); });
  run.memoryHeld_ += bytes;
}

CaseRun::Memory::~Memory() {
  const std::lock_guard lock(run_.mutex_);
  run_.memoryHeld_ -= bytes_;
  run_.memoryFreed_.notify_all();
}

void forEachInTurn(size_t count, const std::function<void(size_t)>& job) {
  std::atomic<size_t> next = 0;
  parallelFor(count, [&](size_t /*any*/) { job(next++); });
}

std::vector<std::string> imagesBelow(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::vector<std::string> names;
  try {
    fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
    for (; entry != fs::end(entry); ++entry) {
      if (entry->path().filename().native().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (isImageName(entry->path()) && !entry->is_directory()) {
        names.push_back(entry->path().lexically_relative(folder));
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw Error(fmt::format("{}: cannot list the folder: {}", folder.string(), error.code().message()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

}  // namespace goldlight
