#include "engine/high_load.hpp"

#include <algorithm>

#include "engine/contacts.hpp"

namespace thud::native {
namespace {

// As a fraction of the contact margin.
constexpr float max_sag = 0.6F;
// In a larger pile nobody could tell a skid from the jostling, and bracing would cost too much.
constexpr std::size_t largest_braced_pile = 40;
constexpr float crushing_ratio = 20;

// How far its load would press the contact in if it had one pass in each substep.
float sag_of(const State& state, const Contact& contact) {
    const WarmStart& load = contact.warm_start;
    if (load.count == 0) return 0;
    const Body& a = state.bodies[state.colliders[contact.colliders.a].body];
    const Body& b = state.bodies[state.colliders[contact.colliders.b].body];
    const float substep = state.settings.step_seconds / static_cast<float>(state.substeps);
    return (load.impulses[0] + load.impulses[1]) * (a.inverse_mass + b.inverse_mass) * substep *
           (contact_softness / contact_bias_rate);
}

// A box that lands on two others must meet both at once. With one pass the first would tip it, and
// friction would throw all three sideways.
bool lands_flat(const State& state, IdPair bodies, const Measurement& measurement) {
    if (measurement.count < 2) return false;
    const Vec2 velocity = state.solver_bodies.velocity[state.bodies[bodies.b].slot].linear -
                          state.solver_bodies.velocity[state.bodies[bodies.a].slot].linear;
    return dot(velocity, measurement.axis) < -state.settings.bounce_speed();
}

// Whether a much heavier body is about to bear down on a lighter one.
bool crushes(const State& state, const Body& heavy, const Body& light, Vec2 toward_light) {
    return light.inverse_mass > crushing_ratio * heavy.inverse_mass &&
           dot(state.acceleration_of(heavy), toward_light) > 0;
}

// Lists the dynamic bodies that touch `start`, directly or not. Returns false if there are too
// many, or if an earlier search of this step has met them.
bool find_small_pile(State& state, BodyIndex start, std::vector<BodyIndex>& pile) {
    std::vector<std::uint32_t>& search_of_slot = state.scratch.search_of_slot;
    const std::uint32_t search = start + 1;
    if (search_of_slot[state.bodies[start].slot] != 0) return false;
    search_of_slot[state.bodies[start].slot] = search;
    pile.assign(1, start);
    bool small = true;
    for (std::size_t i = 0; small && i < pile.size(); ++i) {
        state.contacts.for_each_edge(pile[i], [&](std::uint32_t id, BodyIndex other) {
            if (!state.contacts[id].lane.valid() || !state.bodies[other].dynamic()) return;
            std::uint32_t& found_by = search_of_slot[state.bodies[other].slot];
            if (found_by == 0) {
                found_by = search;
                pile.push_back(other);
            }
            small = small && found_by == search && pile.size() <= largest_braced_pile;
        });
    }
    return small;
}

}  // namespace

LaneKind lane_kind_for(const State& state, const Contact& contact, const Measurement& measurement) {
    const auto point_count = static_cast<std::uint8_t>(measurement.count);
    const float limit = max_sag * state.contact_margin();
    if (!contact.lane.kind.high_load) return {point_count, sag_of(state, contact) > limit};
    // Less keeps a contact high-load than makes it so, or it would flicker between the two.
    return {point_count, contact.warm_start.stiffening < 1 || sag_of(state, contact) > limit / 4};
}

void brace_for_landing(State& state, std::uint32_t id, const Measurement& measurement) {
    const IdPair bodies = state.contacts.nodes(id);
    const Body& a = state.bodies[bodies.a];
    const Body& b = state.bodies[bodies.b];
    const bool crushing =
        crushes(state, a, b, measurement.axis) || crushes(state, b, a, -measurement.axis);
    if (!crushing && !lands_flat(state, bodies, measurement)) return;
    std::vector<BodyIndex>& pile = state.scratch.ids;
    if (!find_small_pile(state, bodies.b, pile) || pile.size() < (crushing ? 2U : 3U)) return;

    for (const BodyIndex body : pile) {
        state.contacts.for_each_edge(body, [&](std::uint32_t edge, BodyIndex /*other*/) {
            const LaneAddress& lane = state.contacts[edge].lane;
            if (!lane.valid() || lane.color == ContactLanes::overflow_color) return;
            change_lane(state, edge, {lane.kind.point_count, true});
            // The load has yet to come, so stiffening at once throws nothing off.
            float& stiffened = state.lanes[lane][stiffening];
            if (crushing) stiffened = std::max(stiffened, 0.5F);
        });
    }
}

}  // namespace thud::native
