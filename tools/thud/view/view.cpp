#include "view.hpp"

#include <memory>

#include "window.hpp"

namespace thud::command {

Command view_command() {
    const auto options = std::make_shared<ViewOptions>();
    return {"view", "Play a scene in a window",
            with_map_flags(options->input.map_edits,
                           {
                               scene_argument(options->input),
                               backend_option(options->input),
                               config_option(options->input),
                               switch_option("--paused", "Start paused, with the scene as placed",
                                             options->paused),
                           }),
            [options] {
                print_result(play_in_window(*options));
                return exit_done;
            }};
}

}  // namespace thud::command
