#include <thud/detail/consistency.hpp>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "model/body_fields.hpp"
#include "world/snapshot_codec.hpp"
#include "world/snapshot_data.hpp"
#include "world/world_access.hpp"

namespace thud::detail {
namespace {

void expect(bool holds, std::string_view otherwise) {
    if (!holds) throw std::logic_error("the world is inconsistent: " + std::string(otherwise));
}

void check_broad_phase(WorldState& state) {
    std::vector<BodyIndex> found;
    for (const Layer layer : all_layers) {
        found.clear();
        state.broad_phase.query(layer, Bounds::around({}, Vec2{1, 1} * (8 * limits::coordinate)),
                                found);
        for (const BodyIndex body : found) {
            expect(layer_of(state.bodies[body]) == layer,
                   "the broad phase has a body in the wrong layer");
        }
    }
    state.bodies.for_each([&](BodyIndex body) {
        const BodyRecord& record = state.bodies[body];
        if (layer_of(record) == Layer::none) return;
        found.clear();
        state.broad_phase.query(layer_of(record), grown(record.bounds(), 1), found);
        expect(std::ranges::count(found, body) == 1,
               "the broad phase does not have a body once, where it is");
    });
}

void check_joint_lists(const WorldState& state) {
    const auto is_held = [&](BodyIndex body) {
        return body == ground_body || state.simulation.holds(body);
    };
    const auto is_dynamic = [&](BodyIndex body) {
        return body != ground_body && state.bodies[body].dynamic();
    };
    std::size_t ends = 0;
    state.joints.for_each([&](JointIndex joint) {
        const JointSpec& spec = state.joints[joint].spec;
        for (const BodyIndex body : {spec.a, spec.b}) {
            if (body == ground_body) continue;
            expect(std::ranges::binary_search(state.joints.of(body), joint),
                   "a body does not list its joint");
            ++ends;
        }
        const bool needed =
            is_held(spec.a) && is_held(spec.b) && (is_dynamic(spec.a) || is_dynamic(spec.b));
        expect(state.joints[joint].simulated == needed, "the simulator has the wrong joints");
    });
    state.bodies.for_each([&](BodyIndex body) { ends -= state.joints.of(body).size(); });
    expect(ends == 0, "a body lists a joint that is not its own");
}

void check_contact_graph(const WorldState& state) {
    std::size_t ends = 0;
    state.bodies.for_each([&](BodyIndex body) {
        state.contacts.for_each_neighbour(body, [&](BodyIndex other) {
            expect(state.bodies[body].enabled && state.bodies[other].enabled,
                   "a contact has a body that is disabled or gone");
            expect(state.contacts.contains({body, other}), "a contact cannot be found by its pair");
            ++ends;
        });
    });
    expect(ends == 2 * state.contacts.size(), "a contact belongs to no body");
}

void check_scenery(const WorldState& state) {
    if (!state.stock.scenery()) return;
    for (const Scenery::Prop& prop : state.stock.scenery()->props) {
        const BodyId id = prop.id;
        const SavedBody& saved = prop.body;
        if (id.index >= state.bodies.slot_count() || state.bodies.actors().contains(id.index))
            continue;
        const BodyRecord& record = state.bodies[id.index];
        const bool needed = state.simulation.started() && record.enabled && !record.sensor;
        expect(state.simulation.holds(id.index) == needed,
               "scenery is not simulated as it should be");
        const BodyDef now = saved_body(state, id.index).def;
        bool same = state.bodies.contains(id) && record.abuts == prop.abuts &&
                    record.pose.rotation == saved.rotation;
        for_each_body_field([&]<class Field>(const Field& field) {
            using Value = typename Field::Value;
            if constexpr (std::is_scalar_v<Value> || std::is_same_v<Value, Vec2>)
                same = same && field.in_def(now) == field.in_def(saved.def);
        });
        expect(same && now.parts.size() == saved.def.parts.size() &&
                   now.shape.bounds() == saved.def.shape.bounds(),
               "scenery was edited unnoticed");
    }
}

void check_move_log(const WorldState& state) {
    std::size_t flagged = 0;
    state.bodies.for_each(
        [&](BodyIndex body) { flagged += state.bodies[body].listed_as_moved ? 1 : 0; });
    for (const BodyId body : state.moves.listed()) {
        if (!state.bodies.contains(body)) continue;
        expect(state.bodies[body.index].listed_as_moved,
               "a moved body does not know that it is listed");
        --flagged;
    }
    expect(flagged == 0, "the list of moved bodies misses or repeats one");
}

}  // namespace

void check_consistency(const World& world) {
    // Handles, goals, loads, drags and sleep have the same rules in a world as in a file.
    try {
        check_snapshot(whole(world.snapshot().data()));
    } catch (const std::runtime_error& error) {
        expect(false, error.what());
    }
    WorldState& state = WorldAccess::state(world);
    check_broad_phase(state);
    check_joint_lists(state);
    check_contact_graph(state);
    check_move_log(state);
    check_scenery(state);
}

}  // namespace thud::detail
