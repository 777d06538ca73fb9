#include <fmt/core.h>
#include <malloc.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/error.h"

namespace goldlight::cli {
namespace {

ExitStatus runCommand(int argc, const char* const* argv) {
  Program program;
  addRender(program);
  addProbe(program);
  addDiff(program);
  addCheck(program);
  addApprove(program);
  addMerge(program);
  addExport(program);
  addValidate(program);
  const ExitStatus status = program.run(argc, argv);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw Error("cannot write to standard output");
  return status;
}

ExitStatus refuse(const char* message) {
  showProgress(0, 0);
  std::fprintf(stderr, "error: %s\n", message);
  return kBadInput;
}

ExitStatus runAndExplain(int argc, const char* const* argv) {
  try {
    return runCommand(argc, argv);
  } catch (const std::bad_alloc&) {
    return refuse("out of memory");
  } catch (const std::exception& error) {
    return refuse(error.what());
  }
}

// Frames and cases take and free buffers of the same sizes. Kept in the heap, their pages fault only once.
void keepFreedMemory() {
  constexpr int kLargestFromHeap = 32 << 20, kLargestIdle = 256 << 20, kThreadHeap = 64 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestFromHeap);
  mallopt(M_TRIM_THRESHOLD, kLargestIdle);
  mallopt(M_TOP_PAD, kThreadHeap);
}

}  // namespace
}  // namespace goldlight::cli

int main(int argc, char** argv) {
  // A file past `ulimit -f` is then a failed write like any other.
  std::signal(SIGXFSZ, SIG_IGN);
  goldlight::cli::keepFreedMemory();
  // Everything is written by now, and unloading libraries only takes time.
  std::_Exit(goldlight::cli::runAndExplain(argc, argv));
}
