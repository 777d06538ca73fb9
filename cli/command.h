// A command's words and options. Only command.cpp sees CLI11, which is slow to compile.
#pragma once

#include <functional>
#include <memory>
#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace goldlight::cli {

enum ExitStatus { kSuccess = 0, kComparisonFailed = 1, kBadInput = 2 };

// Takes one word of the command line. An Error that it throws gets the option's name in front.
using TakeWord = std::function<void(const std::string&)>;

// Takes the word as it is, into a string or a path.
template <class Text>
TakeWord into(Text& text) {
  return [&text](const std::string& word) { text = word; };
}

template <class List>
TakeWord appendTo(List& list) {
  return [&list](const std::string& word) { list.emplace_back(word); };
}

enum class Occurs { kOnce, kAtMostOnce, kAtLeastOnce, kAnyNumber };

class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  void argument(const std::string& name, const std::string& help, TakeWord take,
                Occurs occurs = Occurs::kOnce);
  // `names` is like "-o,--output", and `value` like "FILE".
  void option(const std::string& names, const std::string& value, const std::string& help, TakeWord take,
              Occurs occurs = Occurs::kAtMostOnce);
  void flag(const std::string& names, const std::string& help, bool& given);

 private:
  CLI::App* app_;
};

struct CommandHelp {
  std::string name;
  std::string summary;
  std::string examples;  // one command a line
};

class Program {
 public:
  Program();
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // `declare` ties the command's options to the fields of an Options, which `job` then gets.
  template <class Options>
  void add(const CommandHelp& help, void (*declare)(Command&, Options&), ExitStatus (*job)(const Options&)) {
    const auto options = std::make_shared<Options>();
    Command command = addCommand(help, [options, job] { return job(*options); });
    declare(command, *options);
  }

  // Prints help and usage errors. Anything else is thrown.
  [[nodiscard]] ExitStatus run(int argc, const char* const* argv);

 private:
  Command addCommand(const CommandHelp& help, std::function<ExitStatus()> job);

  std::unique_ptr<CLI::App> app_;
  std::function<ExitStatus()> chosen_;
};

}  // namespace goldlight::cli
