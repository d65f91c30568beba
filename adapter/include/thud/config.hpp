#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include <thud/geometry/parallel_for.hpp>
#include <thud/optional.hpp>

namespace thud {

/// Which way y grows on screen.
enum class YAxis : std::uint8_t { down, up };

/// One engine's own settings by key, such as `substeps`.
using Tuning = std::map<std::string, double, std::less<>>;

/// The settings of a world: the `[world]` table of a config or scene file. Name only the fields you
/// need, in this order: `{.backend = "chipmunk", .gravity = {0, 0}}`.
struct Config {
    /// `native`, `box2d2`, `box2d3`, `chipmunk`, `box2d` for the newest Box2D built in, or the
    /// name of your own. Letter case does not matter.
    std::string backend = "native";
    /// In px/s². Unset, it is 980 toward the bottom of the screen. For none, give `{0, 0}`.
    OptionalVec2 gravity{};
    YAxis y_axis = YAxis::down;
    /// From 1 to 10,000.
    double steps_per_second = 60;
    /// The scale that tolerances follow; about the size of a typical moving sprite. From 1 to
    /// 10,000. It changes no mass, force or speed.
    float pixels_per_meter = 50;
    /// Whether bodies that have come to rest stop being simulated until something disturbs them.
    bool sleep = true;
    /// How many threads a step may use, the caller's included. Results do not depend on it. A
    /// backend that cannot use this many refuses; only `native` takes more than one.
    int threads = 1;
    /// By backend name. Each backend reads only its own entry.
    std::map<std::string, Tuning, std::less<>> tuning{};
    /// Runs those threads' work on the game's own job system. If empty, a world starts its own.
    /// The world keeps a copy, so whatever it refers to must outlive the world.
    ParallelFor parallel_for{};

    /// Whether steps measure hits and contact forces. It takes time, and changes no motion.
    bool measure_contacts = false;
    /// The least closing speed that is a hit, and the least that bounces, in px/s. Unset, each is
    /// one meter a second.
    std::optional<float> hit_speed{};
    std::optional<float> bounce_speed{};
};

/// The gravity that a world made from `config` starts with, in px/s².
[[nodiscard]] Vec2 gravity_of(const Config& config);

/// Throws `Error`, naming the key, if a value other than the backend and tuning is out of range.
void validate(const Config& config);

}  // namespace thud
