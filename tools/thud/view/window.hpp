#pragma once

#include <string>

#include "../scene_options.hpp"

namespace thud::command {

struct ViewOptions {
    SceneOptions input;
    bool paused = false;
};

/// Returns when the user closes the window, with the table of the scene as it then was. Throws
/// `Error` if the scene cannot be read at the start, or if no window can be opened.
[[nodiscard]] std::string play_in_window(const ViewOptions& options);

}  // namespace thud::command
