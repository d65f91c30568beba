#pragma once

#include <cstdint>
#include <vector>

#include <thud/geometry/simulation.hpp>

namespace thud::detail {

/// The velocities that bodies had when an engine last asked about their contacts. It tells of
/// impulses only once it has solved them, and by then these are gone.
class VelocitiesBefore {
public:
    /// Call before each search for contacts.
    void forget() { ++round_; }

    void note(BodyIndex body, const Velocity& velocity, const Pose& pose = {}) {
        if (body >= entries_.size()) entries_.resize(std::size_t{body} + 1);
        entries_[body] = {velocity, pose, round_};
    }
    [[nodiscard]] bool has(BodyIndex body) const {
        return body < entries_.size() && entries_[body].round == round_;
    }
    /// An engine does not ask about a body that sleeps until the solver wakes it.
    [[nodiscard]] Velocity of(BodyIndex body) const {
        return has(body) ? entries_[body].velocity : Velocity{};
    }

    /// If it was noted.
    [[nodiscard]] const Pose& pose_of(BodyIndex body) const { return entries_[body].pose; }

private:
    struct Entry {
        Velocity velocity{};
        Pose pose{};
        std::uint64_t round = 0;
    };

    std::vector<Entry> entries_;
    std::uint64_t round_ = 1;
};

}  // namespace thud::detail
