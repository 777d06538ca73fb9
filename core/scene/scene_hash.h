// A fingerprint by which a golden tells a changed scene from a changed renderer.
#pragma once

#include <string>

#include "core/scene/scene.h"

namespace goldlight {

// 16 hexadecimal digits of all that the frame's pixels depend on. Where the files lie and how they are
// spelt make no difference. It is no defence against forgery.
[[nodiscard]] std::string sceneHash(const Scene& scene, int frame);

}  // namespace goldlight
