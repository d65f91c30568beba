// What must hold of a snapshot from a file before a world is built from it. Its numbers are known
// to be finite, and its shapes and joint definitions valid.

#include <algorithm>
#include <unordered_set>

#include "dynamics/part_tracker.hpp"
#include "model/body_checks.hpp"
#include "support/checks.hpp"
#include "world/snapshot_codec.hpp"
#include "world/snapshot_data.hpp"

namespace thud::detail {
namespace {

using bytes::require;

// A world reaches further than its input may: shapes stick out, and gravity outruns the limit of
// speed. These are beyond anything that it reaches, and their products still fit a float.
constexpr float farthest = 8 * limits::coordinate;
constexpr float fastest = 1e13F;

void check_place(std::string_view field, Vec2 point) {
    check_within(field, point, farthest);
}

void check_slots(const Slots& slots, std::size_t living, bool may_retire) {
    std::vector<bool> is_free(slots.generations.size());
    for (const std::uint32_t index : slots.free) {
        require(index < is_free.size() && !slots.lives(index) && !is_free[index],
                "a free handle is in use, or is listed twice");
        is_free[index] = true;
    }
    for (std::uint32_t index = 0; index < is_free.size(); ++index) {
        if (slots.lives(index)) {
            require(living-- > 0, "there are more handles than bodies or joints");
        } else {
            require(is_free[index] || may_retire, "a handle is neither in use nor free");
        }
    }
    require(living == 0, "there are fewer handles than bodies or joints");
}

class SnapshotChecker {
public:
    explicit SnapshotChecker(const SnapshotModel& model) : model_(model) {}

    void check_model() {
        check_settings();
        check_bodies();
        check_joints();
        check_pairs();
        check_reports();
        check_goals();
        check_loads();
        check_holds();
        check_movers();
        check_sleepers();
    }

    /// Call after `check_model`.
    void check_cache(const SnapshotCache& cache) {
        for (const BodyIndex index : cache.changed) static_cast<void>(body(index));
        for (const BodyIndex index : cache.ccd_candidates) static_cast<void>(body(index));
        require(cache.contact_marks.size() == model_.contacts.contacts.size(),
                "its cache does not fit its contacts");
        check_range("a stride", cache.longest_stride, 0, farthest);
        check_held(cache.simulation.held);
        for (const BodyIndex index : cache.seams.marked) static_cast<void>(body(index));
        start_list();
        for (const JamSolver::Watch& watch : cache.jams) {
            list_body(watch.body);
            require(watch.steps_left > 0, "a count of steps is not positive");
        }
        // These may name bodies that have since been destroyed.
        for (const auto* indices :
             {&cache.simulation.moved, &cache.simulation.stream.noted, &cache.seams.placed}) {
            for (const BodyIndex index : *indices) {
                require(index < by_index_.size(), "it names a body that never was");
            }
        }
    }

private:
    [[nodiscard]] const SavedBody& body(BodyIndex index) const {
        require(model_.body_slots.lives(index), "it names a body that is not there");
        return *by_index_[index];
    }

    void check_handle(BodyId id) const {
        require(model_.body_slots.lives(id.index) &&
                    model_.body_slots.generations[id.index] == id.generation,
                "it holds the handle of a body that is not there");
    }

    // Each list names a body, or a pair, at most once.
    void start_list() { listed_ = {}; }
    void list(std::uint64_t key) { require(listed_.insert(key).second, "a list repeats an entry"); }

    const SavedBody& list_body(BodyIndex index) {
        list(index);
        return body(index);
    }

    void list_pair(IdPair pair) {
        require(&body(pair.a) != &body(pair.b), "a body is paired with itself");
        list(key_of(pair));
    }

    void check_settings() const {
        validate(model_.config);
        check_range("the time scale", model_.clock.time_scale, 0, 100);
        check_range("the share of a step that is owed", model_.clock.owed, -0.001, 1);
        check_range("the share of a step that is drawn", model_.clock.fraction, 0, 1);
        for (const Bounds& region : model_.regions_to_wake) {
            check_place("a region", region.min);
            check_place("a region", region.max);
        }
    }

    void check_bodies() {
        check_slots(model_.body_slots, model_.bodies.size(), false);
        auto next = model_.bodies.begin();
        for (BodyIndex index = 0; index < model_.body_slots.generations.size(); ++index) {
            by_index_.push_back(model_.body_slots.lives(index) ? &*next++ : nullptr);
        }
        for (const SavedBody& each : model_.bodies) {
            BodyDef def = each.def;
            check_place("a position", def.position);
            check_place("a position", each.previous.position);
            check_within("velocity", def.velocity, fastest);
            check_range("spin", def.spin.radians(), -fastest, fastest);
            def.position = {};
            if (def.motion != Motion::fixed) {
                def.velocity = {};
                def.spin = {};
            }
            validate(def);
        }
    }

    void check_joints() const {
        check_slots(model_.joint_slots, model_.joints.size(), true);
        for (const JointRecord& joint : model_.joints) {
            check_handle(joint.def.body);
            if (joint.def.base) check_handle(joint.def.base);
            require(joint.spec.a != joint.spec.b, "a joint ties a body to itself");
            require(has_length(joint.def.kind) == joint.def.length.has_value(),
                    "a joint lacks its length");
            check_place("a joint's anchor", joint.spec.frame_a.position);
            check_place("a joint's anchor", joint.spec.frame_b.position);
        }
    }

