#include "replay/edit_reader.hpp"

#include <tuple>

#include "world/world_access.hpp"

namespace thud::detail {
namespace {

/// Picks one of several functions of the same name, by what it takes after the body.
template <class... Parameters>
using Taking = void (World::*)(BodyId, Parameters...);

}  // namespace

template <>
JointId EditReader::argument<JointId>() {
    const auto recorded = in_.next<JointId>();
    const auto actual = joints_.find(recorded);
    return actual != joints_.end() ? actual->second : recorded;
}

template <class Edit>
void EditReader::attempt(const Edit& edit) {
    if (world_ == nullptr) return;
    try {
        edit();
    } catch (const Error&) {
        ++refused_;
    }
}

template <class Result, class... Parameters>
void EditReader::call(Result (World::*function)(Parameters...)) {
    // Braces fix the order in which the arguments are read.
    const std::tuple<std::remove_cvref_t<Parameters>...> arguments{
        argument<std::remove_cvref_t<Parameters>>()...};
    attempt(
        [&] { std::apply([&](const auto&... each) { (world_->*function)(each...); }, arguments); });
}

void EditReader::slide() {
    const auto body = in_.next<BodyId>();
    attempt([&] {
        if (world_->motion(body) != Motion::kinematic) return;
        WorldAccess::state(*world_).kinematics.note_slide(body.index);
    });
}

void EditReader::create_joint() {
    const auto def = in_.next<JointDef>();
    JointId& actual = joints_[in_.next<JointId>()] = {};
    attempt([&] { actual = world_->create_joint(def); });
}

void EditReader::read(Entry entry) {
    // clang-format off
    switch (entry) {
        case Entry::create: return call(&World::create);
        case Entry::destroy: return call(&World::destroy);
        case Entry::teleport: return call(Taking<Vec2>{&World::teleport});
        case Entry::teleport_turned: return call(Taking<Vec2, Angle>{&World::teleport});
        case Entry::move_to: return call(Taking<Vec2>{&World::move_to});
        case Entry::move_to_turned: return call(Taking<Vec2, Angle>{&World::move_to});
        case Entry::slide: return slide();
        case Entry::set_velocity: return call(&World::set_velocity);
        case Entry::set_spin: return call(&World::set_spin);
        case Entry::apply_impulse: return call(Taking<Vec2>{&World::apply_impulse});
        case Entry::apply_impulse_at: return call(Taking<Vec2, Vec2>{&World::apply_impulse});
        case Entry::apply_force: return call(Taking<Vec2>{&World::apply_force});
        case Entry::apply_force_at: return call(Taking<Vec2, Vec2>{&World::apply_force});
        case Entry::apply_torque: return call(&World::apply_torque);
        case Entry::wake: return call(&World::wake);
        case Entry::set_motion: return call(&World::set_motion);
        case Entry::set_shape: return call(&World::set_shape);
        case Entry::set_density: return call(&World::set_density);
        case Entry::set_friction: return call(&World::set_friction);
        case Entry::set_restitution: return call(&World::set_restitution);
        case Entry::set_linear_damping: return call(&World::set_linear_damping);
        case Entry::set_angular_damping: return call(&World::set_angular_damping);
        case Entry::set_gravity_scale: return call(&World::set_gravity_scale);
        case Entry::set_fixed_rotation: return call(&World::set_fixed_rotation);
        case Entry::set_sensor: return call(&World::set_sensor);
        case Entry::set_one_way: return call(&World::set_one_way);
        case Entry::set_enabled: return call(&World::set_enabled);
        case Entry::set_filter: return call(&World::set_filter);
        case Entry::set_user: return call(&World::set_user);
        case Entry::set_ignored: return call(&World::set_ignored);
        case Entry::drop_through: return call(&World::drop_through);
        case Entry::set_tile: return call(&World::set_tile);
        case Entry::grab: return call(&World::grab);
        case Entry::drag: return call(&World::drag);
        case Entry::release: return call(&World::release);
        case Entry::create_joint: return create_joint();
        case Entry::destroy_joint: return call(&World::destroy_joint);
        case Entry::set_motor: return call(&World::set_motor);
        case Entry::set_gravity: return call(&World::set_gravity);
        default: throw bytes::Invalid("an entry is of an unknown kind");
    }
    // clang-format on
}

}  // namespace thud::detail
