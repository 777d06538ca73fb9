#include "golden/suite/results/json.h"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>
#include <limits>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "core/version.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;
using ResultJson = nlohmann::ordered_json;
// The ordered kind copies values as it grows, which takes a stack frame for each level that they nest.
using ReadJson = nlohmann::json;

constexpr int kResultVersion = 1;

std::string dumped(const ResultJson& json, int indent) {
  return json.dump(indent, ' ', false, ResultJson::error_handler_t::replace);
}

ResultJson textOrNull(const std::optional<std::string>& text) {
  return text ? ResultJson(*text) : ResultJson();
}
std::optional<std::string> optionalText(const ReadJson& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<std::string>());
}

// JSON has no numbers for NaN and infinity.
ResultJson pixelValueJson(double value) {
  return std::isfinite(value) ? ResultJson(value) : ResultJson(fmt::format("{}", value));
}
double pixelValueOf(const ReadJson& json) {
  return json.is_string() ? std::strtod(json.get<std::string>().c_str(), nullptr) : json.get<double>();
}
double figureOf(const ReadJson& json) {
  return json.is_null() ? std::numeric_limits<double>::infinity() : json.get<double>();
}

ResultJson worstJson(const std::optional<WorstPixel>& worst) {
  if (!worst) return nullptr;
  return {{"x", worst->x},
          {"y", worst->y},
          {"channel", worst->channel},
          {"reference", pixelValueJson(worst->reference)},
          {"test", pixelValueJson(worst->test)}};
}

std::optional<WorstPixel> worstOf(const ReadJson& result) {
  const ReadJson& worst = result.at("worst");
  if (worst.is_null()) return std::nullopt;
  return WorstPixel{worst.at("x"), worst.at("y"), worst.at("channel"), pixelValueOf(worst.at("reference")),
                    pixelValueOf(worst.at("test"))};
}

void putComparison(const Comparison& figures, ResultJson& json) {
  json.update({{"max_error", figures.maxError},
               {"mean_error", figures.meanError},
               {"rmse", figures.rmse},
               {"psnr", figures.psnr},
               {"pixels", figures.pixels},
               {"pixels_over", figures.pixelsOver},
               {"pixels_masked", figures.pixelsMasked},
               {"non_finite", figures.nonFinite},
               {"worst", worstJson(figures.worst)}});
  if (const auto& flip = figures.flip)
    json.update({{"flip_mean", flip->mean}, {"flip_max", flip->max}, {"flip_window", flip->window}});
}

Comparison comparisonOf(const ReadJson& json) {
  Comparison figures{figureOf(json.at("max_error")),
                     figureOf(json.at("mean_error")),
                     figureOf(json.at("rmse")),
                     figureOf(json.at("psnr")),
                     json.value("pixels", size_t{0}),
                     json.at("pixels_over"),
                     json.value("pixels_masked", size_t{0}),
                     json.at("non_finite")};
  figures.worst = worstOf(json);
  if (json.contains("flip_mean"))
    figures.flip = {json.at("flip_mean"), json.at("flip_max"), json.at("flip_window")};
  return figures;
}

void putValidation(const Validation& validation, ResultJson& json) {
  json.update({{"stages_checked", validation.stagesChecked},
               {"stage", textOrNull(validation.stage)},
               {"pixels_outside", validation.pixelsOutside},
               {"constrained", validation.constrained},
               {"worst", worstJson(validation.worst)},
               {"faults", ResultJson::array()}});
  for (const NamedFault& fault : validation.faults)
    json["faults"].push_back({{"id", fault.id},
                              {"explains", fault.explains},
                              {"light", textOrNull(fault.light)},
                              {"object", textOrNull(fault.object)},
                              {"hint", fault.hint}});
}

Validation validationOf(const ReadJson& json) {
  Validation validation{json.at("stages_checked"), optionalText(json.at("stage")), json.at("pixels_outside"),
                        json.at("constrained")};
  for (const ReadJson& fault : json.at("faults"))
    validation.faults.push_back({fault.at("id"), fault.at("explains"), optionalText(fault.at("light")),
                                 optionalText(fault.at("object")), fault.value("hint", "")});
  validation.worst = worstOf(json);
  return validation;
}

