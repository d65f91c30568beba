#pragma once

#include <cmath>
#include <string>
#include <utility>

#include <thud/thud.hpp>

#include "../common/command_line.hpp"

// What these samples share, so that a test can tell what is in their windows.
namespace sample {

inline constexpr const char* config_file = SAMPLE_FOLDER "/thud.toml";

inline std::string art(const std::string& name) {
    return SAMPLE_FOLDER "/../stacking/" + name + ".png";
}

/// Drags whichever dynamic body the mouse goes down on.
class Hand {
public:
    explicit Hand(thud::World& world) : world_(world) {}

    void press(thud::Vec2 pointer) {
        release();
        for (const thud::BodyId body : world_.bodies_at(pointer)) {
            if (world_.motion(body) == thud::Motion::dynamic) held_ = body;
        }
        if (held_) world_.grab(held_, pointer);
    }
    void move(thud::Vec2 pointer) {
        if (held_) world_.drag(held_, pointer);
    }
    void release() { world_.release(std::exchange(held_, {})); }

private:
    thud::World& world_;
    thud::BodyId held_;
};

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

}  // namespace sample
