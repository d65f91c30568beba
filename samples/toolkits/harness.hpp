#pragma once

#include <cmath>
#include <exception>
#include <iostream>
#include <string>
#include <string_view>

#include <thud/thud.hpp>

// What these samples share, so that a test can tell what is in their windows.
namespace sample {

inline constexpr const char* config_file = SAMPLE_FOLDER "/thud.toml";

inline std::string art(const std::string& name) {
    return SAMPLE_FOLDER "/../stacking/" + name + ".png";
}

/// Says which engine is running, and what its bodies are doing.
inline std::string title_of(const thud::World& world) {
    const std::string start = "Thud on " + world.backend_name() + ": ";
    int things = 0;
    bool at_rest = true;
    for (const thud::BodyId body : world.bodies()) {
        if (world.held(body)) {
            if (length(world.velocity(body)) > 1) return start + "dragging";
            return start + "held at x = " + std::to_string(std::lround(world.bounds(body).min.x));
        }
        if (world.motion(body) != thud::Motion::dynamic) continue;
        ++things;
        at_rest = at_rest && world.asleep(body);
    }
    return start + std::to_string(things) + (at_rest ? " things at rest" : " things");
}

/// Prints the upright box around a sprite, and its angle.
inline void report(double x, double y, double width, double height, double degrees = 0) {
    std::cout << "sprite " << x << ' ' << y << ' ' << width << ' ' << height << ' ' << degrees
              << '\n';
}

/// Calls `play` with whether `--report` was given, and turns a failure into exit status 2.
inline int launch(void (*play)(bool report), int argc, char** argv) {
    const bool wanted = argc == 2 && std::string_view{argv[1]} == "--report";
    if (argc > 1 && !wanted) {
        std::cerr
            << "usage: [THUD_BACKEND=NAME] " << argv[0] << " [--report]\n"
            << "  --report  on closing, print each sprite's x, y, width, height and degrees\n";
        return 2;
    }
    try {
        play(wanted);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 2;
    }
}

}  // namespace sample
