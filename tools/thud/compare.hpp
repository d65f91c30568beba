#pragma once

#include "command_line.hpp"

namespace thud::command {

/// `thud compare`: plays a scene on several backends, and reports where they part.
[[nodiscard]] Command compare_command();

}  // namespace thud::command
