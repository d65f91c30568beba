// The bytes may come from anywhere, so all that the engine relies on is checked.

#include "engine/contacts.hpp"
#include "engine/solver_cache.hpp"
#include "engine/solver_cache_layout.hpp"

#include <cassert>

namespace thud::native {
namespace {

using bytes::require;

// Beyond any place and any speed that a world reaches, in pixels and px/s.
constexpr float farthest = 3.2e7F;
constexpr float fastest = 1e13F;

class Loader {
public:
    Loader(State& state, bytes::Reader<>& in) : state_(state), in_(in) {}

    void load() {
        in_(state_.step_count, state_.carries_push);
        state_.levels.forget_requests();
        state_.has_woken = true;
        load_bodies();
        load_solver_bodies();
        check_sleepers();
        for (Joint& joint : state_.joints) {
            if (!joint.in_use) continue;
            transfer_joint(in_, joint);
            require(joint.stiffness >= 1, "a joint's stiffness is out of range");
        }
        load_colliders();
        load_contacts();
        load_watch_list();
        for (std::uint32_t left = in_.count(); left > 0; --left) load_lane();
        require(in_.finished(), "more follows its end");
    }

private:
    /// Reads a place in the list.
    std::uint32_t one_of(const std::vector<std::uint32_t>& ids) {
        const auto place = in_.next<std::uint32_t>();
        require(place < ids.size(), "it names a piece or a contact that is not there");
        return ids[place];
    }

    void load_bodies() {
        state_.movable.for_each([&](BodyIndex index) {
            Body& body = state_.bodies[index];
            require(in_.next<BodyIndex>() == index, "its bodies are not the world's");
            transfer_body(in_, body);
            body.slot = still_slot;
            const WorldPoint at = body.center;
            require(std::max({at.x, -at.x, at.y, -at.y}) <= farthest, "a body is out of range");
            require(max_norm(body.next_push) <= farthest && body.reach >= 0 &&
                        body.reach <= farthest && body.slow_seconds >= 0,
                    "a body's size or time at rest is out of range");
            require(body.turn_reach >= 0 && body.turn_reach <= farthest && body.leeway > 0 &&
                        body.leeway <= farthest && body.level < level_count,
                    "a body's leeway or substeps are out of range");
        });
    }

    void load_solver_bodies() {
        SolverBodies& solver_bodies = state_.solver_bodies = {};
        for (std::uint32_t left = in_.count(); left > 0; --left) {
            const auto index = in_.next<BodyIndex>();
            require(index < state_.bodies.size(), "it names a body that is not there");
            Body& body = state_.bodies[index];
            require(body.motion != Motion::fixed && !body.moving(), "a body cannot be moving");
            body.slot = solver_bodies.size();
            solver_bodies.body.push_back(index);
            Spatial& velocity = solver_bodies.velocity.emplace_back();
            in_(velocity.linear, velocity.angular);
            require(std::max(max_norm(velocity.linear), magnitude(velocity.angular)) <= fastest,
                    "a speed is out of range");
        }
    }

    // If each sleeper leads to a different one, they form rings.
    void check_sleepers() const {
        const auto sleeps = [](const Body& body) { return body.dynamic() && !body.moving(); };
        std::vector<bool> led_to(state_.bodies.size());
        state_.movable.for_each([&](BodyIndex index) {
            const Body& body = state_.bodies[index];
            const BodyIndex next = body.next_asleep;
            if (!sleeps(body) && next == no_index) return;
            require(sleeps(body) && next < led_to.size() && sleeps(state_.bodies[next]) &&
                        !led_to[next],
                    "bodies that sleep together do not form a ring");
            led_to[next] = true;
        });
    }

    void load_colliders() {
        colliders_ = colliders_in_scene_order(state_);
        require(in_.next<std::uint32_t>() == colliders_.size(), "its pieces are not the world's");
        // Every pair that was found before is among the contacts, so searching again changes
        // nothing.
        state_.displaced = colliders_;
        for (const std::uint32_t id : colliders_) {
            auto& [swept, padded] = state_.bounds[id];
            in_(swept, padded);
            require(contains(padded, swept) && meet(swept, grown({}, farthest)) &&
                        contains(grown({}, 10 * fastest), padded),
                    "a piece's bounds are out of range");
            state_.indexes[state_.colliders[id].index].bounds.place({padded, id});
        }
        for (std::uint32_t left = in_.count(); left > 0; --left)
            colliders_.push_back(find_fixed_collider());
    }