// These are left out when empty.
constexpr std::array kCaseTexts{std::pair{"hint", &CaseResult::hint},
                                std::pair{"source", &CaseResult::source},
                                std::pair{"expected_failure", &CaseResult::expectedFailure},
                                std::pair{"probe", &CaseResult::probeCommand}};
constexpr std::array kCaseLists{std::pair{"details", &CaseResult::details},
                                std::pair{"commands", &CaseResult::commands}};

ResultJson caseJson(const CaseResult& result, const fs::path& folder) {
  ResultJson json{{"name", result.name},
                  {"passed", result.passed},
                  {"reason", result.reason},
                  {"bad_input", result.badInput}};
  if (result.comparison) putComparison(*result.comparison, json);
  if (result.validation) putValidation(*result.validation, json);
  for (const auto& [key, member] : kCaseTexts)
    if (!(result.*member).empty()) json[key] = result.*member;
  for (const auto& [key, member] : kCaseLists)
    if (!(result.*member).empty()) json[key] = result.*member;
  for (const ApprovedGolden& golden : result.approved)
    json["approved"].push_back({{"file", golden.file}, {"why", golden.why}});
  json["seconds"] = std::round(result.seconds * 1000) / 1000;
  if (!result.packedViews.empty())
    json["view_folder"] = fs::proximate(fs::absolute(result.viewFolder), folder).string();
  for (const PackedView& view : result.packedViews)
    json["views"].push_back({{"description", view.description}, {"files", view.files}});
  return json;
}

CaseResult caseOf(const ReadJson& json, const fs::path& folder) {
  CaseResult result{json.at("name"), json.at("passed"), json.value("bad_input", false),
                    json.value("reason", "")};
  if (json.contains("max_error")) result.comparison = comparisonOf(json);
  if (json.contains("stages_checked")) result.validation = validationOf(json);
  for (const auto& [key, member] : kCaseTexts) result.*member = json.value(key, "");
  for (const auto& [key, member] : kCaseLists) result.*member = json.value(key, std::vector<std::string>());
  result.seconds = json.value("seconds", 0.0);
  result.viewFolder = folder / json.value("view_folder", "");
  if (!json.contains("views")) return result;
  for (const ReadJson& view : json.at("views"))
    result.packedViews.push_back({view.at("description"), view.at("files")});
  return result;
}

RunResult runOf(const ReadJson& json, const fs::path& file) {
  if (const int found = json.at("version"); found != kResultVersion)
    throw Error(fmt::format("{}: these results have version {}, and this release reads version {}",
                            file.string(), found, kResultVersion));
  RunResult run{.reason = json.value("reason", "")};
  for (const ReadJson& item : json.at("cases").get_ref<const ReadJson::array_t&>())
    run.cases.push_back(caseOf(item, file.parent_path()));
  if (json.contains("suite_cases")) run.suiteCases = json.at("suite_cases").get<std::vector<std::string>>();
  if (run.passed() && !json.at("passed").get<bool>())
    run.reason = fmt::format("{} says that its run failed", file.string());
  return run;
}

}  // namespace

std::string resultJson(const RunResult& run, const fs::path& folder) {
  ResultJson json{{"version", kResultVersion}, {"goldlight", version()}, {"passed", run.passed()}};
  if (!run.reason.empty()) json["reason"] = run.reason;
  json["cases"] = ResultJson::array();
  for (const CaseResult& result : run.cases)
    json["cases"].push_back(caseJson(result, fs::absolute(folder / ".")));
  if (run.suiteCases) json["suite_cases"] = *run.suiteCases;
  return dumped(json, 2) + "\n";
}

RunResult readResultJson(const fs::path& file) {
  try {
    return runOf(ReadJson::parse(decodeText(readFile(file), file.string())), file);
  } catch (const ReadJson::exception& error) {
    const std::string_view message = error.what();
    throw Error(fmt::format("{}: this is not a result file, as --json writes them: {}", file.string(),
                            message.substr(message.find(' ') + 1)));
  }
}

std::string validUtf8(const std::string& text) { return ResultJson::parse(dumped(text, -1)); }

}  // namespace goldlight
