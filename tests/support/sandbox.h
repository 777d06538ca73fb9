// Files and programs for tests.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace goldlight::test {

[[nodiscard]] std::filesystem::path sourceDir();
[[nodiscard]] std::filesystem::path binaryDir();
// The public test data beside the checkout. Only tests under tests/shared/ may read it.
[[nodiscard]] std::filesystem::path sharedData();

[[nodiscard]] std::string contentsOf(const std::filesystem::path& file);

struct Outcome {
  int status = 0;  // 128 + N after signal N
  std::string out;
  std::string err;
};

// An empty folder that is removed with this object.
class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::filesystem::path operator/(const std::filesystem::path& name) const {
    return path_ / name;
  }

  // Makes the file's folders too.
  std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;
  // Runs a program with this folder as the current one.
  Outcome run(const std::vector<std::string>& command) const;
  Outcome goldlight(std::vector<std::string> arguments) const;

 private:
  std::filesystem::path path_;
};

}  // namespace goldlight::test
