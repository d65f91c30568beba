#pragma once

#include <exception>
#include <functional>
#include <iostream>
#include <string_view>

// The command line that every sample has, whatever its toolkit.
namespace sample {

/// Prints a line of what `--report` asks for.
inline void report(double x, double y, double width, double height, double degrees = 0) {
    std::cout << "sprite " << x << ' ' << y << ' ' << width << ' ' << height << ' ' << degrees
              << '\n';
}

/// Calls `play` with whether `--report` was given, and turns a failure into exit status 2.
[[nodiscard]] inline int run(const std::function<void(bool report)>& play, int argc, char** argv) {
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
