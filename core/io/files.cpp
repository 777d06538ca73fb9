#include "core/io/files.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>

#include "core/error.h"

namespace goldlight {
namespace {

namespace fs = std::filesystem;

std::error_code lastSystemError() { return {errno, std::generic_category()}; }

Error cannotAccess(const char* verb, const fs::path& file, const std::string& reason) {
  return Error(fmt::format("{}: cannot {}: {}", file.string(), verb, reason));
}

std::error_code putBytes(const fs::path& file, const char* mode, std::string_view bytes) {
  std::FILE* stream = std::fopen(file.c_str(), mode);
  if (stream == nullptr) return lastSystemError();
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) error = lastSystemError();
  if (std::fclose(stream) != 0 && !error) error = lastSystemError();
  return error;
}

std::error_code replaceFile(const fs::path& file, fs::file_status old, std::string_view bytes) {
  std::error_code error;
  // Through a link, so that the link stays.
  const fs::path target = fs::exists(old) ? fs::canonical(file, error) : file;
  if (!error && target.has_parent_path()) fs::create_directories(target.parent_path(), error);
  if (error) return error;

  std::random_device random;
  const fs::path draft = target.parent_path() / fmt::format(".goldlight-{:08x}{:08x}", random(), random());
  error = putBytes(draft, "wbxe", bytes);
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
  if (!error) fs::rename(draft, target, error);
  if (error) unlink(draft.c_str());
  return error;
}

}  // namespace

void requireReadableFile(const fs::path& file) {
  std::error_code error;
  const fs::file_status status = fs::status(file, error);
  if (error) throw cannotAccess("read", file, error.message());
  if (fs::is_directory(status)) throw cannotAccess("read", file, "it is a folder");
  if (!fs::is_regular_file(status)) throw cannotAccess("read", file, "it is not a regular file");
  if (access(file.c_str(), R_OK) != 0) throw cannotAccess("read", file, lastSystemError().message());
}

std::string readFile(const fs::path& file) {
  requireReadableFile(file);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  if (!stream) throw cannotAccess("read", file, lastSystemError().message());
  std::string bytes(fs::file_size(file), '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
  if (std::ferror(stream.get()) != 0) throw cannotAccess("read", file, lastSystemError().message());
  return bytes;
}

void writeFile(const fs::path& file, std::string_view bytes) {
  std::error_code absent;
  const fs::file_status old = fs::status(file, absent);
  // A pipe or a device can only be written to, not replaced.
  const bool inPlace = fs::exists(old) && !fs::is_regular_file(old);
  const std::error_code error = inPlace ? putBytes(file, "wbe", bytes) : replaceFile(file, old, bytes);
  if (error) throw cannotAccess("write", file, error.message());
}

std::string extensionOf(const fs::path& file) {
  std::string extension = file.extension();
  std::transform(extension.begin(), extension.end(), extension.begin(),
                 [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return extension;
}

}  // namespace goldlight
