#include "gl.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

namespace example {
namespace {

EGLDisplay openDisplay(std::optional<int> device) {
  if (!device) return eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr);
  const auto queryDevices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  std::array<EGLDeviceEXT, 32> devices{};
  EGLint count = 0;
  if (queryDevices != nullptr) queryDevices(devices.size(), devices.data(), &count);
  if (*device < 0 || *device >= count)
    throw std::runtime_error("there is no EGL device " + std::to_string(*device) + "; this machine has " +
                             std::to_string(count));
  return eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(*device), nullptr);
}

std::string infoLog(GLuint object, PFNGLGETSHADERINFOLOGPROC read) {
  std::array<char, 4096> log{};
  read(object, log.size(), nullptr, log.data());
  return log.data();
}

}  // namespace

void createContext(std::optional<int> device) {
  EGLDisplay display = openDisplay(device);
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE)
    throw std::runtime_error("EGL found no driver: install libegl-mesa0, or pick a GPU with --device");
  eglBindAPI(EGL_OPENGL_API);
  const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
  EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
  if (context == EGL_NO_CONTEXT ||
      eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_FALSE)
    throw std::runtime_error("the EGL driver has no OpenGL 4.5");
}

void checkErrors() {
  if (const GLenum error = glGetError(); error != GL_NO_ERROR)
    throw std::runtime_error("OpenGL error " + std::to_string(error));
}

GLuint createBuffer(std::span<const std::byte> bytes) {
  GLuint buffer = 0;
  glCreateBuffers(1, &buffer);
  glNamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes.size()), bytes.data(), 0);
  return buffer;
}

GLuint createTarget(GLenum format, glm::ivec2 size) {
  GLuint texture = 0;
  glCreateTextures(GL_TEXTURE_2D, 1, &texture);
  glTextureStorage2D(texture, 1, format, size.x, size.y);
  glTextureParameteri(texture, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTextureParameteri(texture, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  return texture;
}

GLuint createFramebuffer(const std::vector<GLuint>& colors, GLuint depth) {
  GLuint framebuffer = 0;
  glCreateFramebuffers(1, &framebuffer);
  std::vector<GLenum> outputs;
  for (const GLuint color : colors) {
    const auto attachment = static_cast<GLenum>(GL_COLOR_ATTACHMENT0 + outputs.size());
    glNamedFramebufferTexture(framebuffer, attachment, color, 0);
    outputs.push_back(color != 0 ? attachment : GL_NONE);
  }
  glNamedFramebufferDrawBuffers(framebuffer, static_cast<GLsizei>(outputs.size()), outputs.data());
  glNamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
  return framebuffer;
}

GLint Program::location(const char* name) {
  auto found = locations_.find(name);
  if (found == locations_.end()) found = locations_.emplace(name, glGetUniformLocation(id_, name)).first;
  return found->second;
}

std::string define(const std::string& name, const std::string& value) {
  std::string upper = name;
  std::transform(name.begin(), name.end(), upper.begin(), [](unsigned char c) { return std::toupper(c); });
  return "#define " + upper + " " + value + "\n";
}

Program& Shaders::get(const std::string& vertexFile, const std::string& fragmentFile,
                      const std::string& defines) {
  const std::string key = vertexFile + fragmentFile + defines;
  if (const auto found = programs_.find(key); found != programs_.end()) return found->second;

  const GLuint program = glCreateProgram();
  glAttachShader(program, compile(GL_VERTEX_SHADER, vertexFile, defines));
  glAttachShader(program, compile(GL_FRAGMENT_SHADER, fragmentFile, defines));
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked == GL_FALSE)
    throw std::runtime_error(fragmentFile + ": " + infoLog(program, glGetProgramInfoLog));
  return programs_.emplace(key, program).first->second;
}

// NOLINTNEXTLINE(misc-no-recursion): includes nest
std::string Shaders::source(const std::string& file) const {
  std::ifstream input(folder_ / file);
  if (!input) throw std::runtime_error("cannot read " + (folder_ / file).string());
  constexpr std::string_view kInclude = "#include \"";
  std::string text;
  for (std::string line; std::getline(input, line);) {
    if (line.starts_with(kInclude))
      line = source(line.substr(kInclude.size(), line.rfind('"') - kInclude.size()));
    text += line + "\n";
  }
  return text;
}

GLuint Shaders::compile(GLenum stage, const std::string& file, const std::string& defines) const {
  const std::string text = "#version 450 core\n" + commonDefines_ + defines + source(file);
  const char* start = text.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &start, nullptr);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  if (compiled == GL_FALSE) throw std::runtime_error(file + ": " + infoLog(shader, glGetShaderInfoLog));
  return shader;
}

}  // namespace example
