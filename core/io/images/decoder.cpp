#include "core/io/images/decoder.h"

#include <dlfcn.h>

#include <array>

#include "core/io/files.h"
#include "core/io/other_formats/module.h"

namespace goldlight {
namespace {

// What users try, and what no library's message would tell them: by how the file starts.
constexpr std::array<std::pair<std::string_view, const char*>, 2> kUnreadableKinds{{
    {"\xABKTX", "KTX files are not supported"},
    {"version https://git-lfs", "it is a Git LFS pointer, and `git lfs pull` fetches the image"},
}};

auto loadOtherFormats() {
  void* module = dlopen(GOLDLIGHT_FORMATS_MODULE, RTLD_LAZY | RTLD_LOCAL);
  void* entry = module == nullptr ? nullptr : dlsym(module, "openOtherFormat");
  if (entry == nullptr)
    throw Error(
        fmt::format("it is no PNG, JPEG or EXR, and the module for other formats is missing: {}", dlerror()));
  return reinterpret_cast<decltype(&openOtherFormat)>(entry);
}

}  // namespace

std::unique_ptr<ImageDecoder> openImage(const ImageSource& source) {
  const std::string start = source.firstBytes(32);
  if (start.empty()) throw Error("the file is empty");
  if (start.starts_with("\x89PNG")) return openPng(source);
  if (start.starts_with("\xFF\xD8")) return openJpeg(source);
  for (const auto& [signature, reason] : kUnreadableKinds)
    if (start.starts_with(signature)) throw Error(reason);
  static const auto openOther = loadOtherFormats();
  return std::unique_ptr<ImageDecoder>(
      openOther(source, isImageName(source.name) ? extensionOf(source.name).substr(1) : ""));
}

}  // namespace goldlight
