#pragma once

#include <cassert>
#include <optional>
#include <vector>

#include "backends/box2d3/body.hpp"

namespace thud::box2d3 {

/// A world's bodies by index. A step visits only those that were edited or that the engine moved.
class Bodies {
public:
    void add(BodyIndex index, Body body);
    void remove(BodyIndex index);

    [[nodiscard]] bool contains(BodyIndex index) const {
        return index < slots_.size() && slots_[index].body;
    }
    [[nodiscard]] const Body& operator[](BodyIndex index) const {
        assert(contains(index));
        return *slots_[index].body;
    }
    /// Lists the body for the next step.
    Body& edit(BodyIndex index);
    void edit_all();
    /// Ignores `ground_body`.
    void add_holds(BodyIndex index, int count);

    /// Returns the most strides that any body is set to take in the step.
    [[nodiscard]] float begin_step(Vec2 gravity, float step_seconds, float lead_seconds);
    void begin_pass() const;
    /// `share` is the part of the step that the pass took.
    void end_pass(b2WorldId world, float share, std::vector<MovedBody>& moved);
    /// Before `end_pass`: puts back those that diverged in the pass, and returns them.
    [[nodiscard]] std::vector<BodyIndex> recover(b2WorldId world);
    /// After `end_pass`: moves a dynamic body by so many pixels, and keeps it awake.
    void shift(BodyIndex index, Vec2 move, std::vector<MovedBody>& moved);
    void end_step();

private:
    struct Slot {
        /// Where the body was last put in a list of moved bodies.
        std::uint32_t moved_at = 0;
        bool listed = false;
        std::optional<Body> body;
    };

    void list_as_moved(BodyIndex index, std::vector<MovedBody>& moved);

    std::vector<Slot> slots_;
    /// Those that are due in the next step, and in the one that is running.
    std::vector<BodyIndex> listed_;
    std::vector<BodyIndex> due_;
    /// The most strides in a step, at the pace of the last pass.
    float pace_ = 0;
};

}  // namespace thud::box2d3
