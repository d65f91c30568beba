#pragma once

#include <cstdint>
#include <vector>

#include "engine/contact_lanes.hpp"
#include "engine/union_find.hpp"

namespace thud::native {

struct State;

/// A kinematic body has no limit to its force. Between it and a wall or another, bodies would be
/// pressed until they buckled and shot off. So its advance becomes overlap: between the body that
/// it drives and the next, or with the driven body itself if a wall is next.
class Crushes {
public:
    /// For the rest of the step. `islands` has a set of solver slots for each. Returns whether a
    /// kinematic body is driving hard into anything.
    bool relieve(State& state, UnionFind& islands);

    /// Of an island's root, after `relieve` has returned true.
    [[nodiscard]] bool is_rammed(std::uint32_t root) const {
        return !slots_[root].rammed.is_empty();
    }
    [[nodiscard]] bool is_crushed(std::uint32_t root) const { return slots_[root].crushed; }

private:
    struct Slot {
        /// Of an island's root: around the directions in which kinematic bodies drive hard into it,
        /// and whether something that stands still pushes back against those.
        Bounds rammed = Bounds::empty();
        bool crushed = false;
        /// Of a body: whether that presses on it directly, and else how far it is yet to be driven.
        bool cornered = false;
        Vec2 drive{};
    };

    /// Where a kinematic body drives hard into another.
    struct Jaw {
        std::uint32_t root = 0;
        std::uint32_t kinematic = 0;
        std::uint32_t driven = 0;
        Vec2 axis{};
    };

    bool find_rammers(State& state, UnionFind& islands);
    void find_backing(State& state, UnionFind& islands);
    void find_closing_jaws();
    void unload(State& state, UnionFind& islands);
    void make_way(State& state, Lane lane, LaneKind kind) const;

    std::vector<Slot> slots_;
    /// Contacts with kinematic bodies that advance.
    std::vector<std::uint32_t> rammers_;
    std::vector<Jaw> jaws_;
};

}  // namespace thud::native
