#include "golden/suite/approve.h"

#include <fmt/core.h>

#include "core/error.h"
#include "core/io/files.h"
#include "golden/suite/golden_file.h"

namespace goldlight {
namespace {

// "" for a golden that may stay.
std::string whyReplace(const std::filesystem::path& file, const SuiteEntry& entry,
                       const RenderedCase& rendered) {
  if (!std::filesystem::exists(file)) return "it was missing";
  if (!entry.expectedFailure.empty()) return "";
  StoredImage golden;
  try {
    golden = readImage(file);
  } catch (const Error&) {
    return "it was damaged";
  }
  checkGoldenFormat(golden, file);
  return rendered.compareWith(golden, extensionOf(file), ViewsWanted::kNever).reason;
}

void refuseUnfitRender(const SuiteEntry& entry, const RenderedCase& rendered) {
  if (const std::string where = rendered.whereNotFinite(); !where.empty())
    throw Error("not approved: the image is not finite: " + where);
  for (const std::string& extension : entry.extensions)
    if (!entry.allowBlank && rendered.isOneColor(extension))
      throw Error(fmt::format(
          "not approved: the {} is blank, all of one colour\n  hint: check the camera, the lights and the "
          "exposure; if it is meant, give the case `allow_blank: true`",
          extension.substr(1)));
}

CaseResult approveCase(const Suite& suite, const SuiteCase& suiteCase, LoadedScene& loaded,
                       Approval approval) {
  const SuiteEntry& entry = *suiteCase.entry;
  RenderedCase rendered(suiteCase, loaded);
  CaseResult result;
  for (const std::string& extension : entry.extensions) {
    const std::filesystem::path file = suite.goldens / (suiteCase.name + extension);
    const std::string why = whyReplace(file, entry, rendered);
    if (why.empty()) continue;
    if (result.approved.empty()) refuseUnfitRender(entry, rendered);
    if (approval == Approval::kWrite) writeFile(file, rendered.encode(extension));
    result.approved.push_back({file, why});
  }
  return result;
}

}  // namespace

RunResult approveSuite(const Suite& suite, const RunSettings& settings, Approval approval) {
  return runSuite(suite, settings, CaseOrder::kParallel,
                  [&](const SuiteCase& suiteCase, LoadedScene& loaded) {
                    return approveCase(suite, suiteCase, loaded, approval);
                  });
}

}  // namespace goldlight
