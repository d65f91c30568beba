#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <thud/config.hpp>

#include "benchmarks/game_scenes.hpp"
#include "benchmarks/pairs.hpp"
#include "benchmarks/scenes.hpp"
#include "benchmarks/swarm.hpp"

namespace thud::benchmark {

inline constexpr float pixels_per_meter = 50;

/// In metres, for an engine.
[[nodiscard]] inline SceneBody body_of(const SwarmSprite& sprite, Motion motion) {
    const Vec2 half_size = sprite.size / (2 * pixels_per_meter);
    return {motion, sprite.position / pixels_per_meter, half_size, sprite.round ? half_size.x : 0};
}

/// A scene that has been built on one engine. The scene outlives it.
class Simulation {
public:
    Simulation() = default;
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;
    virtual ~Simulation() = default;

    virtual void step() = 0;
    /// Destroys `Scene::bodies[body]`, and makes it again as it began.
    virtual void respawn(std::size_t body) = 0;
    /// Of `Scene::bodies[body]`, in metres.
    [[nodiscard]] virtual Pose pose(std::size_t body) const = 0;
};

/// A world on one engine, to which a game scene's bodies are added in their order.
class Game {
public:
    Game() = default;
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    virtual ~Game() = default;

    virtual void add(const GameBody& body) = 0;
    virtual void add(const GameHinge& hinge) = 0;
    virtual void remove(std::size_t body) = 0;
    virtual void step() = 0;
    /// Returns how many of the scene's rays hit something.
    virtual std::size_t cast_rays() = 0;
    /// Takes a snapshot and restores it.
    virtual void roll_back() = 0;
    [[nodiscard]] virtual Pose pose(std::size_t body) const = 0;
};

/// A way to find the overlaps in a swarm, which outlives it.
class PairFinder {
public:
    PairFinder() = default;
    PairFinder(const PairFinder&) = delete;
    PairFinder& operator=(const PairFinder&) = delete;
    virtual ~PairFinder() = default;

    /// The game's part of a frame, for a runner with sprites of its own. It is not timed.
    virtual void prepare() {}
    /// Takes in the sprites' positions, and finds their overlaps.
    virtual void step() = 0;
    /// Those of the last step, by place in the swarm.
    [[nodiscard]] virtual std::vector<IdPair> pairs() const = 0;
};

/// A backend through Thud, an engine called directly, or plain code to compare them with.
struct Runner {
    std::string name;
    std::string version;
    std::string settings;
    /// Whether the engine was built with its assertions on.
    bool assertions = false;
    int max_threads = 1;
    int threads = 1;

    // Each is empty if the runner has no part in that kind of scene.
    std::function<std::unique_ptr<Simulation>(const Scene&, int threads)> simulate{};
    std::function<std::unique_ptr<PairFinder>(Swarm&)> find_pairs{};
    std::function<HitCounter(const PairSet&)> count_hits{};
    std::function<std::unique_ptr<Game>(const GameScene&, int threads)> play{};
    bool rolls_back = false;
};

/// Thud's backends, `native` first, then the engines that were found, then the plain code.
[[nodiscard]] std::vector<Runner> all_runners();

// Each exists only if its engine was found. The first runner, `raw-NAME`, has the engine's own
// defaults. The second, `matched-NAME`, has the settings that Thud gives it under `tuning`.
[[nodiscard]] std::vector<Runner> box2d2_runners(const Tuning& tuning);
[[nodiscard]] std::vector<Runner> box2d3_runners(const Tuning& tuning);
[[nodiscard]] std::vector<Runner> chipmunk_runners(const Tuning& tuning);

[[nodiscard]] Runner grid_runner(int cell_size);

}  // namespace thud::benchmark
