#include "tests/support/sandbox.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>
#include <sstream>
#include <system_error>

namespace goldlight::test {

namespace fs = std::filesystem;

fs::path sourceDir() { return GOLDLIGHT_SOURCE_DIR; }
fs::path binaryDir() { return GOLDLIGHT_BINARY_DIR; }
fs::path sharedData() { return sourceDir().parent_path() / "shared" / "data"; }

std::string contentsOf(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::system_error(errno, std::generic_category(), file.string());
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

Sandbox::Sandbox() {
  std::string pattern = fs::temp_directory_path() / "goldlight-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
  path_ = pattern;
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path Sandbox::write(const fs::path& name, std::string_view contents) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << contents;
  return file;
}

Outcome Sandbox::run(const std::vector<std::string>& command) const {
  const Sandbox streams;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addchdir_np(&actions, path_.c_str());

  std::vector<std::string> words = command;
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();
  pid_t child = 0;
  const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), command[0]);

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), contentsOf(streams / "out"),
          contentsOf(streams / "err")};
}

Outcome Sandbox::goldlight(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), binaryDir() / "goldlight");
  return run(arguments);
}

}  // namespace goldlight::test
