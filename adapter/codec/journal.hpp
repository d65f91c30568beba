#pragma once

#include <cstdint>

#include "codec/value_codec.hpp"
#include "model/step_clock.hpp"

namespace thud::detail {

/// The first byte of an entry in a recording. Stored files hold these numbers, so add only at the
/// end. An edit is followed by the arguments of the `World` function of its name.
enum class Entry : std::uint8_t {
    /// With the `FrameSpan` of a call to `advance` or `step`.
    begin_frame,
    step,
    end_frame,
    /// All that answered the last step has been done.
    step_answered,
    detect,
    restore,
    create,
    destroy,
    teleport,
    teleport_turned,
    move_to,
    move_to_turned,
    /// The last `move_to` of this body came from `move_and_slide`.
    slide,
    set_velocity,
    set_spin,
    apply_impulse,
    apply_impulse_at,
    apply_force,
    apply_force_at,
    apply_torque,
    wake,
    set_motion,
    set_shape,
    set_density,
    set_friction,
    set_restitution,
    set_linear_damping,
    set_angular_damping,
    set_gravity_scale,
    set_fixed_rotation,
    set_sensor,
    set_one_way,
    set_enabled,
    set_filter,
    set_user,
    set_ignored,
    drop_through,
    set_tile,
    grab,
    drag,
    release,
    /// With the handle that it gave, last.
    create_joint,
    destroy_joint,
    set_motor,
    set_gravity,
};

/// Writes the entries of a recording.
class Journal {
public:
    template <class... Arguments>
    void write(Entry entry, const Arguments&... arguments) {
        out_(static_cast<std::uint8_t>(entry), arguments...);
        if (entry == Entry::step) ++steps_;
    }

    /// For the snapshots among them.
    [[nodiscard]] Writer& out() { return out_; }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

private:
    Writer out_;
    std::uint64_t steps_ = 0;
};

}  // namespace thud::detail

namespace thud::bytes {

template <class Archive>
void transfer(Archive& archive, detail::FrameSpan& frame) {
    auto& [steps, elapsed_before, overrun, on_clock] = frame;
    archive(steps, elapsed_before, overrun, on_clock);
    require(steps >= 0 && std::min(elapsed_before, overrun) >= 0 &&
                std::max(elapsed_before, overrun) <= 1,
            "a frame's length is out of range");
}

}  // namespace thud::bytes
