// Running the user's renderer. No shell takes part.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace goldlight {

// Runs words[0], found on the PATH, with no input and both outputs in `log`. Returns "" after status 0, or
// else how it ended: "exited with status 3". At the timeout, it and all that it started are killed. Throws
// Error if it can't be started.
[[nodiscard]] std::string runProcess(const std::vector<std::string>& words, const std::filesystem::path& log,
                                     double timeoutSeconds);

// The process has a group of its own, which the terminal's Ctrl-C doesn't reach. A signal handler may call
// this.
void signalRunningProcess(int signal);

}  // namespace goldlight
