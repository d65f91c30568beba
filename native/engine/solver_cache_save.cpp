#include <unordered_map>

#include "engine/solver_cache.hpp"
#include "engine/solver_cache_layout.hpp"

namespace thud::native {
namespace {

using Writer = bytes::Writer<>;

std::uint32_t size_of(const auto& items) {
    return static_cast<std::uint32_t>(items.size());
}

/// From each id in the list to its place there.
std::vector<std::uint32_t> places_in(const std::vector<std::uint32_t>& ids) {
    std::vector<std::uint32_t> places(ids.empty() ? 0 : std::ranges::max(ids) + 1);
    for (std::uint32_t place = 0; place < ids.size(); ++place) places[ids[place]] = place;
    return places;
}

// A body lists its contacts newest first, and that order reaches the solver. Adding them in the
// order returned gives each body the list that it has now (a topological sort).
std::vector<std::uint32_t> contacts_oldest_first(const State& state) {
    struct Node {
        std::array<std::uint32_t, 2> newer{no_index, no_index};
        /// Of its two bodies, how many have no older contact left to place.
        int ready = 0;
    };
    std::vector<Node> nodes;
    std::vector<std::uint32_t> order;
    const auto make_ready = [&](std::uint32_t id) {
        if (id != no_index && ++nodes[id].ready == 2) order.push_back(id);
    };
    state.movable.for_each([&](BodyIndex body) {
        std::uint32_t newer = no_index;
        state.contacts.for_each_edge(body, [&](std::uint32_t id, BodyIndex other) {
            if (id >= nodes.size()) nodes.resize(std::size_t{id} + 1);
            nodes[id].newer[body < other ? 0 : 1] = std::exchange(newer, id);
            // Nothing depends on the order of a fixed body's list.
            if (!state.movable.contains(other)) make_ready(id);
        });
        make_ready(newer);
    });
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t done = 0; done < order.size(); ++done) {
        for (const std::uint32_t newer : nodes[order[done]].newer) make_ready(newer);
    }
    return order;
}

void save_bodies(const State& state, Writer& out) {
    state.movable.for_each([&](BodyIndex index) {
        out(index);
        transfer_body(out, state.bodies[index]);
    });
    out(state.solver_bodies.size() - 1);
    for (std::uint32_t slot = 1; slot < state.solver_bodies.size(); ++slot) {
        const Spatial& velocity = state.solver_bodies.velocity[slot];
        out(state.solver_bodies.body[slot], velocity.linear, velocity.angular);
    }
}

/// Returns the place of each collider that a contact may have, by id.
std::unordered_map<std::uint32_t, std::uint32_t> save_colliders(
    const State& state, const std::vector<std::uint32_t>& contacts, Writer& out) {
    const std::vector<std::uint32_t> movable = colliders_in_scene_order(state);
    std::unordered_map<std::uint32_t, std::uint32_t> places(movable.size() + contacts.size());
    out(size_of(movable));
    for (const std::uint32_t id : movable) {
        places.emplace(id, size_of(places));
        out(state.bounds[id].swept, state.bounds[id].padded);
    }
    std::vector<std::uint32_t> fixed;
    for (const std::uint32_t contact : contacts) {
        const std::uint32_t id = state.contacts[contact].colliders.a;
        if (places.try_emplace(id, size_of(places)).second) fixed.push_back(id);
    }
    out(size_of(fixed));
    for (const std::uint32_t id : fixed) {
        const Collider& collider = state.colliders[id];
        out(collider.body, collider.batch, collider.ordinal, state.bounds[id].padded.center());
    }
    return places;
}

void save_lanes(const State& state, const std::vector<std::uint32_t>& contact_places, Writer& out) {
    const std::vector<std::uint32_t> solved = state.lanes.contacts();
    out(size_of(solved));
    for (const std::uint32_t id : solved) {
        const LaneAddress address = state.contacts[id].lane;

        out(contact_places[id], address.color, address.kind.point_count,
            state.lanes.fields_at(address));
    }
}

}  // namespace

std::vector<std::byte> save_cache(const State& state) {
    Writer out;
    out(solver_cache_version, static_cast<std::uint32_t>(field_count), state.step_count,
        state.carries_push);
    save_bodies(state, out);
    for (const Joint& joint : state.joints) {
        if (joint.in_use) transfer_joint(out, joint);
    }
    const std::vector<std::uint32_t> contacts = contacts_oldest_first(state);
    const auto collider_places = save_colliders(state, contacts, out);
    out(size_of(contacts));
    for (const std::uint32_t id : contacts) {
        const Contact& contact = state.contacts[id];
        out(collider_places.at(contact.colliders.a), collider_places.at(contact.colliders.b));
        transfer_contact(out, contact);
    }
    const std::vector<std::uint32_t> contact_places = places_in(contacts);
    out(size_of(state.watched));
    for (const WatchedContact& watched : state.watched) out(contact_places[watched.contact]);
    save_lanes(state, contact_places, out);
    return out.copy();
}

}  // namespace thud::native
