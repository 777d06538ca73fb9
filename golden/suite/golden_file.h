// One golden: a case's EXR or PNG, with a record of what made it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "golden/compare/compare.h"
#include "golden/suite/suite_run.h"

namespace goldlight {

// A case as it renders now.
class RenderedCase {
 public:
  RenderedCase(const SuiteCase& suiteCase, LoadedScene& loaded);

  // `extension` is ".exr" or ".png" in each of these.
  [[nodiscard]] CaseResult compareWith(const StoredImage& golden, const std::string& extension,
                                       ViewsWanted views) const;
  [[nodiscard]] std::string encode(const std::string& extension);
  [[nodiscard]] View view() const;
  [[nodiscard]] bool isOneColor(const std::string& extension) const;

  // Where the first value that is not finite lies, or "".
  [[nodiscard]] std::string whereNotFinite() const;
  // Whether the scene or the renderer has changed since the golden was made.
  [[nodiscard]] std::string whatChanged(const StoredImage& golden) const;
  // What the scene holds that may give other bits on another machine, or "".
  [[nodiscard]] std::string whatVariesByMachine() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  const SuiteCase& case_;
  const Scene& scene_;
  StoredImage radiance_;
  Picture picture_;
  std::vector<std::string> warnings_;
};

// Throws Error for a golden in the format of a later release.
void checkGoldenFormat(const StoredImage& golden, const std::filesystem::path& file);

}  // namespace goldlight
