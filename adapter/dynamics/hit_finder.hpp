#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <thud/hit.hpp>

#include "dynamics/simulation.hpp"

namespace thud::detail {

/// All that two bodies did to each other in one direction, in one step.
struct Blow {
    /// Its speed is zero if they closed too slowly for a hit.
    ContactHit hit{};
    /// From each centre of mass to its point, as they were then.
    Vec2 arm_a{};
    Vec2 arm_b{};
};

/// Turns the impulses that an engine reports into hits, by one rule for every backend.
class HitFinder {
public:
    HitFinder(const BodyTable& bodies, const Simulation& simulation)
        : bodies_(bodies), simulation_(simulation) {}

    /// The step's hits and its pushes on bumpers, by body. Valid until the next call.
    [[nodiscard]] std::span<Blow> find(std::span<const ContactImpulse> impulses);
    /// Appends the hits among those. One that the end of the step cut short waits for the next.
    void report(std::uint64_t step, std::vector<ContactHit>& hits);

    /// How fast the two part now, at the blow's point. Both are alive.
    [[nodiscard]] float parting_speed(const Blow& blow) const;
    [[nodiscard]] bool both_live(const Blow& blow) const {
        return bodies_.contains(blow.hit.a) && bodies_.contains(blow.hit.b) &&
               bodies_[blow.hit.a.index].enabled && bodies_[blow.hit.b.index].enabled;
    }

    [[nodiscard]] const std::vector<Blow>& save() const { return waiting_; }
    void load(const std::vector<Blow>& saved) { waiting_ = saved; }

private:
    void take_pair();
    void take_direction(std::span<const ContactImpulse> impulses);
    void name_parts(Blow& blow, Rotation turn_a, Rotation turn_b) const;
    void join_waiting();

    const BodyTable& bodies_;
    const Simulation& simulation_;
    /// Both by body.
    std::vector<Blow> blows_;
    std::vector<Blow> waiting_;

    /// Sort keys, each with a place in the step's impulses.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> order_;
    /// Those of one pair, with the lower index as `a` and axes of length 1.
    std::vector<ContactImpulse> of_pair_;
    std::vector<ContactImpulse> of_direction_;
};

}  // namespace thud::detail
