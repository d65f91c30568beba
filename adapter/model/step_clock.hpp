#pragma once

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>

namespace thud::detail {

/// For how many steps something that the game asks for holds.
enum class Lasting : std::uint8_t { one_call, one_step };

/// How a call to `advance` or `step` lies across the steps. A frame's ends seldom fall on theirs.
struct FrameSpan {
    int steps = 0;
    /// The share of a step that had gone by when the frame began, and that has when it ends.
    float elapsed_before = 0;
    float overrun = 0;
    /// False for `step`, which takes none of the frames' time.
    bool on_clock = false;
};

/// Turns frame times into a count of fixed steps (Fiedler, "Fix Your Timestep!").
class StepClock {
public:
    explicit StepClock(double steps_per_second) : steps_per_second_(steps_per_second) {}

    [[nodiscard]] double step_seconds() const { return 1 / steps_per_second_; }

    FrameSpan add_frame(double seconds) {
        assert(seconds >= 0);
        const float elapsed_before = begun_share();
        constexpr double longest_frame = 0.25;
        // Without this, a frame of 1/60 s as a float would now and then run no step, then two.
        constexpr double rounding = 1e-5;
        const double steps =
            std::min(seconds * steps_per_second_, std::max(longest_frame * steps_per_second_, 1.0));
        owed_ += paused ? 0 : steps * time_scale;
        const double due = std::floor(owed_ + rounding);
        owed_ -= due;
        if (!paused && time_scale > 0) fraction_ = begun_share();
        return {static_cast<int>(due), elapsed_before, begun_share(), true};
    }

    /// Has bodies drawn where they are, as after a single step.
    void show_latest() { fraction_ = 1; }

    /// How far from the last step but one to the last bodies are drawn.
    [[nodiscard]] float fraction() const { return fraction_; }

    /// What the clock carries from one frame to the next.
    struct Saved {
        double time_scale = 1;
        bool paused = false;
        double owed = 0;
        float fraction = 1;
    };

    [[nodiscard]] Saved save() const { return {time_scale, paused, owed_, fraction_}; }
    void load(const Saved& saved) {
        time_scale = saved.time_scale;
        paused = saved.paused;
        owed_ = saved.owed;
        fraction_ = saved.fraction;
    }

    double time_scale = 1;
    bool paused = false;

private:
    [[nodiscard]] float begun_share() const { return static_cast<float>(std::max(owed_, 0.0)); }

    double steps_per_second_;
    /// In steps.
    double owed_ = 0;
    float fraction_ = 1;
};

}  // namespace thud::detail
