#pragma once

#include <optional>
#include <string>
#include <vector>

#include <thud/thud.hpp>

// Everything in this folder keeps to the API of release 1.0, so that it links against any release.
namespace thud::laws {

/// A shape, with the text that gives it in a scene file.
struct Figure {
    Shape shape{};
    std::string toml{};
};

/// Why a body is in a scene. Shrinking removes only extras, and checkers look for the others.
enum class Role : std::uint8_t { extra, wall, subject, paddle, mover };

struct Actor {
    Figure figure{};
    /// Without its shape.
    BodyDef def{};
    Role role = Role::extra;
};

struct Link {
    /// Without its handles.
    JointDef def{};
    std::size_t body = 0;
    std::optional<std::size_t> base{};
};

/// One generated scene. y points down.
struct Trial {
    /// Which generator made it, and so what a checker may take for granted.
    std::string family{};
    Config config{};
    std::vector<Actor> actors{};
    std::vector<Link> links{};
    int steps = 0;
    /// The size of a typical moving body, in pixels.
    float size = 0;
    /// The inside of the closed room as a convex outline in the positive direction, or nothing.
    std::vector<Vec2> room{};

    std::size_t add(Figure figure, const BodyDef& def, Role role = Role::extra);
    /// With its joints.
    void remove(std::size_t actor);
    [[nodiscard]] float step_seconds() const {
        return static_cast<float>(1 / config.steps_per_second);
    }
};

/// A trial, built in a world.
struct Stage {
    explicit Stage(const Trial& trial);

    World world;
    /// By actor.
    std::vector<BodyId> ids;
    /// The actors that are dynamic.
    std::vector<std::size_t> loose;
    /// By actor, at density 1.
    std::vector<MassProperties> masses;

    /// In the world.
    [[nodiscard]] Vec2 center(std::size_t actor) const {
        return to_world(world.pose(ids[actor]), masses[actor].center);
    }
    [[nodiscard]] double kinetic_energy() const;
};

struct Violation {
    int step = 0;
    std::string what{};
};

/// Nothing if the law held.
using Verdict = std::optional<Violation>;

/// `what` is about the body that a scene file names after this actor.
[[nodiscard]] Violation violation(int step, std::size_t actor, const std::string& what);
/// With as many digits as it takes to read back the same float.
[[nodiscard]] std::string text_of(float value);
[[nodiscard]] std::string text_of(Vec2 value);
[[nodiscard]] std::string text_of(std::span<const Vec2> points);
/// A scene file that `thud run` opens.
[[nodiscard]] std::string scene_file_of(const Trial& trial);

}  // namespace thud::laws
