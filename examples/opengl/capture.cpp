#include "capture.h"

#include <png.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <stdexcept>

namespace example {
namespace {

struct Layout {
  const char* name;  // in a manifest
  GLenum channels;
  GLenum type;
  size_t pixelBytes;
};

constexpr Layout kRgb16{"rgb16", GL_RGB, GL_UNSIGNED_SHORT, 6};
constexpr Layout kRgb16f{"rgb16f", GL_RGB, GL_HALF_FLOAT, 6};
constexpr Layout kRgb32f{"rgb32f", GL_RGB, GL_FLOAT, 12};
constexpr Layout kRgb8{"rgb8", GL_RGB, GL_UNSIGNED_BYTE, 3};
constexpr Layout kRed16{"r16", GL_RED, GL_UNSIGNED_SHORT, 2};
constexpr Layout kDepth32f{"r32f", GL_DEPTH_COMPONENT, GL_FLOAT, 4};

std::string readBack(GLuint texture, const Layout& layout, glm::ivec2 size) {
  std::string bytes(layout.pixelBytes * size.x * size.y, '\0');
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glGetTextureImage(texture, 0, layout.channels, layout.type, static_cast<GLsizei>(bytes.size()),
                    bytes.data());
  checkErrors();
  return bytes;
}

void writeFile(const std::filesystem::path& file, const std::string& bytes) {
  std::ofstream output(file, std::ios::binary);
  if (!(output << bytes << std::flush)) throw std::runtime_error("cannot write " + file.string());
}

}  // namespace

void writeCapture(const std::filesystem::path& folder, const Targets& targets, int frame,
                  const std::map<std::string, GLuint>& visibilities) {
  std::filesystem::create_directories(folder);
  // Writes one file, and returns the manifest's words for it.
  const auto dump = [&](const std::string& file, GLuint texture, const Layout& layout) {
    writeFile(folder / file, readBack(texture, layout, targets.size));
    return "file: " + file + ", raw: " + layout.name + ", size: [" + std::to_string(targets.size.x) + ", " +
           std::to_string(targets.size.y) + "]";
  };
  const bool wide = targets.formats.radiance == GL_RGBA32F;
  const std::string material = dump("material.bin", targets.material, wide ? kRgb32f : kRgb8);

  std::ostringstream manifest;
  manifest << "version: 1\n"
           << "# Drawn by " << glGetString(GL_RENDERER) << "\n"
           << "origin: bottom_left\n"
           << "frame: " << frame << "\n"
           << "formats: " << targets.formats.manifest << "\n"
           << "images:\n"
           << "  radiance: {" << dump("radiance.bin", targets.radiance, wide ? kRgb32f : kRgb16f) << "}\n"
           << "  final: {" << dump("final.bin", targets.picture, kRgb8) << "}\n"
           << "  depth: {" << dump("depth.bin", targets.depth, kDepth32f)
           << ", encoding: " << (targets.formats.reversedDepth ? "window_reversed" : "window") << "}\n"
           << "  normal: {" << dump("normal.bin", targets.normal, wide ? kRgb32f : kRgb16)
           << ", space: world, encoding: unsigned}\n"
           << "  base_color: {" << dump("base_color.bin", targets.baseColor, wide ? kRgb32f : kRgb8)
           << ", encoding: " << (wide ? "linear" : "srgb") << "}\n"
           << "  roughness: {" << material << ", channels: [R]}\n"
           << "  metallic: {" << material << ", channels: [G]}\n";
  int index = 0;
  for (const auto& [light, texture] : visibilities)  // a JSON string is a YAML one, whatever the name holds
    manifest << "  " << nlohmann::json("shadow." + light) << ": {"
             << dump("shadow" + std::to_string(index++) + ".bin", texture, kRed16) << "}\n";
  writeFile(folder / "capture.yaml", manifest.str());
}

void writePng(const std::filesystem::path& file, const Targets& targets) {
  const std::string pixels = readBack(targets.picture, kRgb8, targets.size);
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(targets.size.x),
                  .height = static_cast<png_uint_32>(targets.size.y),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  const int bottomUpStride = -3 * targets.size.x;
  if (png_image_write_to_file(&image, file.c_str(), 0, pixels.data(), bottomUpStride, nullptr) == 0)
    throw std::runtime_error("cannot write " + file.string() + ": " + image.message);
}

}  // namespace example
