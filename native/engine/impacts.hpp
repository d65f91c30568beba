#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/impact_group.hpp"

namespace thud::native {

struct State;

/// Points whose gaps differ by less, as a fraction of the contact margin, close at the same moment.
inline constexpr float simultaneous_gap = 0.02F;

/// Resolves a substep's impacts one after another, each at its own moment, before the solver sees
/// them. An impact is a contact that closes fast enough to bounce, or too fast for a substep.
class Impacts {
public:
    /// `closing` has every contact that may have one, in any order. Finds those that follow.
    void resolve(State& state, std::span<const std::uint32_t> closing, StepReport& report);

private:
    struct Event {
        /// From the start of the substep.
        float seconds = 0;
        std::uint32_t contact = 0;
    };

    /// One end of an active joint.
    struct JointEnd {
        BodyIndex body = 0;
        JointIndex joint = 0;
    };

    [[nodiscard]] float min_speed(const State& state, std::uint32_t id, Lane lane) const;
    [[nodiscard]] float time_of_impact(State& state, std::uint32_t id) const;
    void enqueue(State& state, std::uint32_t id);

    std::uint32_t member_for(const State& state, BodyIndex index);
    bool add_contact(State& state, std::uint32_t id, bool is_first, float elasticity);
    void add_joints(State& state, BodyIndex body);
    void gather(State& state, std::uint32_t first);
    void announce(State& state, StepReport& report);
    void apply(State& state, float elasticity, StepReport& report);

    /// A heap.
    std::vector<Event> queue_;
    /// By slot: how many impacts the body has had in this substep.
    std::vector<std::uint8_t> hits_;
    std::vector<std::uint32_t> struck_;
    std::vector<std::uint32_t> strays_;

    ImpactGroup group_;
    /// Contacts and joints that are in the group.
    std::vector<std::uint32_t> contacts_;
    std::vector<JointIndex> joints_;
    /// How many more it may take that do not close.
    int supports_left_ = 0;

    /// Sorted, and made when first needed in a substep.
    std::vector<JointEnd> joint_ends_;
};

}  // namespace thud::native
