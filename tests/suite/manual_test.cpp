// The manual stays true: its commands run, its scenes render and its links lead somewhere.
#include <gtest/gtest.h>

#include <sstream>

#include "core/io/scene_file.h"
#include "lighting/frame.h"
#include "tests/support/sandbox.h"

namespace goldlight::test {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> manualPages() {
  std::vector<std::string> pages{"README.md", "CHANGELOG.md"};
  for (const fs::path& file : fs::directory_iterator(sourceDir() / "docs"))
    if (file.extension() == ".md") pages.push_back(file.lexically_relative(sourceDir()));
  std::sort(pages.begin(), pages.end());
  return pages;
}

struct CodeBlock {
  std::string language;
  std::string text;
};

std::vector<CodeBlock> codeBlocksOf(const std::string& page) {
  std::vector<CodeBlock> blocks;
  std::istringstream lines(page);
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = !inside;
      if (inside) blocks.push_back({line.substr(3)});
    } else if (inside) {
      blocks.back().text += line + "\n";
    }
  }
  return blocks;
}

// Each page starts in a folder that looks like a built checkout.
class ManualPage : public testing::TestWithParam<std::string> {
 protected:
  ManualPage() {
    for (const char* folder : {"scenes", "examples", "golden", "node_modules"})
      fs::create_directory_symlink(sourceDir() / folder, box_ / folder);
    fs::create_directory_symlink(binaryDir(), box_ / "build");
  }

  void runCommands(const std::string& script) const {
    constexpr std::string_view kStatusMark = "# status ";
    std::istringstream lines(script);
    for (std::string command; std::getline(lines, command);) {
      for (std::string more; command.ends_with('\\') && std::getline(lines, more);)
        command.append("\n").append(more);
      if (command.find("goldlight-opengl") != std::string::npos &&
          !fs::exists(binaryDir() / "goldlight-opengl"))
        GTEST_SKIP() << "the OpenGL example is not built";
      const size_t mark = command.rfind(kStatusMark);
      const Outcome outcome = box_.run({"bash", "-c", "PATH=$0:$PATH; " + command, binaryDir()});
      EXPECT_EQ(outcome.status,
                mark == std::string::npos ? 0 : std::stoi(command.substr(mark + kStatusMark.size())))
          << command << "\n"
          << outcome.out << outcome.err;
    }
  }

  void takeYaml(const std::string& text) const {
    const std::string first = text.substr(0, text.find('\n'));
    const bool named = first.starts_with("# ") && first.ends_with(".yaml");
    const fs::path file = box_.write(named ? fs::path(first.substr(2)).filename() : "example.yaml", text);
    if (("\n" + text).find("\ncamera:") == std::string::npos) return;
    const Scene scene = readScene(file, {.size = ivec2(64, 36)});
    EXPECT_EQ(Renderer(scene).render().picture.width, 64);
  }

 private:
  Sandbox box_;
};

TEST_P(ManualPage, ItsExamplesWork) {
  for (const CodeBlock& block : codeBlocksOf(contentsOf(sourceDir() / GetParam()))) {
    if (block.language == "yaml") takeYaml(block.text);
    if (block.language == "sh") runCommands(block.text);
    if (IsSkipped()) return;
  }
}

TEST_P(ManualPage, ItsLinksLeadToFiles) {
  const fs::path file = sourceDir() / GetParam();
  const std::string page = contentsOf(file);
  for (size_t at = page.find("]("); at != std::string::npos; at = page.find("](", at + 1)) {
    const std::string target = page.substr(at + 2, page.find_first_of("#)", at) - at - 2);
    EXPECT_TRUE(target.starts_with("https:") || fs::exists(file.parent_path() / target)) << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Manual, ManualPage, testing::ValuesIn(manualPages()), [](const auto& page) {
  std::string name = fs::path(page.param).stem();
  std::replace(name.begin(), name.end(), '-', '_');
  return name;
});

}  // namespace
}  // namespace goldlight::test
