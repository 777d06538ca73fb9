// libFuzzer's way in. The program's name, such as fuzz_gltf, picks the target.

#include <random>
#include <string>

#include "core/parallel.h"
#include "core/scene/names.h"
#include "tests/fuzz/targets.h"

namespace {

std::string& targetName() {
  static std::string name;
  return name;
}

// Changed bytes mostly end in a syntax error, where a changed number reaches the geometry and the renderer.
std::string withOneNumberChanged(std::string text, std::minstd_rand& random) {
  constexpr auto kEdges =
      goldlight::names("0", "1", "-1", "2", "3", "0.5", "90", "-90", "180", "255", "1e-6", "1e-12", "1e-40",
                       "1e-300", "1e6", "-1e6", "1e12", "-1e12", "1e38", "1e300", "2147483647", "4294967296");
  constexpr const char* kNumberLetters = "-0123456789.";
  const size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
  if (digit == std::string::npos) return text;
  const size_t first = text.find_last_not_of(kNumberLetters, digit) + 1;
  return text.replace(first, text.find_first_not_of(kNumberLetters, digit) - first,
                      kEdges.at(random() % kEdges.size()));
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** arguments) {
  const std::string program = (*arguments)[0];
  targetName() = program.substr(program.rfind('_') + 1);
  goldlight::setThreadCount(1);
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(char* bytes, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(char* bytes, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  if (targetName() == "image" || random() % 4 < (targetName() == "render" ? 1 : 2))
    return LLVMFuzzerMutate(bytes, size, maxSize);
  return withOneNumberChanged({bytes, size}, random).copy(bytes, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  goldlight::test::runFuzzTarget(targetName(), {bytes, size});
  return 0;
}