    // A level has too many to list, so each that has a contact is named, with a point within it.
    std::uint32_t find_fixed_collider() {
        BodyIndex body = 0;
        std::uint32_t batch = 0;
        std::uint32_t ordinal = 0;
        Vec2 point;
        in_(body, batch, ordinal, point);
        require(max_norm(point) <= farthest, "a piece is out of range");
        std::vector<std::uint32_t>& near = state_.scratch.ids;
        near.clear();
        state_.indexes[ColliderIndex::fixed].bounds.query({point, point}, near);
        const auto found = std::ranges::find_if(near, [&](std::uint32_t id) {
            const Collider& collider = state_.colliders[id];
            return collider.body == body && collider.batch == batch && collider.ordinal == ordinal;
        });
        require(found != near.end(), "its pieces are not the world's");
        return *found;
    }

    void load_contacts() {
        for (std::uint32_t left = in_.count(); left > 0; --left) {
            Contact contact{.colliders = {one_of(colliders_), one_of(colliders_)}};
            transfer_contact(in_, contact);
            const IdPair bodies{state_.colliders[contact.colliders.a].body,
                                state_.colliders[contact.colliders.b].body};
            const bool in_order = state_.bodies[bodies.b].dynamic() &&
                                  (!state_.bodies[bodies.a].dynamic() || bodies.a < bodies.b);
            require(in_order && contact.warm_start.count <= 2 &&
                        state_.contact_of_colliders.find(contact.colliders) == PairMap::absent,
                    "a contact is repeated, or cannot be");
            contacts_.push_back(enter_contact(state_, contact));
        }
    }

    void load_watch_list() {
        for (std::uint32_t left = in_.count(); left > 0; --left) watch(state_, one_of(contacts_));
    }

    void load_lane() {
        const std::uint32_t id = one_of(contacts_);
        Contact& contact = state_.contacts[id];
        std::uint8_t color = 0;
        LaneKind kind;

        in_(color, kind.point_count);
        require(
            color < ContactLanes::color_count && (kind.point_count == 1 || kind.point_count == 2),
            "a contact's colour or number of points is out of range");
        require(!contact.lane.valid() && contact.watch_slot == no_index,
                "a contact is listed twice");
        Body& a = state_.bodies[state_.contacts.nodes(id).a];
        Body& b = state_.bodies[state_.contacts.nodes(id).b];
        kind.level = b.level;
        require(!a.dynamic() || a.level == b.level, "a contact's bodies differ in their substeps");
        claim(a, color);
        claim(b, color);

        contact.lane = state_.lanes.add(color, kind, id, state_.contacts[id].colliders);
        const Lane lane = state_.lanes[contact.lane];
        for (std::size_t which = 0; which < field_count; ++which) in_(lane[which]);
        lane.block.slot_a[lane.index] = a.slot;
        lane.block.slot_b[lane.index] = b.slot;
        // Otherwise the solver could move the slot that all still bodies share.
        require(lane[inverse_mass_a] == a.inverse_mass && lane[inverse_mass_b] == b.inverse_mass &&
                    lane[inverse_inertia_a] == a.inverse_inertia &&
                    lane[inverse_inertia_b] == b.inverse_inertia,
                "a contact's masses are not its bodies'");
    }

    static void claim(Body& body, std::uint8_t color) {
        ++body.lane_count;
        if (!body.dynamic()) return;
        require(body.moving(), "a contact of a sleeping body is being solved");
        if (color == ContactLanes::overflow_color) return;
        require((body.colors >> color & 1U) == 0, "a body has two contacts of one colour");
        body.colors |= 1U << color;
    }

    State& state_;
    bytes::Reader<>& in_;
    /// Ids, by their places in the bytes.
    std::vector<std::uint32_t> colliders_;
    std::vector<std::uint32_t> contacts_;
};

}  // namespace

bool load_cache(State& state, std::span<const std::byte> cache) {
    assert(state.contact_of_colliders.size() == 0);
    bytes::Reader<> in{cache};
    if (in.next<std::uint32_t>() != solver_cache_version) return false;
    if (in.next<std::uint32_t>() != field_count) return false;
    Loader{state, in}.load();
    return true;
}

}  // namespace thud::native
