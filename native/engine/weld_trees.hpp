#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/joint.hpp"
#include "engine/wide_solver.hpp"

namespace thud::native {

struct State;

/// Solves welded bodies as one rigid body. One joint at a time, a load would reach only the next
/// body in each substep, and a beam would bend. A group with a loop, two anchors or a body that
/// cannot turn has no one answer for its loads, so it is left to the joint solver.
class WeldTrees {
public:
    /// Finds the trees among the active joints, and sets `Joint::in_weld_tree`.
    void find(State& state);
    /// Each does for the trees what its namesake in `joint_solver.hpp` does for other joints.
    void solve(State& state, std::uint8_t level, const SolverConstants& constants);
    void relax(State& state);
    void hold_together(State& state, std::uint8_t level);

private:
    /// One end of a weld, at a dynamic body.
    struct End {
        BodyIndex body = 0;
        JointIndex weld = 0;
    };

    /// A body of a tree. It comes after its parent. Only a root may be immovable.
    struct Part {
        BodyIndex body = 0;
        /// What ties it to its parent; `no_index` for a root.
        JointIndex weld = no_index;
        /// Counted from the root.
        std::uint32_t parent = 0;

        Vec2 weld_arm_b{};
        /// Of its centre of mass, from the root's.
        Vec2 place{};
        Spatial goal{};
        /// What its weld gives it and all beyond it. `on_b` is the torque about its centre.
        Wrench impulse{};
    };

    void straighten(State& state, const SolverConstants& constants, std::span<Part> tree);
    void grow(State& state, BodyIndex root, JointIndex only_weld);
    template <class Visit>
    void for_each_tree(const Visit& visit);
    static void make_rigid(const State& state, std::vector<Spatial>& velocities,
                           const SolverConstants& closing, std::span<Part> tree);
    static void follow_root(const State& state, const std::vector<Spatial>& velocities,
                            const SolverConstants& closing, std::span<Part> tree);
    static void keep_momentum(const State& state, const std::vector<Spatial>& velocities,
                              std::span<Part> tree);
    static void sum_loads(State& state, std::span<Part> tree, bool lasting);

    /// Sorted.
    std::vector<End> ends_;
    /// By slot.
    std::vector<std::uint8_t> reached_;
    std::vector<Part> parts_;
    /// Where each tree's parts end.
    std::vector<std::size_t> tree_ends_;
    /// By slot, and zero between uses.
    std::vector<Spatial> rates_;
};

}  // namespace thud::native
