#pragma once

#include "../command_line.hpp"

namespace thud::command {

/// `thud view`: plays a scene in a window, and reports its state when that closes.
[[nodiscard]] Command view_command();

}  // namespace thud::command
