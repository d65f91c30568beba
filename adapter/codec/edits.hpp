#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>

#include <thud/tile_grid.hpp>
#include <thud/world.hpp>

#include "model/format_version.hpp"

// The one list of a world's edits, which the journal, the replay and the random tests all read.
// A row has the code that files hold, the format version that brought it, a name, the method of
// `World`, and the types of its arguments. Code 12 is `Entry::slide`.
// clang-format off
#define THUD_EDITS(EDIT) \
    EDIT(6, 1, create, create, BodyDef) \
    EDIT(7, 1, destroy, destroy, BodyId) \
    EDIT(8, 1, teleport, teleport, BodyId, Vec2) \
    EDIT(9, 1, teleport_turned, teleport, BodyId, Vec2, Angle) \
    EDIT(10, 1, move_to, move_to, BodyId, Vec2) \
    EDIT(11, 1, move_to_turned, move_to, BodyId, Vec2, Angle) \
    EDIT(13, 1, set_velocity, set_velocity, BodyId, Vec2) \
    EDIT(14, 1, set_spin, set_spin, BodyId, Angle) \
    EDIT(15, 1, apply_impulse, apply_impulse, BodyId, Vec2) \
    EDIT(16, 1, apply_impulse_at, apply_impulse, BodyId, Vec2, Vec2) \
    EDIT(17, 1, apply_force, apply_force, BodyId, Vec2) \
    EDIT(18, 1, apply_force_at, apply_force, BodyId, Vec2, Vec2) \
    EDIT(19, 1, apply_torque, apply_torque, BodyId, float) \
    EDIT(20, 1, wake, wake, BodyId) \
    EDIT(21, 1, set_motion, set_motion, BodyId, Motion) \
    EDIT(22, 1, set_shape, set_shape, BodyId, Shape) \
    EDIT(23, 1, set_density, set_density, BodyId, float) \
    EDIT(24, 1, set_friction, set_friction, BodyId, float) \
    EDIT(25, 1, set_restitution, set_restitution, BodyId, float) \
    EDIT(26, 1, set_linear_damping, set_linear_damping, BodyId, float) \
    EDIT(27, 1, set_angular_damping, set_angular_damping, BodyId, float) \
    EDIT(28, 1, set_gravity_scale, set_gravity_scale, BodyId, float) \
    EDIT(29, 1, set_fixed_rotation, set_fixed_rotation, BodyId, bool) \
    EDIT(30, 1, set_sensor, set_sensor, BodyId, bool) \
    EDIT(31, 1, set_one_way, set_one_way, BodyId, bool) \
    EDIT(32, 1, set_enabled, set_enabled, BodyId, bool) \
    EDIT(33, 1, set_filter, set_filter, BodyId, Filter) \
    EDIT(34, 1, set_user, set_user, BodyId, UserData) \
    EDIT(35, 1, set_ignored, set_ignored, BodyId, BodyId, bool) \
    EDIT(36, 1, drop_through, drop_through, BodyId) \
    EDIT(37, 1, set_tile, set_tile, BodyId, Cell, Tile) \
    EDIT(38, 1, grab, grab, BodyId, Vec2, DragMode) \
    EDIT(39, 1, drag, drag, BodyId, Vec2) \
    EDIT(40, 1, release, release, BodyId, Release) \
    EDIT(41, 1, create_joint, create_joint, JointDef) \
    EDIT(42, 1, destroy_joint, destroy_joint, JointId) \
    EDIT(43, 1, set_motor, set_motor, JointId, Motor) \
    EDIT(44, 1, set_gravity, set_gravity, Vec2) \
    EDIT(45, 2, add_part, add_part, BodyId, BodyPart) \
    EDIT(46, 2, remove_part, remove_part, BodyId, std::string) \
    EDIT(47, 2, set_part_enabled, set_part_enabled, BodyId, std::string, bool) \
    EDIT(48, 2, set_surface_speed, set_surface_speed, BodyId, float) \
    EDIT(49, 2, set_rolling_resistance, set_rolling_resistance, BodyId, float) \
    EDIT(50, 2, set_bumper_speed, set_bumper_speed, BodyId, float) \
    EDIT(51, 2, set_break_impulse, set_break_impulse, BodyId, float) \
    EDIT(52, 2, set_mass, set_mass, BodyId, std::optional<float>) \
    EDIT(53, 2, set_center_of_mass, set_center_of_mass, BodyId, OptionalVec2) \
    EDIT(54, 2, set_inertia, set_inertia, BodyId, std::optional<float>) \
    EDIT(55, 2, set_can_sleep, set_can_sleep, BodyId, bool) \
    EDIT(56, 2, set_field, set_field, BodyId, std::optional<ForceField>) \
    EDIT(57, 2, apply_angular_impulse, apply_angular_impulse, BodyId, float) \
    EDIT(58, 2, apply_force_if_awake, apply_force_if_awake, BodyId, Vec2) \
    EDIT(59, 2, explode, explode, ExplosionDef) \
    EDIT(60, 2, set_length, set_length, JointId, float) \
    EDIT(61, 2, set_angle_limits, set_angle_limits, JointId, std::optional<AngleLimits>) \
    EDIT(62, 2, set_travel_limits, set_travel_limits, JointId, std::optional<TravelLimits>) \
    EDIT(63, 2, set_spring, set_spring, JointId, float, float) \
    EDIT(64, 2, set_break_force, set_break_force, JointId, std::optional<float>) \
    EDIT(65, 2, set_break_torque, set_break_torque, JointId, std::optional<float>) \
    EDIT(66, 2, set_target, set_target, JointId, Vec2, Angle) \
    EDIT(67, 2, set_parts, set_parts, BodyId, std::vector<BodyPart>)
// clang-format on

namespace thud::detail {

/// The first byte of an entry in a recording. An edit's arguments follow it, and after them the
/// handle of any joint that it made.
enum class Entry : std::uint8_t {
    /// With the `FrameSpan` of a call to `advance` or `step`.
    begin_frame,
    step,
    end_frame,
    /// The handlers and listeners of the last step have made their edits.
    step_answered,
    detect,
    /// With a snapshot.
    restore,
    /// With a body, whose last `move_to` came from `move_and_slide`.
    slide = 12,
#define THUD_EDIT_CODE(code, version, entry, ...) entry = (code),
    THUD_EDITS(THUD_EDIT_CODE)
#undef THUD_EDIT_CODE
};

constexpr bool is_edit(Entry entry) {
    return entry > Entry::restore;
}

/// A row of the list.
template <Entry>
struct Edit;

#define THUD_EDIT_ROW(code, version, edit, function, ...)                                   \
    template <>                                                                             \
    struct Edit<Entry::edit> {                                                              \
        using Arguments = std::tuple<__VA_ARGS__>;                                          \
        static constexpr Entry entry = Entry::edit;                                         \
        static constexpr FormatVersion since = (version);                                   \
        static constexpr std::string_view name = #edit;                                     \
        static constexpr std::string_view method = #function;                               \
        static auto apply(World& world, const Arguments& arguments) {                       \
            return std::apply([&](const auto&... each) { return world.function(each...); }, \
                              arguments);                                                   \
        }                                                                                   \
    };
THUD_EDITS(THUD_EDIT_ROW)
#undef THUD_EDIT_ROW

/// Calls `visit(Edit<...>{})` for each row.
template <class Visit>
void for_each_edit(Visit&& visit) {
#define THUD_EDIT_VISIT(code, version, entry, ...) visit(Edit<Entry::entry>{});
    THUD_EDITS(THUD_EDIT_VISIT)
#undef THUD_EDIT_VISIT
}

}  // namespace thud::detail
