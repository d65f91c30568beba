#pragma once

#include "camera.hpp"
#include "canvas.hpp"

namespace thud::command {

void paint_joints(const World& world, const Camera& camera, Canvas& canvas);

}  // namespace thud::command
