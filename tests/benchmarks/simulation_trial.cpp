// Quality is worked out from poses alone, so that every runner is held to the same measure.

#include <algorithm>
#include <cmath>
#include <limits>

#include <thud/backends.hpp>

#include "benchmarks/thud_runner.hpp"
#include "benchmarks/trial.hpp"

namespace thud::benchmark {
namespace {

constexpr double centimetres = 100;

class SimulationTrial final : public Trial {
public:
    explicit SimulationTrial(Scene scene) : scene_(std::move(scene)) {}

    void start(const Runner& runner) override {
        simulation_ = runner.simulate(scene_, runner.threads);
    }

    void warm_up() override { simulation_->step(); }

    void step() override {
        for (std::size_t respawned = 0; respawned < scene_.churn;) {
            oldest_ = (oldest_ + 1) % scene_.bodies.size();
            if (scene_.bodies[oldest_].motion != Motion::dynamic) continue;
            simulation_->respawn(oldest_);
            ++respawned;
        }
        simulation_->step();
    }

    void observe() override {
        for (const std::size_t top : scene_.tops) total_sink_ -= travel(top).y;
        sinks_seen_ += static_cast<double>(scene_.tops.size());
    }

    [[nodiscard]] std::size_t size() const override {
        return std::ranges::count(scene_.bodies, Motion::dynamic, &SceneBody::motion);
    }

    [[nodiscard]] std::vector<double> quality() const override {
        const World still = still_copy();
        const std::vector<BodyContact> contacts = still.contacts();
        double mean_depth = 0;
        double max_depth = 0;
        for (const BodyContact& contact : contacts) {
            const double depth = contact.depth / pixels_per_meter * centimetres;
            mean_depth += depth / static_cast<double>(contacts.size());
            max_depth = std::max(max_depth, depth);
        }
        const bool stacks = !scene_.tops.empty();
        constexpr double none = std::numeric_limits<double>::quiet_NaN();
        return {stacks ? total_sink_ / sinks_seen_ * centimetres : none,
                stacks ? drift() * centimetres : none, mean_depth, max_depth,
                static_cast<double>(scene_.bodies.size() - still.body_count())};
    }

private:
    [[nodiscard]] Vec2 travel(std::size_t body) const {
        return simulation_->pose(body).position - scene_.bodies[body].position;
    }

    [[nodiscard]] float drift() const {
        float largest = 0;
        for (std::size_t body = 0; body < scene_.bodies.size(); ++body) {
            largest = std::max(largest, std::abs(travel(body).x));
        }
        return largest;
    }

    /// Without the bodies that are lost. Every wall is fixed, so that no two count as a pair.
    [[nodiscard]] World still_copy() const {
        World still = make_world();
        for (std::size_t body = 0; body < scene_.bodies.size(); ++body) {
            const bool dynamic = scene_.bodies[body].motion == Motion::dynamic;
            const auto [position, rotation] = simulation_->pose(body);
            const bool in_arena =
                std::isfinite(sum_norm(position)) && contains(scene_.arena, {position, position});
            if (dynamic && !in_arena) continue;
            still.create({.motion = dynamic ? Motion::kinematic : Motion::fixed,
                          .shape = shape_of(scene_.bodies[body]),
                          .position = position * pixels_per_meter,
                          .angle = angle_of(rotation)});
        }
        still.detect();
        return still;
    }

    Scene scene_;
    std::unique_ptr<Simulation> simulation_;
    std::size_t oldest_ = 0;
    double total_sink_ = 0;
    double sinks_seen_ = 0;
};

}  // namespace

Kind simulation_kind() {
    return {"body", {"sink", "drift", "overlap", "deepest", "lost"}, [](const Runner& runner) {
                return bool{runner.simulate};
            }};
}

std::unique_ptr<Trial> simulation_trial(Scene scene) {
    return std::make_unique<SimulationTrial>(std::move(scene));
}

}  // namespace thud::benchmark
