#include "core/io/images/source.h"

#include <cerrno>
#include <system_error>

namespace goldlight {

OpenFile ImageSource::open() const {
  OpenFile file(bytes ? fmemopen(const_cast<char*>(bytes->data()), bytes->size(), "rb")
                      : std::fopen(name.c_str(), "rbe"),
                std::fclose);
  if (!file) throw std::system_error(errno, std::generic_category());
  return file;
}

std::string ImageSource::firstBytes(size_t count) const {
  if (bytes) return std::string(bytes->substr(0, count));
  std::string start(count, '\0');
  start.resize(std::fread(start.data(), 1, count, open().get()));
  return start;
}

}  // namespace goldlight
