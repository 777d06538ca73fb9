#include "golden/suite/results/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace goldlight {
namespace {

void addComparison(const Comparison& figures, std::vector<std::string>& lines) {
  if (const auto& worst = figures.worst) {
    lines.push_back(fmt::format("worst pixel ({}, {}), channel {}: reference {}, test {}", worst->x, worst->y,
                                worst->channel, static_cast<float>(worst->reference),
                                static_cast<float>(worst->test)));
    lines.push_back(fmt::format("max error {:.6g}, mean error {:.6g}, RMSE {:.6g}, PSNR {:.2f} dB",
                                figures.maxError, figures.meanError, figures.rmse, figures.psnr));
  }
  if (const auto& flip = figures.flip)
    lines.push_back(fmt::format("FLIP mean {:.6f}, max {:.6f}, worst window {:.6f}", flip->mean, flip->max,
                                flip->window));
}

void addValidation(const Validation& validation, std::vector<std::string>& lines) {
  for (const NamedFault& fault : validation.faults)
    lines.push_back(fmt::format("{} explains {:.0f}% of the bad pixels{}{}{}", fault.id, 100 * fault.explains,
                                fault.object ? ", on " + *fault.object : "",
                                fault.light ? ", for the light " + *fault.light : "",
                                fault.hint.empty() ? "" : ": " + fault.hint));
  lines.push_back(fmt::format("stages checked: {}; {} pixels outside their bounds; constrained {:.2f}",
                              fmt::join(validation.stagesChecked, ", "), validation.pixelsOutside,
                              validation.constrained));
}

// A name must not start a line of its own in a log, or steer a terminal.
std::string printable(std::string line) {
  std::replace_if(
      line.begin(), line.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
  return line;
}

}  // namespace

const char* verdictWord(const CaseResult& result) {
  if (result.passed) return result.expectedFailure.empty() ? "ok" : "xfail";
  return result.badInput ? "ERROR" : "FAIL";
}

std::vector<std::string> findingsOf(const CaseResult& result) {
  std::vector<std::string> lines;
  if (result.comparison) addComparison(*result.comparison, lines);
  if (result.validation) addValidation(*result.validation, lines);
  lines.insert(lines.end(), result.details.begin(), result.details.end());
  return lines;
}

std::vector<std::string> commandsOf(const CaseResult& result) {
  std::vector<std::string> commands = result.commands;
  if (const auto worst = result.worstPixel(); worst && !result.passed && !result.probeCommand.empty())
    commands.insert(commands.begin(), fmt::format("{} {} {}", result.probeCommand, worst->x, worst->y));
  return commands;
}

std::string describeCase(const CaseResult& result) {
  const std::string& why = result.passed ? result.expectedFailure : result.reason;
  std::string text =
      printable(fmt::format("{:<5} {}{}{}", verdictWord(result), result.name, why.empty() ? "" : ": ", why));
  const auto add = [&](const std::string& line) { text += "\n      " + printable(line); };
  for (const std::string& line : findingsOf(result)) add(line);
  if (!result.hint.empty()) add("hint: " + result.hint);
  for (const std::string& command : commandsOf(result)) add("  " + command);
  return text;
}

std::string describeRun(const RunResult& run) {
  if (!run.reason.empty()) return "failed: " + printable(run.reason);
  const char* cases = run.cases.size() == 1 ? "case" : "cases";
  if (run.failures() == 0) return fmt::format("{} {} passed", run.cases.size(), cases);
  return fmt::format("{} of {} {} failed", run.failures(), run.cases.size(), cases);
}

}  // namespace goldlight