    void check_pairs() {
        start_list();
        for (const IdPair pair : model_.ignored) list_pair(pair);
        start_list();
        for (const OneWayRules::Meeting& meeting : model_.meetings) {
            check_handle(meeting.platform);
            check_handle(meeting.rider);
            list_pair({meeting.platform.index, meeting.rider.index});
            require(meeting.drop_steps_left >= 0, "a count of steps is negative");
        }
        start_list();
        for (const ContactTracker::SavedContact& touch : model_.contacts.contacts) {
            list_pair(touch.pair);
            require(touch.pair.a < touch.pair.b, "a contact's bodies are out of order");
            check_within("a contact's normal", touch.normal, 2);
        }
    }

    // Their bodies may have gone since.
    void check_reports() const {
        require(std::ranges::is_sorted(model_.part_touches, part_event_before),
                "its parts' contacts are out of order");
        const auto pair_of = [](const Blow& blow) {
            return std::pair{blow.hit.a.index, blow.hit.b.index};
        };
        require(std::ranges::is_sorted(model_.waiting_hits, {}, pair_of),
                "its hits are out of order");
        for (const auto& [hit, arm_a, arm_b] : model_.waiting_hits) {
            require(hit.a.index < hit.b.index && hit.speed > 0 && hit.impulse > 0,
                    "a hit cannot be");
            for (const Vec2 point : {hit.point, arm_a, arm_b}) check_place("a hit's point", point);
            check_within("a hit's normal", hit.normal, 2);
        }
    }

    void check_goals() {
        start_list();
        for (const Kinematics::Goal& goal : model_.goals) {
            check_motion("a target", list_body(goal.body).def.motion, Motion::kinematic);
            check_place("a target", goal.target.position);
            check_place("a target", goal.timed.position);
            check_place("a stride", goal.stride);
        }
    }

    void check_loads() {
        start_list();
        for (const Loads::Load& load : model_.loads) {
            const BodyDef& def = list_body(load.body).def;
            check_motion("a force", def.motion, Motion::dynamic);
            const MassProperties mass = mass_of(def);
            for (const Push& push : {load.for_call, load.for_step, load.earlier}) {
                check_within("force divided by mass", push.force / mass.mass, fastest);
                if (def.fixed_rotation || mass.inertia <= 0) continue;
                check_range("torque divided by inertia", push.torque / mass.inertia, -fastest,
                            fastest);
            }
        }
    }

    void check_holds() {
        start_list();
        for (const Drags::Hold& hold : model_.holds) {
            const BodyDef& def = list_body(hold.body).def;
            require(def.enabled && def.motion != Motion::fixed, "a held body cannot be held");
            for (const Vec2 point : {hold.grip, hold.pointer, hold.pose.position}) {
                check_place("a drag's point", point);
            }
            for (const Vec2 move : hold.moves) check_place("a drag's move", move);
        }
        for (BodyIndex index = 0; index < by_index_.size(); ++index) {
            const bool pinned = by_index_[index] != nullptr && by_index_[index]->pinned;
            require(!pinned || listed_.contains(index), "a body is pinned but not held");
        }
    }

    void check_movers() const {
        for (const MoverMemory& memory : model_.movers) {
            check_handle(memory.mover);
            check_place("a mover's position", memory.position);
            check_within("a mover's up", memory.up, 2);
            check_place("a mover's foothold", memory.foothold);
            for (const MoverMemory::Sighting& sighting : memory.sightings) {
                check_place("what a mover saw", sighting.pose.position);
            }
        }
    }

    void check_sleepers() {
        const Simulation::Saved& saved = model_.simulation;
        for (const SavedBody& each : model_.bodies) {
            require(saved.started || each.def.motion != Motion::dynamic,
                    "a dynamic body is not simulated");
        }
        require(std::ranges::is_sorted(saved.asleep), "a list of bodies is out of order");
        start_list();
        for (const BodyIndex index : saved.asleep) {
            const BodyDef& def = list_body(index).def;
            require(model_.config.sleep && def.enabled && def.motion == Motion::dynamic,
                    "a body that cannot sleep is asleep");
        }
    }

    void check_held(const std::vector<BodyIndex>& held) {
        const bool started = model_.simulation.started;
        require(std::ranges::is_sorted(held), "a list of bodies is out of order");
        start_list();
        for (const BodyIndex index : held) {
            require(started && list_body(index).def.enabled, "a disabled body is simulated");
        }
        for (BodyIndex index = 0; index < by_index_.size(); ++index) {
            if (by_index_[index] == nullptr) continue;
            const BodyDef& def = by_index_[index]->def;
            const bool needed =
                started && def.enabled && (def.motion == Motion::dynamic || !def.sensor);
            require(!needed || listed_.contains(index), "a solid or dynamic body is not simulated");
        }
    }

    const SnapshotModel& model_;
    /// Null for a free slot.
    std::vector<const SavedBody*> by_index_;
    std::unordered_set<std::uint64_t> listed_;
};

}  // namespace

void check_snapshot(const SnapshotData& data) {
    SnapshotChecker checker{data.model};
    checker.check_model();
    if (data.cache) checker.check_cache(*data.cache);
}

}  // namespace thud::detail
