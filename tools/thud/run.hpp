#pragma once

#include "command_line.hpp"

namespace thud::command {

/// `thud run`: simulates a scene, writes the files asked for and reports how it ends.
[[nodiscard]] Command run_command();

}  // namespace thud::command
