#pragma once

#include <vector>

#include <thud/geometry/pose.hpp>
#include <thud/handle.hpp>

namespace thud::detail {

/// What a body's last move left for its next. Platforms are followed by how far they have gone
/// since then, so it does not matter how many steps ran in between.
struct MoverMemory {
    struct Sighting {
        BodyId body{};
        Pose pose{};
    };

    BodyId mover{};
    Vec2 position{};
    /// Null in the air.
    BodyId ground{};
    /// Where it stood on the ground, from `position`.
    Vec2 foothold{};
    /// The bodies nearby that can move.
    std::vector<Sighting> sightings{};
    /// Of length 1, or zero if it is not known.
    Vec2 up{};
    /// The step count at the time.
    std::uint64_t step = 0;
};

/// By body index. An entry counts only while its `mover` lives.
using MoverMemories = std::vector<MoverMemory>;

}  // namespace thud::detail
