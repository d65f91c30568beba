#pragma once

#include <algorithm>
#include <utility>

namespace thud::native {

/// Says whether to share the next step among threads, by timing a few steps of each kind now and
/// then. On cores with no common cache, handing bodies to and fro can cost more than it saves, and
/// the system moves threads as it likes. Results do not depend on the answer.
class SharingTrial {
public:
    /// A trial's steps are then a twentieth of all, and a wrong choice lasts about a second.
    static constexpr int steps_between_trials = 57;
    /// The first refills the caches, and the better of the other two counts.
    static constexpr int trial_steps = 3;

    [[nodiscard]] bool shares() const {
        return steps_ < steps_between_trials ? prefers_sharing_ : !prefers_sharing_;
    }

    /// Call after each step.
    void note_step(double seconds) {
        const double better = std::min(seconds, std::exchange(last_seconds_, seconds));
        if (++steps_ == steps_between_trials) seconds_to_beat_ = better;
        if (steps_ < steps_between_trials + trial_steps) return;
        if (better < seconds_to_beat_) prefers_sharing_ = !prefers_sharing_;
        steps_ = 0;
    }

private:
    bool prefers_sharing_ = true;
    int steps_ = 0;
    double last_seconds_ = 0;
    double seconds_to_beat_ = 0;
};

}  // namespace thud::native
