// An OpenGL 4.5 deferred renderer that draws what `goldlight export` wrote, and leaves a capture of it.
#include <chrono>
#include <iostream>
#include <stdexcept>

#include "capture.h"
#include "renderer.h"

namespace example {
namespace {

constexpr const char* kUsage = R"(usage: goldlight-opengl SCENE.glb SCENE.json [CAPTURE_DIR] [OPTION]...
  --wide          32-bit float targets, in place of compact ones
  --shadows       also capture each shadowed light's visibility
  --png FILE      write the picture
  --time N        draw N more frames, and print each one's milliseconds
  --device N      draw on this EGL device, counted from 0
  --shaders DIR   read the shaders from another folder)";

struct Options {
  std::vector<std::string> paths;
  bool wide = false;
  bool shadows = false;
  std::string png;
  int timedFrames = 0;
  std::optional<int> device;
  std::string shaders = SHADER_DIR;
};

Options parseOptions(const std::vector<std::string>& words) {
  Options options;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool hasValue = i + 1 < words.size();
    if (word == "--wide") {
      options.wide = true;
    } else if (word == "--shadows") {
      options.shadows = true;
    } else if (word == "--png" && hasValue) {
      options.png = words[++i];
    } else if (word == "--time" && hasValue) {
      options.timedFrames = std::stoi(words[++i]);
    } else if (word == "--device" && hasValue) {
      options.device = std::stoi(words[++i]);
    } else if (word == "--shaders" && hasValue) {
      options.shaders = words[++i];
    } else if (word.starts_with("-")) {
      throw std::runtime_error(kUsage);
    } else {
      options.paths.push_back(word);
    }
  }
  if (options.paths.size() < 2 || options.paths.size() > 3) throw std::runtime_error(kUsage);
  return options;
}

void run(const Options& options) {
  const Scene scene = loadScene(options.paths[1]);
  createContext(options.device);
  const Model model = loadModel(options.paths[0], scene);
  Renderer renderer(scene, model, options.wide ? kWide : kCompact, options.shaders);
  renderer.drawFrame();

  for (int i = 0; i < options.timedFrames; ++i) {
    const auto start = std::chrono::steady_clock::now();
    renderer.drawFrame();
    std::cout << std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count()
              << "\n";
  }
  if (!options.png.empty()) writePng(options.png, renderer.targets());
  if (options.paths.size() == 3)
    writeCapture(options.paths[2], renderer.targets(), scene.frame,
                 options.shadows ? renderer.drawVisibilities() : std::map<std::string, GLuint>());
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
  try {
    example::run(example::parseOptions({argv + 1, argv + argc}));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "goldlight-opengl: " << error.what() << "\n";
    return 2;
  }
}
