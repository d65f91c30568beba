#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace thud::detail {

/// For how many steps something that the game asks for holds.
enum class Lasting : std::uint8_t { one_call, one_step };

/// Turns frame times into a count of fixed steps (Fiedler, "Fix Your Timestep!").
class StepClock {
public:
    explicit StepClock(double steps_per_second) : steps_per_second_(steps_per_second) {}

    [[nodiscard]] double step_seconds() const { return 1 / steps_per_second_; }

    /// Returns how many steps have fallen due.
    int add_frame(double seconds) {
        constexpr double longest_frame = 0.25;
        // Without this, a frame of 1/60 s as a float would now and then run no step, then two.
        constexpr double rounding = 1e-5;
        const double steps =
            std::min(seconds * steps_per_second_, std::max(longest_frame * steps_per_second_, 1.0));
        owed_ += paused ? 0 : steps * time_scale;
        const double due = std::floor(owed_ + rounding);
        owed_ -= due;
        if (!paused && time_scale > 0) fraction_ = static_cast<float>(std::max(owed_, 0.0));
        return static_cast<int>(due);
    }

    /// Has bodies drawn where they are, as after a single step.
    void show_latest() { fraction_ = 1; }

    /// How far from the last step but one to the last bodies are drawn.
    [[nodiscard]] float fraction() const { return fraction_; }

    double time_scale = 1;
    bool paused = false;

private:
    double steps_per_second_;
    /// In steps.
    double owed_ = 0;
    float fraction_ = 1;
};

}  // namespace thud::detail
