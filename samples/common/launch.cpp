#include "common/launch.hpp"

#include <exception>
#include <iostream>
#include <string_view>

namespace sample {

int launch(Game game, int argc, char** argv) {
    const bool report = argc == 2 && std::string_view{argv[1]} == "--report";
    if (argc > 1 && !report) {
        std::cerr
            << "usage: [THUD_BACKEND=NAME] " << argv[0] << " [--report]\n"
            << "  --report  on closing, print each sprite's x, y, width, height and degrees\n";
        return 2;
    }
    try {
        const std::list<Sprite> sprites = game();
        if (!report) return 0;
        for (const auto& [texture, rect, degrees] : sprites) {
            std::cout << "sprite " << rect.x << ' ' << rect.y << ' ' << rect.w << ' ' << rect.h
                      << ' ' << degrees << '\n';
        }
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}

}  // namespace sample
