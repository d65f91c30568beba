#include "engine/weld_trees.hpp"

#include <algorithm>
#include <utility>

#include "engine/joint_motion.hpp"

namespace thud::native {
namespace {

constexpr SolverConstants no_closing{.substep_seconds = 1, .bias_rate = 0};

bool is_free(const State& state, BodyIndex index) {
    const Body& body = state.body_or_ground(index);
    return body.dynamic() && body.moving();
}

BodyIndex other_end(const Joint& joint, BodyIndex body) {
    return joint.spec.a == body ? joint.spec.b : joint.spec.a;
}

Vec2 velocity_at(const Spatial& velocity, Vec2 arm) {
    return velocity.linear + perpendicular(arm) * velocity.angular;
}

/// The impulse that gives a body a velocity, with its torque in `on_b`.
Wrench impulse_to_reach(const State& state, const std::vector<Spatial>& velocities, BodyIndex index,
                        const Spatial& goal) {
    const Body& body = state.bodies[index];
    const Spatial& now = velocities[body.slot];
    const Vec2 change = goal.linear - now.linear;
    return {double{change.x} / body.inverse_mass, double{change.y} / body.inverse_mass, 0,
            double{goal.angular - now.angular} / body.inverse_inertia};
}

/// The torque of such an impulse about a point from which the body lies at `arm`.
double torque_about(Vec2 arm, const Wrench& impulse) {
    return impulse.on_b + arm.x * impulse.y - arm.y * impulse.x;
}

}  // namespace

// An immovable root may hold several trees, so it is given the one weld that starts this one.
void WeldTrees::grow(State& state, BodyIndex root, JointIndex only_weld) {
    const std::size_t first = parts_.size();
    bool is_tree = true;
    const auto add = [&](BodyIndex body, JointIndex weld, std::size_t parent) {
        if (!is_free(state, body) || std::exchange(reached_[state.bodies[body].slot], 1) != 0) {
            is_tree = false;
            return;
        }
        if (state.bodies[body].inverse_inertia == 0) is_tree = false;
        parts_.push_back({body, weld, static_cast<std::uint32_t>(parent)});
    };
    if (only_weld == no_index) {
        add(root, no_index, 0);
    } else {
        parts_.push_back({root});
        add(other_end(state.joints[only_weld], root), only_weld, 0);
    }
    for (std::size_t i = only_weld == no_index ? first : first + 1; i < parts_.size(); ++i) {
        const BodyIndex body = parts_[i].body;
        const auto first_end = std::ranges::lower_bound(ends_, body, {}, &End::body);
        const auto last_end = std::ranges::upper_bound(ends_, body, {}, &End::body);
        for (const End& end : std::span{first_end, last_end}) {
            if (end.weld == parts_[i].weld) continue;
            add(other_end(state.joints[end.weld], body), end.weld, i - first);
        }
    }
    if (!is_tree) {
        parts_.resize(first);
        return;
    }
    for (const Part& part : std::span{parts_}.subspan(first + 1)) {
        state.joints[part.weld].in_weld_tree = true;
    }
    tree_ends_.push_back(parts_.size());
}

void WeldTrees::find(State& state) {
    ends_.clear();
    parts_.clear();
    tree_ends_.clear();
    for (const JointIndex index : state.angle_locks) {
        Joint& joint = state.joints[index];
        joint.in_weld_tree = false;
        if (!locks_of(joint.spec.kind).all()) continue;
        for (const BodyIndex body : {joint.spec.a, joint.spec.b}) {
            if (is_free(state, body)) ends_.push_back({body, index});
        }
    }
    if (ends_.empty()) return;
    std::ranges::sort(ends_, {}, [](const End& end) { return std::pair{end.body, end.weld}; });
    reached_.assign(state.solver_bodies.size(), 0);
    for (const End& end : ends_) {
        const BodyIndex other = other_end(state.joints[end.weld], end.body);
        if (!is_free(state, other)) grow(state, other, end.weld);
    }
    for (const End& end : ends_) grow(state, end.body, no_index);
}

// Gives each part the velocity that follows from the root's, and that closes its weld's error.
void WeldTrees::follow_root(const State& state, const std::vector<Spatial>& velocities,
                            const SolverConstants& closing, std::span<Part> tree) {
    // A free tree gets its rigid motion from `keep_momentum`. Starting from the root's own spin
    // would leave a rounding error times the tree's length, which grows with each substep.
    const BodyIndex root = tree[0].body;
    tree[0].goal = is_free(state, root) ? Spatial{} : velocities[state.body_or_ground(root).slot];
    for (Part& part : tree.subspan(1)) {
        const Joint& weld = state.joints[part.weld];
        const JointPose pose = present_pose(state, weld);
        const bool is_b = weld.spec.b == part.body;
        const auto speed_for = [&](float error) {
            return static_cast<float>(closing_speed(state, closing, is_b ? -error : error));
        };
        const Part& parent = tree[part.parent];
        const Vec2 parent_arm = is_b ? pose.arm_a : pose.arm_b;
        const Vec2 own_arm = is_b ? pose.arm_b : pose.arm_a;
        const Spatial at_anchor{velocity_at(parent.goal, parent_arm) +
                                    Vec2{speed_for(pose.span.x), speed_for(pose.span.y)},
                                parent.goal.angular + speed_for(pose.angle)};
        part.goal = {velocity_at(at_anchor, -own_arm), at_anchor.angular};
        part.place = parent.place + parent_arm - own_arm;
        part.weld_arm_b = pose.arm_b;
    }
}

// Adds to the goals the one rigid motion with which they take no impulse from outside.
void WeldTrees::keep_momentum(const State& state, const std::vector<Spatial>& velocities,
                              std::span<Part> tree) {
    double mass = 0;
    double moment_x = 0;
    double moment_y = 0;
    for (const Part& part : tree) {
        const double own = 1 / double{state.bodies[part.body].inverse_mass};
        mass += own;
        moment_x += own * part.place.x;
        moment_y += own * part.place.y;
    }
    const Vec2 center{static_cast<float>(moment_x / mass), static_cast<float>(moment_y / mass)};

    double inertia = 0;
    Wrench total;
    for (const Part& part : tree) {
        const Body& body = state.bodies[part.body];
        const Vec2 arm = part.place - center;
        const Wrench impulse = impulse_to_reach(state, velocities, part.body, part.goal);
        inertia +=
            1 / double{body.inverse_inertia} + double{length_squared(arm)} / body.inverse_mass;
        total = total + Wrench{impulse.x, impulse.y, 0, torque_about(arm, impulse)};
    }
    const Spatial excess{{static_cast<float>(total.x / mass), static_cast<float>(total.y / mass)},
                         static_cast<float>(total.on_b / inertia)};
    for (Part& part : tree) {
        part.goal = {part.goal.linear - velocity_at(excess, part.place - center),
                     part.goal.angular - excess.angular};
    }
}

// Leaves in each part the impulse that it took.
void WeldTrees::make_rigid(const State& state, std::vector<Spatial>& velocities,
                           const SolverConstants& closing, std::span<Part> tree) {
    follow_root(state, velocities, closing, tree);
    if (is_free(state, tree[0].body)) keep_momentum(state, velocities, tree);
    for (Part& part : tree) {
        part.impulse = {};
        if (!is_free(state, part.body)) continue;
        part.impulse = impulse_to_reach(state, velocities, part.body, part.goal);
        velocities[state.bodies[part.body].slot] = part.goal;
    }
}

// From the leaves in: a weld carries the impulse of everything beyond it.
void WeldTrees::sum_loads(State& state, std::span<Part> tree, bool lasting) {
    for (std::size_t i = tree.size() - 1; i > 0; --i) {
        const Part& part = tree[i];
        Part& parent = tree[part.parent];
        const Wrench& own = part.impulse;
        const double on_parent = torque_about(part.place - parent.place, own);
        parent.impulse = parent.impulse + Wrench{own.x, own.y, 0, on_parent};

        Joint& weld = state.joints[part.weld];
        const Wrench impulse = weld.spec.b == part.body
                                   ? Wrench{own.x, own.y, on_parent, own.on_b}
                                   : Wrench{own.x, own.y, own.on_b, on_parent} * -1;
        if (lasting) weld.applied = impulse;
        add_to_load(state, weld, part.weld_arm_b, impulse);
    }
}

// A blow bends a weld by stopping or turning one small part. To close that error as a speed would
// swing all that lies beyond, or kick the tree off what it hit, and so add a great deal of energy.
// So it is closed by a move.
void WeldTrees::straighten(State& state, const SolverConstants& constants, std::span<Part> tree) {
    std::vector<Spatial>& travel = state.solver_bodies.travel;
    rates_.resize(travel.size());
    make_rigid(state, rates_, constants, tree);
    for (const Part& part : tree) {
        if (!is_free(state, part.body)) continue;
        const std::uint32_t slot = state.bodies[part.body].slot;
        travel[slot] = travel[slot] + std::exchange(rates_[slot], {}) * constants.substep_seconds;
    }
}

template <class Visit>
void WeldTrees::for_each_tree(const Visit& visit) {
    std::size_t first = 0;
    for (const std::size_t end : tree_ends_) {
        visit(std::span{parts_}.subspan(first, end - first));
        first = end;
    }
}

void WeldTrees::solve(State& state, std::uint8_t level, const SolverConstants& constants) {
    std::vector<Spatial>& predicted = state.solver_bodies.predicted;
    for_each_tree([&](std::span<Part> tree) {
        if (state.bodies[tree.back().body].level != level) return;
        // The prediction repeats the last impulse, which this one replaces.
        for (const Part& part : tree.subspan(1)) {
            const Joint& weld = state.joints[part.weld];
            change_velocities(state, predicted, weld, weld.applied * -1);
        }
        make_rigid(state, predicted, no_closing, tree);
        sum_loads(state, tree, true);
        straighten(state, constants, tree);
    });
}

void WeldTrees::relax(State& state) {
    for_each_tree([&](std::span<Part> tree) {
        make_rigid(state, state.solver_bodies.velocity, no_closing, tree);
        sum_loads(state, tree, false);
    });
}

void WeldTrees::hold_together(State& state, std::uint8_t level) {
    for_each_tree([&](std::span<Part> tree) {
        if (state.bodies[tree.back().body].level == level)
            make_rigid(state, state.solver_bodies.travel, no_closing, tree);
    });
}

}  // namespace thud::native
