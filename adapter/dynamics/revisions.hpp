#pragma once

#include <cstdint>
#include <vector>

#include "model/body_table.hpp"

namespace thud::detail {

/// Whether a solid body stands still and gives way to nothing.
[[nodiscard]] inline bool is_wall(const BodyRecord& record) {
    return !record.dynamic() && record.velocity == Velocity{};
}

/// Counts the edits that outdate what was measured of the bodies in a simulator.
class Revisions {
public:
    /// Changes with the body's shape or with what it meets. Above zero once it has had pieces.
    [[nodiscard]] std::uint32_t of(BodyIndex body) const { return by_body_[body]; }
    /// Changes when a wall appears, or is moved or reshaped.
    [[nodiscard]] std::uint32_t of_walls() const { return walls_; }

    void note_pieces(BodyIndex body, const BodyRecord& record) {
        if (body >= by_body_.size()) by_body_.resize(std::size_t{body} + 1);
        ++by_body_[body];
        note_motion(record);
    }
    /// The body's pose or velocity has been set.
    void note_motion(const BodyRecord& record) {
        if (is_wall(record)) ++walls_;
    }

private:
    std::vector<std::uint32_t> by_body_;
    std::uint32_t walls_ = 0;
};

}  // namespace thud::detail
