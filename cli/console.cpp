#include "cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <set>
#include <string>

#include "core/io/files.h"

namespace goldlight::cli {
namespace {

struct Console {
  std::FILE* messages = stdout;
  bool barShown = false;
  std::set<std::string> warnings;
};

Console& console() {
  static Console instance;
  return instance;
}

// main() finds a failed write in the stream's error flag.
void put(std::FILE* stream, std::string_view text) {
  if (console().barShown) std::fputs("\r\033[K", stderr);
  console().barShown = false;
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

void reserveOutputIfDash(const std::filesystem::path& file) {
  if (file == "-") console().messages = stderr;
}

void writeFileOrOutput(const std::filesystem::path& file, std::string_view bytes) {
  if (file == "-") return put(stdout, bytes);
  writeFile(file, bytes);
}

void say(std::string_view line) { put(console().messages, fmt::format("{}\n", line)); }

void complain(std::string_view line) { put(stderr, fmt::format("{}\n", line)); }

void warn(std::string_view warning) {
  if (console().warnings.emplace(warning).second) put(stderr, fmt::format("warning: {}\n", warning));
}

void showProgress(size_t done, size_t total) {
  constexpr size_t kWidth = 30;
  if (isatty(STDERR_FILENO) == 0) return;
  if (done >= total) return put(stderr, "");
  put(stderr, fmt::format("[{:<{}}] {}/{}", std::string(kWidth * done / total, '#'), kWidth, done, total));
  console().barShown = true;
}

}  // namespace goldlight::cli
