#include "golden/suite/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <thread>

#include "core/error.h"
#include "core/stopwatch.h"

namespace goldlight {
namespace {

std::atomic<pid_t> runningGroup = 0;

pid_t spawnInOwnGroup(std::vector<std::string> words, const std::filesystem::path& log) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0666);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0)
    throw Error(fmt::format("cannot start {}: {}", words[0], std::generic_category().message(failure)));
  return child;
}

}  // namespace

std::string runProcess(const std::vector<std::string>& words, const std::filesystem::path& log,
                       double timeoutSeconds) {
  const pid_t child = runningGroup = spawnInOwnGroup(words, log);
  const Stopwatch stopwatch;
  int status = 0;
  bool timedOut = false;
  while (!timedOut && waitpid(child, &status, WNOHANG) == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    timedOut = stopwatch.seconds() > timeoutSeconds;
  }
  if (timedOut) {
    kill(-child, SIGKILL);
    waitpid(child, &status, 0);
  }
  runningGroup = 0;
  if (timedOut) return fmt::format("timed out after {:g} s (--timeout)", timeoutSeconds);
  if (WIFSIGNALED(status))
    return fmt::format("crashed with signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  return WEXITSTATUS(status) == 0 ? "" : fmt::format("exited with status {}", WEXITSTATUS(status));
}

void signalRunningProcess(int signal) {
  if (const pid_t group = runningGroup; group > 0) kill(-group, signal);
}

}  // namespace goldlight
