#include "common/launch.hpp"

#include "common/command_line.hpp"

namespace sample {

int launch(Game game, int argc, char** argv) {
    const auto play = [game](bool wanted) {
        const std::list<Sprite> sprites = game();
        if (!wanted) return;
        for (const auto& [texture, rect, degrees] : sprites) {
            report(rect.x, rect.y, rect.w, rect.h, degrees);
        }
    };
    return run(play, argc, argv);
}

}  // namespace sample
