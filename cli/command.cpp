#include "cli/command.h"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "core/error.h"
#include "core/version.h"

namespace goldlight::cli {
namespace {

constexpr const char* kSummary = "A CPU reference renderer for deferred lighting";
constexpr const char* kExitStatuses =
    "0 passed or done; 1 a comparison failed; 2 wrong usage, bad input or a failed write.";
constexpr std::string_view kExamplesTitle = "Examples:\n  ";

CLI::Option* addWords(CLI::App& app, const std::string& names, const std::string& help, TakeWord take,
                      Occurs occurs) {
  const std::string shown = names.substr(names.rfind(',') + 1);
  const auto takeAll = [shown, take = std::move(take)](const CLI::results_t& words) {
    try {
      for (const std::string& word : words) {
        if (word.empty()) throw Error("the value is empty");
        take(word);
      }
    } catch (const Error& error) {
      const std::string message = error.what();
      throw Error(message.starts_with(shown) ? message : fmt::format("{}: {}", shown, message));
    }
    return true;
  };
  CLI::Option* option = app.add_option(names, takeAll, help);
  if (occurs == Occurs::kAtLeastOnce || occurs == Occurs::kAnyNumber) option->take_all();
  return option->required(occurs == Occurs::kOnce || occurs == Occurs::kAtLeastOnce);
}

std::string roff(const std::string& text) {
  return "\\&" + CLI::detail::find_and_replace(CLI::detail::find_and_replace(text, "\\", "\\e"), "-", "\\-");
}

// The manual page says what --help says.
void printManualPage(const CLI::App& app) {
  fmt::print(".TH GOLDLIGHT 1 \"\" \"goldlight {}\"\n.SH NAME\ngoldlight \\- {}\n", version(), kSummary);
  fmt::print(".SH SYNOPSIS\n.B goldlight\n.I COMMAND\n[options]\n.SH COMMANDS\n");
  for (const CLI::App* command : app.get_subcommands({})) {
    fmt::print(".SS goldlight {}\n{}\n", command->get_name(), roff(command->get_description()));
    for (const CLI::Option* option : command->get_options())
      if (option != command->get_help_ptr())
        fmt::print(".TP\n\\fB{}\\fR {}\n{}\n", roff(option->get_name(false, true)), option->get_type_name(),
                   roff(option->get_description()));
    fmt::print(".PP\n.nf\n{}\n.fi\n", roff(command->get_footer()));
  }
  fmt::print(".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe manual, in share/doc/goldlight.\n", kExitStatuses);
}

}  // namespace

void Command::argument(const std::string& name, const std::string& help, TakeWord take, Occurs occurs) {
  CLI::Option* option = addWords(*app_, name, help, std::move(take), occurs);
  if (occurs == Occurs::kAtLeastOnce || occurs == Occurs::kAnyNumber)
    option->expected(1, -1)->allow_extra_args();
}

void Command::option(const std::string& names, const std::string& value, const std::string& help,
                     TakeWord take, Occurs occurs) {
  addWords(*app_, names, help, std::move(take), occurs)->type_name(value);
}

void Command::flag(const std::string& names, const std::string& help, bool& given) {
  app_->add_flag(names, given, help);
}

Program::Program() : app_(std::make_unique<CLI::App>(kSummary, "goldlight")) {
  app_->set_version_flag("--version", fmt::format("goldlight {}", version()));
  app_->add_flag("--manual-page")->group("");
  app_->require_subcommand(0, 1);
  app_->get_formatter()->column_width(28);
  app_->footer(
      fmt::format("`goldlight COMMAND --help` has options and examples.\nExit status: {}", kExitStatuses));
}

Program::~Program() = default;

Command Program::addCommand(const CommandHelp& help, std::function<ExitStatus()> job) {
  CLI::App* command = app_->add_subcommand(help.name, help.summary)->group("Commands");
  command->footer(std::string(kExamplesTitle) + CLI::detail::fix_newlines("  ", help.examples));
  command->callback([this, job = std::move(job)] { chosen_ = job; });
  return Command(*command);
}

ExitStatus Program::run(int argc, const char* const* argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::Success& request) {
    app_->exit(request);
    return kSuccess;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> given = app_->get_subcommands();
    throw Error(fmt::format("{}\n  hint: see `goldlight {}--help`", error.what(),
                            given.empty() ? "" : given.front()->get_name() + " "));
  }
  if (chosen_) return chosen_();
  if (app_->count("--manual-page") > 0) {
    printManualPage(*app_);
    return kSuccess;
  }
  fmt::print(stderr, "{}", app_->help());
  return kBadInput;
}

}  // namespace goldlight::cli
