#include "engine/impacts.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "engine/contact_update.hpp"
#include "engine/flight.hpp"
#include "engine/impulse_report.hpp"
#include "engine/joint_motion.hpp"
#include "engine/joint_solver.hpp"
#include "engine/lane_math.hpp"
#include "engine/replan.hpp"
#include "engine/scene_order.hpp"

namespace thud::native {
namespace {

constexpr float no_impact = std::numeric_limits<float>::max();

// A blow is shared with what backs the struck body up. What lies farther off adds little to the
// rebound, and still less to a weak one, so a group takes this many times its restitution.
constexpr float max_supports = 32;
// A flat landing is an impact only for the sake of what lies under it.
constexpr int flat_landing_supports = 12;
constexpr std::size_t max_group_contacts = 48;

// Inelastic bodies can collide without end in a finite time. After this many impacts in a substep a
// body is solved together with all that it touches, and after several times as many it is left to
// the solver. Elastic ones, which do finish, get more.
constexpr int hits_before_clustering = 8;
constexpr float max_extra_elastic_hits = 120;

// An impact comes this far ahead of the surface. Otherwise gravity or rounding could close the last
// of the gap in the solver, which would stop the body dead.
float skin_of(const State& state, std::uint32_t id) {
    const IdPair bodies = state.contacts.nodes(id);
    const float pull = sum_norm(state.acceleration_of(state.bodies[bodies.a])) +
                       sum_norm(state.acceleration_of(state.bodies[bodies.b]));
    return 0.005F * state.contact_margin() +
           pull * state.substep_seconds() * state.substep_seconds();
}

// Whether the contact holds up a tenth of the lighter body's weight on Earth, or more.
bool bears_weight(const State& state, Lane lane, LaneKind kind) {
    float load = 0;
    for (const Direction point : points_of(kind)) load += lane[field(point, impulse)];
    return load * std::max(lane[inverse_mass_a], lane[inverse_mass_b]) >
           state.settings.pixels_per_meter * state.substep_seconds();
}

BoundedWrench wrench_of(Lane lane, Direction direction) {
    const Vec2 axis = axis_of(lane, direction);
    return {{axis.x, axis.y, lane[field(direction, lever_a)], lane[field(direction, lever_b)]}, 0};
}

auto later_in(const State& state) {
    return [&state](const auto& first, const auto& second) {
        if (first.seconds != second.seconds) return first.seconds > second.seconds;
        const auto place = [&](std::uint32_t id) {
            return std::tuple{key_of(state.contacts.nodes(id)),
                              piece_order(state, state.contacts[id].colliders)};
        };
        return place(first.contact) > place(second.contact);
    };
}

}  // namespace

// Slow impacts do not bounce, so that bodies come to rest. But once a lossless collision has set a
// body going there is nothing to bring it to rest, and the rule would only drain its energy.
float Impacts::min_speed(const State& state, std::uint32_t id, Lane lane) const {
    const Body& a = state.bodies[state.contacts.nodes(id).a];
    const Body& b = state.bodies[state.contacts.nodes(id).b];
    const float speed = lane[impact_speed];
    if (speed == 0) return no_impact;
    const float elasticity = std::min(lane[restitution], 1.0F);
    const int hits = std::max(hits_[a.slot], hits_[b.slot]);
    if (static_cast<float>(hits - hits_before_clustering) >
        max_extra_elastic_hits * elasticity * elasticity) {
        return no_impact;
    }
    return a.rebounding || b.rebounding || elasticity == 0
               ? speed
               : std::max(speed, state.settings.bounce_speed());
}

float Impacts::time_of_impact(State& state, std::uint32_t id) const {
    const LaneAddress address = state.contacts[id].lane;
    if (!address.valid()) return no_impact;
    const Lane lane = state.lanes[address];
    const float threshold = min_speed(state, id, lane);
    float earliest = no_impact;
    for (const Direction point : points_of(address.kind)) {
        const float closing = -opening_of(lane, point, state.solver_bodies.velocity);
        if (closing <= threshold) continue;
        const float seconds = (gap_so_far(state, lane, point) - skin_of(state, id)) / closing;
        if (seconds < state.substep_seconds()) earliest = std::min(earliest, seconds);
    }
    return std::max(earliest, state.clock.into_substep);
}

void Impacts::enqueue(State& state, std::uint32_t id) {
    const float seconds = time_of_impact(state, id);
    if (seconds == no_impact) return;
    queue_.push_back({seconds, id});
    std::ranges::push_heap(queue_, later_in(state));
}

std::uint32_t Impacts::member_for(const State& state, BodyIndex index) {
    if (const std::uint32_t place = group_.find(index); place != no_index) return place;
    const Body& body = state.body_or_ground(index);
    return group_.add(ImpactGroup::Member{index, body.inverse_mass, body.inverse_inertia,
                                          velocity_at_this_moment(state, body)});
}

// Adds the contact if it closes now, or if it would pass the blow on rather than bounce in its
// turn. Returns whether it did.
bool Impacts::add_contact(State& state, std::uint32_t id, bool is_first, float elasticity) {
    const LaneAddress address = state.contacts[id].lane;
    const Lane lane = state.lanes[address];
    const float near = skin_of(state, id) + simultaneous_gap * state.contact_margin();
    const float threshold = min_speed(state, id, lane);
    const bool clustered =
        std::max(hits_[lane.slot_a()], hits_[lane.slot_b()]) >= hits_before_clustering;
    const bool supports = supports_left_ > 0 && (clustered || lane[restitution] < elasticity ||
                                                 bears_weight(state, lane, address.kind));

    std::array<Direction, 2> points{};
    std::uint32_t count = 0;
    bool closes = false;
    for (const Direction point : points_of(address.kind)) {
        const float closing = -opening_of(lane, point, state.solver_bodies.velocity);
        const float gap_now = gap_so_far(state, lane, point) - closing * state.clock.into_substep;
        // The second term is the rounding in the gap of a very fast body.
        if (gap_now > near + 1e-5F * closing * state.settings.step_seconds) continue;
        closes = closes || closing > threshold;
        if (closing > threshold || supports) points.at(count++) = point;
    }
    if (count == 0 || (is_first && !closes)) return false;
    if (!closes) --supports_left_;

    ImpactGroup::Row row{.a = member_for(state, state.contacts.nodes(id).a),
                         .b = member_for(state, state.contacts.nodes(id).b),
                         .restitution = closes ? lane[restitution] : 0,
                         .source = id};
    for (std::uint32_t i = 0; i < count; ++i) {
        row.direction = wrench_of(lane, points.at(i));
        row.paired = i + 1 < count;
        group_.add(row);
    }
    row.direction = wrench_of(lane, tangent);
    row.friction = lane[friction];
    row.goal = lane[belt_speed];
    row.point_count = count;
    if (row.friction > 0) group_.add(row);
    contacts_.push_back(id);
    return true;
}

void Impacts::add_joints(State& state, BodyIndex body) {
    if (joint_ends_.size() != 2 * state.active_joints.size()) {
        joint_ends_.clear();
        for (const JointIndex index : state.active_joints) {
            joint_ends_.push_back({state.joints[index].spec.a, index});
            joint_ends_.push_back({state.joints[index].spec.b, index});
        }
        std::ranges::sort(joint_ends_, {}, [](const JointEnd& end) {
            return std::pair{end.body, end.joint};
        });
    }
    const auto first = std::ranges::lower_bound(joint_ends_, body, {}, &JointEnd::body);
    const auto last = std::ranges::upper_bound(joint_ends_, body, {}, &JointEnd::body);
    for (const JointEnd& end : std::span{first, last}) {
        if (supports_left_ <= 0 || std::ranges::count(joints_, end.joint) > 0) continue;
        --supports_left_;
        joints_.push_back(end.joint);
        Joint& joint = state.joints[end.joint];
        const HeldDirections held = held_directions(state, joint);
        for (const BoundedWrench& direction : std::span{held.directions}.first(held.count)) {
            group_.add(ImpactGroup::Row{.a = member_for(state, joint.spec.a),
                                        .b = member_for(state, joint.spec.b),
                                        .direction = direction,
                                        .source = end.joint,
                                        .of_joint = true});
        }
    }
}

// Breadth first, so that the supports that are left out are the farthest.
void Impacts::gather(State& state, std::uint32_t first) {
    group_.clear();
    contacts_.clear();
    joints_.clear();
    const float elasticity = state.lanes[state.contacts[first].lane][restitution];
    supports_left_ = static_cast<int>(max_supports * std::min(elasticity, 1.0F));
    if (!add_contact(state, first, true, elasticity)) return;
    if (group_.rows().front().paired)
        supports_left_ = std::max(supports_left_, flat_landing_supports);
    for (std::size_t i = 0; i < group_.members().size(); ++i) {
        const BodyIndex index = group_.members()[i].body;
        if (!state.body_or_ground(index).dynamic()) continue;
        if (state.bodies[index].joint_count > 0 && supports_left_ > 0) add_joints(state, index);
        state.contacts.for_each_edge(index, [&](std::uint32_t id, BodyIndex /*other*/) {
            if (state.contacts[id].lane.valid() && contacts_.size() < max_group_contacts &&
                std::ranges::count(contacts_, id) == 0) {
                add_contact(state, id, false, elasticity);
            }
        });
    }
}

void Impacts::announce(State& state, StepReport& report) {
    for (const ImpactGroup::Row& row : group_.rows()) {
        if (row.impulse == 0) continue;
        if (report.wants_impulses && !row.of_joint && row.point_count == 0)
            report_impact(state, group_, row, report);
        if (row.of_joint) {
            Joint& joint = state.joints[row.source];
            add_to_load(state, joint, present_pose(state, joint).arm_b,
                        row.direction.wrench * row.impulse);
        } else if (!state.contacts[row.source].reported) {
            report_touch(state, row.source, state.solver_bodies.velocity, report);
        }
    }
}

void Impacts::apply(State& state, float elasticity, StepReport& report) {
    SolverBodies& bodies = state.solver_bodies;
    const Lane first = state.lanes[state.contacts[contacts_.front()].lane];
    const bool lossless =
        first[restitution] > 0 && first[impact_speed] < state.settings.bounce_speed();
    strays_.clear();
    for (const ImpactGroup::Member& member : group_.members()) {
        if (member.inverse_mass == 0) continue;
        Body& body = state.bodies[member.body];
        const Spatial change = member.change();
        // Changing both alike keeps the impact out of the next warm start.
        bodies.velocity[body.slot] = bodies.velocity[body.slot] + change;
        bodies.predicted[body.slot] = bodies.predicted[body.slot] + change;
        // The substep will move it as if it had had the new velocity from the start.
        bodies.travel[body.slot] = bodies.travel[body.slot] - change * state.clock.into_substep;
        body.rebounding = lossless;
        if (hits_[body.slot] == 0) struck_.push_back(body.slot);
        if (hits_[body.slot] < std::numeric_limits<std::uint8_t>::max()) ++hits_[body.slot];
        // A contact that is missed costs an elastic body its bounce, and any other only an overlap.
        if (has_strayed(state, body.slot, std::max(1 - elasticity, 0.0F))) {
            strays_.push_back(body.slot);
        }
    }
    if (!strays_.empty()) replan(state, strays_, report);
    hits_.resize(bodies.size());
    for (const ImpactGroup::Member& member : group_.members()) {
        if (member.inverse_mass == 0) continue;
        state.contacts.for_each_edge(
            member.body, [&](std::uint32_t id, BodyIndex /*other*/) { enqueue(state, id); });
    }
}

void Impacts::resolve(State& state, std::span<const std::uint32_t> closing, StepReport& report) {
    hits_.resize(state.solver_bodies.size());
    joint_ends_.clear();
    for (const std::uint32_t id : closing) enqueue(state, id);
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, later_in(state));
        const Event event = queue_.back();
        queue_.pop_back();
        // An impact that has put this one off has queued it again.
        if (time_of_impact(state, event.contact) > event.seconds) continue;
        state.clock.into_substep = event.seconds;
        gather(state, event.contact);
        if (contacts_.empty()) continue;
        const float elasticity = group_.solve();
        announce(state, report);
        apply(state, elasticity, report);
    }
    state.clock.into_substep = 0;
    for (const std::uint32_t slot : struck_) hits_[slot] = 0;
    struck_.clear();
}

}  // namespace thud::native
