// The loop over a suite that check, approve and check --renderer share.
#pragma once

#include <functional>

#include "golden/suite/case_run.h"
#include "golden/suite/suite.h"
#include "lighting/frame.h"

namespace goldlight {

// An entry's scene, which its frames share.
class LoadedScene {
 public:
  explicit LoadedScene(Scene scene) : scene_(std::move(scene)) {}

  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] Renderer& renderer() { return renderer_ ? *renderer_ : renderer_.emplace(scene_); }

 private:
  Scene scene_;
  std::optional<Renderer> renderer_;
};

using CaseJudge = std::function<CaseResult(const SuiteCase&, LoadedScene&)>;

enum class CaseOrder { kParallel, kOneAtATime };

// Judges the selected cases. Each model and texture is loaded once.
[[nodiscard]] RunResult runSuite(const Suite& suite, const RunSettings& settings, CaseOrder order,
                                 const CaseJudge& judge);

// Under `expect: fail`, turns the verdict round.
void applyExpectation(const SuiteEntry& entry, CaseResult& result);

}  // namespace goldlight
