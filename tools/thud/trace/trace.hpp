#pragma once

#include "../command_line.hpp"

namespace thud::command {

/// `thud trace`: prints a sprite's outline as the shape of a scene's body.
[[nodiscard]] Command trace_command();

}  // namespace thud::command
