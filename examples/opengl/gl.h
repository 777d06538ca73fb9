// A thin layer over OpenGL 4.5. The program draws one scene and exits, so objects live as long as the
// context.
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <filesystem>
#include <glm/glm.hpp>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace example {

// Makes a context current with no window and no display: on an EGL device, or on the surfaceless platform.
void createContext(std::optional<int> device);
// Throws if any call since the last check has failed.
void checkErrors();

[[nodiscard]] GLuint createBuffer(std::span<const std::byte> bytes);
[[nodiscard]] GLuint createTarget(GLenum format, glm::ivec2 size);
// A colour or the depth may be 0, for none.
[[nodiscard]] GLuint createFramebuffer(const std::vector<GLuint>& colors, GLuint depth);

class Program {
 public:
  explicit Program(GLuint id) : id_(id) {}

  void use() const { glUseProgram(id_); }
  // Each sets a uniform of the program in use. One that this variant lacks is ignored.
  void set(const char* name, int value) { glUniform1i(location(name), value); }
  void set(const char* name, float value) { glUniform1f(location(name), value); }
  void set(const char* name, glm::vec2 value) { glUniform2fv(location(name), 1, &value.x); }
  void set(const char* name, glm::vec3 value) { glUniform3fv(location(name), 1, &value.x); }
  void set(const char* name, glm::vec4 value) { glUniform4fv(location(name), 1, &value.x); }
  void set(const char* name, const glm::mat3& m) { glUniformMatrix3fv(location(name), 1, GL_FALSE, &m[0].x); }
  void set(const char* name, const glm::mat4& m) { set(name, std::span(&m, 1)); }
  void set(const char* name, std::span<const glm::mat4> values) {
    glUniformMatrix4fv(location(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
  }
  void set(const char* name, std::span<const glm::vec4> values) {
    glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
  }

 private:
  GLint location(const char* name);

  GLuint id_;
  std::map<std::string, GLint, std::less<>> locations_;
};

// A line of GLSL: define("FILTER", "3"). The name is put in upper case.
[[nodiscard]] std::string define(const std::string& name, const std::string& value = "1");

// Compiles each variant of a shader once. A line `#include "FILE"` stands for that file.
class Shaders {
 public:
  // Every shader sees `commonDefines`.
  Shaders(std::filesystem::path folder, std::string commonDefines)
      : folder_(std::move(folder)), commonDefines_(std::move(commonDefines)) {}

  Program& get(const std::string& vertexFile, const std::string& fragmentFile, const std::string& defines);

 private:
  [[nodiscard]] std::string source(const std::string& file) const;
  [[nodiscard]] GLuint compile(GLenum stage, const std::string& file, const std::string& defines) const;

  std::filesystem::path folder_;
  std::string commonDefines_;
  std::map<std::string, Program> programs_;
};

}  // namespace example
