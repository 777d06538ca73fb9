// What every run of cases shares: threads, memory, a case's bad input, and results in order.
#pragma once

#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>

#include "golden/compare/compare.h"
#include "golden/compare/result.h"
#include "golden/suite/selection.h"

namespace goldlight {

struct RunSettings {
  Selection selection;
  ViewsWanted packViews = ViewsWanted::kNever;
  std::filesystem::path viewFolder;
  // Gets each result in order, one at a time, with how many are done and how many there will be.
  std::function<void(const CaseResult&, size_t done, size_t total)> onResult;
};

class CaseRun {
 public:
  CaseRun(const RunSettings& settings, size_t cases);

  // Thread-safe. An exception from `judge` becomes a result of bad input.
  void run(size_t index, const std::string& name, const std::function<CaseResult()>& judge);

  // Holds part of the run's memory, waiting until other cases leave enough. Throws Error for more than all of
  // it.
  class Memory {
   public:
    Memory(CaseRun& run, std::string_view job, size_t bytes);
    ~Memory();
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

   private:
    CaseRun& run_;
    size_t bytes_;
  };

  // Once every case has run.
  [[nodiscard]] std::vector<CaseResult> takeResults() { return std::move(results_); }

 private:
  const RunSettings& settings_;
  std::mutex mutex_;
  std::condition_variable memoryFreed_;
  size_t memoryHeld_ = 0;
  std::vector<CaseResult> results_;
  std::vector<bool> finished_;
  size_t announced_ = 0;
};

// Like parallelFor, but the jobs start in order, so that their results come out as they end.
void forEachInTurn(size_t count, const std::function<void(size_t)>& job);

// The images below a folder, relative to it and sorted. Hidden files and folders are passed over.
[[nodiscard]] std::vector<std::string> imagesBelow(const std::filesystem::path& folder);

}  // namespace goldlight
