#include "core/io/images/exr_header.h"

#include <cstdint>

#include "core/error.h"

namespace goldlight {
namespace {

// Returns whether it had any letters.
bool skipWord(std::FILE* file) {
  bool any = false;
  while (std::fgetc(file) > 0) any = true;
  return any;
}

uint32_t readLittleEndian(std::FILE* file) {
  uint32_t value = 0;
  for (int shift = 0; shift < 32; shift += 8) value |= (std::fgetc(file) & 0xffU) << shift;
  return value;
}

}  // namespace

void requireAttributesFit(std::FILE* file) {
  constexpr uint32_t kMultiPart = 0x1000;
  fseeko(file, 0, SEEK_END);
  const off_t length = ftello(file);
  fseeko(file, sizeof(uint32_t), SEEK_SET);
  const bool multiPart = (readLittleEndian(file) & kMultiPart) != 0;
  // An attribute is a name, a type and a size. An empty name ends a header, and an empty header the list of
  // them.
  while (skipWord(file) || (multiPart && skipWord(file))) {
    skipWord(file);
    const off_t size = readLittleEndian(file);
    if (size > length - ftello(file)) throw Error("its header is damaged or cut short");
    fseeko(file, size, SEEK_CUR);
  }
  fseeko(file, 0, SEEK_SET);
}

}  // namespace goldlight
