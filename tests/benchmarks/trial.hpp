#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/runners.hpp"

namespace thud::benchmark {

/// One run of a scene. It is made with the scene's own data, which is not counted as memory used.
class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    /// Builds the scene on a runner that suits it.
    virtual void start(const Runner& runner) = 0;
    /// The game's own work before a step.
    virtual void prepare() {}
    virtual void warm_up() { step(); }
    /// The only call that is timed.
    virtual void step() = 0;
    /// Called after each of the last 60 steps.
    virtual void observe() {}

    /// How many dynamic bodies, sprites or tests a step has.
    [[nodiscard]] virtual std::size_t size() const = 0;
    /// After the last step, in the order of `Kind::quality`. NaN for one that has no meaning.
    [[nodiscard]] virtual std::vector<double> quality() const = 0;
};

/// What the scenes of one kind have in common.
struct Kind {
    /// What `Trial::size` counts.
    std::string item;
    std::vector<std::string> quality;
    bool (*suits)(const Runner&) = nullptr;
};

[[nodiscard]] Kind simulation_kind();
[[nodiscard]] std::unique_ptr<Trial> simulation_trial(Scene scene);

[[nodiscard]] Kind game_kind();
[[nodiscard]] std::unique_ptr<Trial> game_trial(GameScene scene);

[[nodiscard]] Kind swarm_kind();
[[nodiscard]] std::unique_ptr<Trial> swarm_trial(Swarm swarm);

[[nodiscard]] Kind pair_kind();
/// Fills `set`, which says only what the two shapes are, at random.
[[nodiscard]] std::unique_ptr<Trial> pair_trial(PairSet set);

/// A scene as the command line knows it.
struct Benchmark {
    std::string name;
    std::string group;
    Kind kind;
    int warm_up_steps = 0;
    int steps = 0;
    std::function<std::unique_ptr<Trial>()> make_trial;
    /// Slept before each timed step, as a game would between frames.
    int pause_ms = 0;
};

[[nodiscard]] std::vector<Benchmark> all_benchmarks();

}  // namespace thud::benchmark
