#include "golden/suite/results/junit.h"

#include <fmt/chrono.h>

#include <ctime>

#include "golden/suite/results/json.h"
#include "golden/suite/results/text.h"

namespace goldlight {
namespace {

std::string escapedForXml(const std::string& text) {
  const std::string valid = validUtf8(text);
  std::string escaped;
  for (std::string_view rest = valid; !rest.empty(); rest.remove_prefix(1)) {
    const char c = rest.front();
    // XML can't hold most control characters, U+FFFE or U+FFFF, even as numbers.
    const bool nonCharacter = rest.starts_with("\xEF\xBF\xBE") || rest.starts_with("\xEF\xBF\xBF");
    if (nonCharacter) rest.remove_prefix(2);
    if (std::string_view("<>&\"\t\n\r").find(c) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      escaped += nonCharacter || static_cast<unsigned char>(c) < ' ' ? '?' : c;
    }
  }
  return escaped;
}

std::string testCaseXml(const CaseResult& result) {
  const std::string start = fmt::format(R"(    <testcase name="{}" classname="goldlight" time="{:.3f}")",
                                        escapedForXml(result.name), result.seconds);
  if (!result.expectedFailure.empty())
    return fmt::format("{}>\n      <skipped message=\"expected to fail: {}\"/>\n    </testcase>\n", start,
                       escapedForXml(result.expectedFailure));
  if (result.passed) return start + "/>\n";
  return fmt::format("{0}>\n      <{1} type=\"{1}\" message=\"{2}\">{3}</{1}>\n    </testcase>\n", start,
                     result.badInput ? "error" : "failure", escapedForXml(result.reason),
                     escapedForXml(describeCase(result)));
}

}  // namespace

std::string resultJunit(const RunResult& run) {
  std::string cases;
  size_t tests = 0, failures = 0, errors = 0, skipped = 0;
  double seconds = 0;
  const auto add = [&](const CaseResult& result) {
    cases += testCaseXml(result);
    ++tests;
    if (!result.passed) ++(result.badInput ? errors : failures);
    if (!result.expectedFailure.empty()) ++skipped;
    seconds += result.seconds;
  };
  for (const CaseResult& result : run.cases) add(result);
  // A reader that only counts failures must not pass a run without cases.
  if (!run.reason.empty()) add({.name = "(the run)", .passed = false, .reason = run.reason});
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="goldlight" package="goldlight" id="0" hostname="localhost" timestamp="{:%Y-%m-%dT%H:%M:%S}"
             tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}">
    <properties/>
{}    <system-out/>
    <system-err/>
  </testsuite>
</testsuites>
)",
                     fmt::gmtime(std::time(nullptr)), tests, failures, errors, skipped, seconds, cases);
}

}  // namespace goldlight
