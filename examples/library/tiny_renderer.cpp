// The least that `check --renderer` asks of a program: a read-back and its manifest, in the given folder.
#include <filesystem>
#include <fstream>

#include "floor.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const std::filesystem::path out = argv[1];
  const std::vector<float> radiance = drawFloor(2);
  std::ofstream pixels(out / "hdr.bin", std::ios::binary), manifest(out / "capture.yaml");
  pixels.write(reinterpret_cast<const char*>(radiance.data()),
               static_cast<std::streamsize>(radiance.size() * sizeof(float)));
  manifest << "images: {radiance: {file: hdr.bin, raw: rgb32f, size: [" << kSide << ", " << kSide << "]}}\n";
  return pixels.flush() && manifest.flush() ? 0 : 1;
}
