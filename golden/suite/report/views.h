// A case's views, from images in memory to files that the report reads.
#pragma once

#include <filesystem>

#include "golden/compare/result.h"

namespace goldlight {

enum class Detail {
  kFull,
  kPreview,  // the first view alone, with every nth pixel of a large image
};

// Exchanges the result's `views` for `packedViews`.
void packViews(CaseResult& result, const std::filesystem::path& folder, Detail detail);

}  // namespace goldlight
