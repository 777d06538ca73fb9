#include "core/io/limits.h"

#include <fmt/format.h>

#include "core/io/yaml/field.h"

namespace goldlight {

std::string pastLimit(double count, std::string_view noun, size_t limit) {
  constexpr size_t kMillion = 1'000'000;
  return fmt::format("this makes {:.0f} {}; the limit is {}", count, noun,
                     limit % kMillion == 0 ? fmt::format("{} million", limit / kMillion)
                                           : fmt::format("{}", fmt::group_digits(limit)));
}

void Tally::add(const Field& item, double count) {
  total_ += count;
  if (total_ > static_cast<double>(limit_)) throw item.error(pastLimit(total_, noun_, limit_));
}

}  // namespace goldlight
