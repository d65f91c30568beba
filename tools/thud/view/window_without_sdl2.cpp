#include "window.hpp"

namespace thud::command {

std::string play_in_window(const ViewOptions& /*options*/) {
    throw Error(
        "this build has no 'thud view', because SDL2 was not found; install libsdl2-dev and build "
        "again, or use 'thud run --gif FILE'");
}

}  // namespace thud::command
