#pragma once

#include <string>

#include "../picture/canvas.hpp"

// What the window draws over the scene.
namespace thud::command {

/// The strip along the bottom, in pixels.
inline constexpr float status_bar_height = 30;

/// It also names the main keys, as far as there is room.
void paint_status_bar(const std::string& state, const std::string& detail, Canvas& canvas);
void paint_help(Canvas& canvas);
void paint_error(const std::string& message, Canvas& canvas);

}  // namespace thud::command
