#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "model/body_table.hpp"

namespace thud::detail {

/// Counts the steps, and knows which bodies moved in them.
class MoveLog {
public:
    explicit MoveLog(BodyTable& bodies) : bodies_(bodies) {}

    [[nodiscard]] std::uint64_t step_count() const { return step_count_; }
    void set_step_count(std::uint64_t count) { step_count_ = count; }

    /// Call before any move of the coming step is recorded.
    void begin_step() { still_moving_ = 0; }
    void count_step() { ++step_count_; }

    /// The step just counted has brought the body from `previous` to the pose in its record.
    void record_move(BodyIndex body, const Pose& previous) { record(body, previous, step_count_); }
    /// The same for the step that is about to be counted.
    void record_coming_move(BodyIndex body, const Pose& previous) {
        record(body, previous, step_count_ + 1);
    }
    /// The body is listed once the next call's steps are over.
    void record_teleport(BodyId body);
    /// Call when a body may be about to go.
    void note_removal() { still_moving_ = 0; }

    [[nodiscard]] bool moved_in_last_step(BodyIndex body) const {
        return bodies_[body].moved_in_step == static_cast<std::uint32_t>(step_count_);
    }
    /// Where to draw the body, at `fraction` of the way through the last step.
    [[nodiscard]] Pose drawn_pose(BodyIndex body, float fraction) const {
        const BodyRecord& record = bodies_[body];
        if (!moved_in_last_step(body)) return record.pose;
        if (fraction == 0) return record.previous;
        return interpolate(record.previous, record.pose, fraction);
    }

    /// The list behind `World::moved`.
    [[nodiscard]] const std::vector<BodyId>& listed() const { return listed_; }
    /// Around each `advance` or `step`.
    void begin_call();
    void end_call();
    /// After a restore, any of them may be somewhere new.
    void list_actors();

private:
    void record(BodyIndex body, const Pose& previous, std::uint64_t step) {
        BodyRecord& record = bodies_[body];
        record.previous = previous;
        const auto stamp = static_cast<std::uint32_t>(step);
        if (std::exchange(record.moved_in_step, stamp) != stamp) ++still_moving_;
        list(body);
    }
    void list(BodyIndex body) {
        if (!std::exchange(bodies_[body].listed_as_moved, true)) {
            listed_.push_back(bodies_.id_of(body));
        }
    }

    BodyTable& bodies_;
    std::uint64_t step_count_ = 0;
    std::vector<BodyId> listed_;
    /// At least this many of those are alive and moved in the last step.
    std::size_t still_moving_ = 0;
    std::vector<BodyId> teleported_;
};

}  // namespace thud::detail
