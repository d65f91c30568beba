#pragma once

#include <vector>

#include <thud/geometry/pair_map.hpp>

#include "backends/box2d3/bodies.hpp"

namespace thud::box2d3 {

/// Box2D parts overlapping bodies by giving them speed, and in a stack they keep it. So the depth
/// that a contact gains all at once is hidden from the engine, and removed by moving the bodies.
/// The engine still sees, and answers, what a load presses a contact in by. Lengths are in meters.
class Overlaps {
public:
    Overlaps(Units units, float tolerance, float step_seconds);

    void begin_pass(const Bodies& bodies);
    /// Call for each contact that the engine is to solve, with its gap in the pass before.
    void hide(IdPair shapes, IdPair bodies, float earlier_gap, b2Manifold& manifold);
    /// After the step's last pass. No body goes farther than `max_move`.
    void push_out(Bodies& bodies, float max_move, std::vector<MovedBody>& moved);

private:
    struct Entry {
        IdPair shapes{};
        IdPair bodies{};
        Vec2 normal{};
        /// The gap that the engine sees.
        float gap = 0;
        float overlap = 0;
    };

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
    /// By body: whether it is dynamic, and the last pass hid a deep overlap of its.
    std::vector<bool> was_deep_;
    /// By body, and zero between steps.
    std::vector<Vec2> moves_;
};

}  // namespace thud::box2d3
