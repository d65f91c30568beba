#pragma once

#include <vector>

#include <thud/geometry/index_set.hpp>
#include <thud/geometry/pair_map.hpp>

#include "backends/box2d3/bodies.hpp"

namespace thud::box2d3 {

/// Box2D parts overlapping bodies by giving them speed, and in a stack they keep it. So the depth
/// that a contact gains all at once is hidden from the engine, and removed by moving the bodies.
/// The engine still sees, and answers, what a load presses a contact in by. Lengths are in meters.
class Overlaps {
public:
    struct Setting {
        /// Either body is hemmed in.
        bool crowded = false;
        /// One of them is not dynamic.
        bool against_wall = false;
    };

    Overlaps(Units units, float tolerance, float step_seconds);

    /// The game has made, moved or reshaped the body since the last step.
    void note_placement(BodyIndex body) { just_placed_.insert(body); }
    void begin_pass(const Bodies& bodies);
    /// Call for each contact that the engine is to solve, with its gap in the pass before.
    void hide(IdPair shapes, IdPair bodies, float earlier_gap, Setting setting,
              b2Manifold& manifold);
    /// After the step's last pass. No body goes farther than `max_move`.
    void push_out(Bodies& bodies, float max_move, std::vector<MovedBody>& moved);

private:
    struct Depth {
        /// What is hidden from the engine.
        float overlap = 0;
        /// Whether it has been deep ever since one of the bodies was placed.
        bool placed = false;
    };

    struct Entry {
        IdPair shapes{};
        IdPair bodies{};
        Vec2 normal{};
        /// The gap that the engine sees.
        float gap = 0;
        Depth depth{};
    };

    [[nodiscard]] float deep() const { return tolerance_ / 2; }
    [[nodiscard]] bool was_deep(IdPair bodies) const {
        return was_deep_.contains(bodies.a) || was_deep_.contains(bodies.b);
    }
    [[nodiscard]] Depth depth_of(IdPair shapes, IdPair bodies, float earlier_gap, float gap,
                                 Setting setting) const;
    [[nodiscard]] float opening_of(const Entry& entry) const {
        return dot(moves_[entry.bodies.b] - moves_[entry.bodies.a], entry.normal);
    }
    /// Returns whether any contact asked for more.
    bool relax(const Bodies& bodies, float max_move, bool evenly, bool walls_only);

    Units units_;
    float tolerance_;
    /// A contact that deepens by more in a pass is not being pressed in by a load.
    float max_growth_;
    /// Those that overlap, or all of them if any did in the pass before.
    std::vector<Entry> entries_;
    bool lists_all_ = false;
    std::uint16_t last_point_id_ = 0;
    /// What the last pass left, with their places by their shapes.
    std::vector<Entry> earlier_;
    PairMap earlier_of_pair_;
    IndexSet just_placed_;
    /// The dynamic bodies that had a `placed` contact in the last pass.
    IndexSet was_deep_;
    /// By body, and zero between steps.
    std::vector<Vec2> moves_;
};

}  // namespace thud::box2d3
