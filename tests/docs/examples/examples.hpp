#pragma once

namespace manual {

/// Lists one of a page's examples, and what its page needs first. The result is only to be stored.
bool add(const char* page, void (*set_up)(), int line, void (*example)());

/// Runs a few frames of the game, so that the handlers of an example are called too.
void play();

}  // namespace manual
