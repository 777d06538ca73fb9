// libFuzzer's way in. The program's name, such as fuzz_gltf, picks the target.
#include <cstdint>
#include <string>

#include "core/parallel.h"
#include "tests/fuzz/targets.h"

namespace {

std::string& targetName() {
  static std::string name;
  return name;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer fixes these names.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  const std::string program = (*arguments)[0];
  targetName() = program.substr(program.rfind('_') + 1);
  goldlight::setThreadCount(1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  goldlight::test::runFuzzTarget(targetName(), {bytes, size});
  return 0;
}
// NOLINTEND(readability-identifier-naming)
