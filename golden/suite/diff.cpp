#include "golden/suite/diff.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.h"
#include "core/io/files.h"
#include "core/parallel.h"
#include "golden/compare/error_image.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::equivalent(a, b, absent);
}

void writeErrorImage(const fs::path& file, CaseResult& result) {
  if (!result.comparison) return;
  writeFile(file, extensionOf(file) == ".exr" ? encodeExr(absoluteDifference(result.views))
                                              : encodePng(heatMap(mostTelling(result.views))));
  result.details.push_back(fmt::format("error image: {}", file.string()));
}

// `job` names two files.
CaseResult diffFiles(CaseRun& run, const DiffJob& job, ViewsWanted views) {
  const size_t bytes = estimateImageMemory(job.reference) + estimateImageMemory(job.test);
  const CaseRun::Memory memory(run, job.test.string(), bytes);
  std::array<StoredImage, 2> images;
  parallelFor(2, [&](size_t i) { images[i] = readImage(i == 0 ? job.reference : job.test); });
  CaseResult result = compareImages(images[0], images[1], {job.tolerance, job.reportFlip, views});
  result.source = job.test;
  if (!result.passed)
    result.hint =
        "see where with --report DIR or -o error.png. If the change is meant, replace the reference; if it "
        "is "
        "noise, allow it with --abs, --rel, --max-pixels or --flip-mean";
  return result;
}

RunResult diffTwoFiles(const DiffJob& job, const RunSettings& settings) {
  const fs::path& output = job.errorImage;
  if (!output.empty() && extensionOf(output) != ".exr" && extensionOf(output) != ".png")
    throw Error(fmt::format("-o {}: expected a name that ends in .exr or .png", output.string()));
  if (isSameFile(output, job.reference) || isSameFile(output, job.test) ||
      isSameFile(output, job.tolerance.mask))
    throw Error(fmt::format("-o {}: that would replace an image that is being compared", output.string()));
  CaseRun run(settings, 1);
  run.run(0, job.test.filename(), [&] {
    CaseResult result = diffFiles(run, job, output.empty() ? settings.packViews : ViewsWanted::kAlways);
    if (!output.empty()) writeErrorImage(output, result);
    return result;
  });
  return {run.takeResults()};
}

CaseResult diffInFolders(CaseRun& run, const DiffJob& folders, const std::string& name, ViewsWanted views) {
  const DiffJob job{folders.reference / name, folders.test / name, folders.tolerance, folders.reportFlip};
  for (const fs::path& file : {job.reference, job.test}) {
    if (fs::exists(fs::symlink_status(file))) continue;
    const bool isReference = file == job.reference;
    CaseResult result{.source = isReference ? job.test : job.reference};
    result.fail(
        fmt::format("the {} is missing: {}", isReference ? "reference" : "test image", file.string()));
    return result;
  }
  const bool writes = !folders.errorImage.empty();
  CaseResult result = diffFiles(run, job, writes ? std::max(views, ViewsWanted::kOnFailure) : views);
  if (writes && !result.passed) writeErrorImage(folders.errorImage / (name + ".error.png"), result);
  return result;
}

RunResult diffTwoFolders(const DiffJob& job, const RunSettings& settings) {
  if (isImageName(job.errorImage))
    throw Error(
        fmt::format("-o {}: for two folders, name a folder for the error images", job.errorImage.string()));
  const std::vector<std::string> references = imagesBelow(job.reference), tests = imagesBelow(job.test);
  std::vector<std::string> names;
  std::set_union(references.begin(), references.end(), tests.begin(), tests.end(), std::back_inserter(names));
  const std::vector<size_t> picked = settings.selection.pick(names);
  CaseRun run(settings, picked.size());
  forEachInTurn(picked.size(), [&](size_t i) {
    const std::string& name = names[picked[i]];
    run.run(i, name, [&] { return diffInFolders(run, job, name, settings.packViews); });
  });
  RunResult result{run.takeResults(), std::nullopt, settings.selection.whyEmpty(names)};
  if (settings.selection.shards > 1) result.suiteCases = names;
  return result;
}

}  // namespace

RunResult runDiff(const DiffJob& job, const RunSettings& settings) {
  const bool folders = fs::is_directory(job.reference);
  if (folders != fs::is_directory(job.test)) {
    const fs::path &folder = folders ? job.reference : job.test, &other = folders ? job.test : job.reference;
    throw Error(fmt::format("{} is a folder, but {} {}: compare two files or two folders", folder.string(),
                            other.string(), fs::exists(other) ? "is a file" : "does not exist"));
  }
  return folders ? diffTwoFolders(job, settings) : diffTwoFiles(job, settings);
}

}  // namespace goldlight
