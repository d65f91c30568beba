#pragma once

#include <list>

#include "common/window.hpp"

namespace sample {

/// Plays until the window closes, and returns the sprites that were left.
using Game = std::list<Sprite> (*)();

/// The body of a sample's `main`. It turns a failure into a message and exit status 2. With
/// `--report` it ends by printing each sprite as a line of x, y, width, height and degrees.
[[nodiscard]] int launch(Game game, int argc, char** argv);

}  // namespace sample
