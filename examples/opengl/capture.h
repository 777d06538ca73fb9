// Reads a frame back for `goldlight validate`. This is the file to adapt to your own engine.
#pragma once

#include "targets.h"

namespace example {

// Writes each target's bytes as they come from OpenGL, and a capture.yaml that says what they are.
// `visibilities` are optional images of single lights' shadows, by the light's name.
void writeCapture(const std::filesystem::path& folder, const Targets& targets, int frame,
                  const std::map<std::string, GLuint>& visibilities);

void writePng(const std::filesystem::path& file, const Targets& targets);

}  // namespace example
