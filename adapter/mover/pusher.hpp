#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "mover/surroundings.hpp"

namespace thud::detail {

/// Works out how far a dynamic body can be pushed. To a simulator a mover is unstoppable, so it
/// must never be sent farther than the row of crates in front of it can go.
class Pusher {
public:
    Pusher(const MoverParts& parts, const MoverMemories& memories)
        : parts_(parts), memories_(memories) {}

    /// How far `body` gives way along the unit `direction` in one move, in pixels. A body heavier
    /// than `max_mass` does not, whether it is this one or one behind it.
    [[nodiscard]] float room_for(BodyIndex body, Vec2 direction, Vec2 up, float max_mass);

private:
    float room_at_depth(BodyIndex body, std::size_t depth);
    float free_run(Surroundings& around, float inset, std::size_t depth);

    MoverParts parts_;
    const MoverMemories& memories_;

    Vec2 direction_{};
    Vec2 up_{};
    float wanted_ = 0;
    float max_mass_ = 0;
    /// The room of each body that this push has reached.
    std::vector<std::pair<BodyIndex, float>> reached_;
    /// One for each place in the row.
    std::deque<Surroundings> surroundings_;
};

}  // namespace thud::detail
