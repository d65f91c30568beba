// Making bodies, and reading and setting their properties.

#include "c/owned_world.hpp"

using namespace thud;
using namespace thud::c;

bool thud_same_body(ThudBody a, ThudBody b) {
    return from_c(a) == from_c(b);
}

ThudStatus thud_create_body(ThudWorld world, const ThudBodyDef* def, ThudBody* body) {
    return with_world(world, [&](World& w) { give(body, to_c(w.create(from_c(def)))); });
}

ThudStatus thud_destroy_body(ThudWorld world, ThudBody body) {
    return with_world(world, [&](World& w) { w.destroy(live(w, body)); });
}

ThudStatus thud_contains(ThudWorld world, ThudBody body, bool* contains) {
    return with_world(world, [&](World& w) { out(contains) = w.contains(from_c(body)); });
}

ThudStatus thud_bodies(ThudWorld world, const ThudBody** bodies, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.bodies(), bodies, count);
    });
}

ThudStatus thud_body_count(ThudWorld world, size_t* count) {
    return with_world(world, [&](World& w) { out(count) = w.body_count(); });
}

ThudStatus thud_motion(ThudWorld world, ThudBody body, int32_t* motion) {
    return with(world, body, [&](World& w, BodyId id) {
        out(motion) = static_cast<std::int32_t>(w.motion(id));
    });
}

ThudStatus thud_enabled(ThudWorld world, ThudBody body, bool* enabled) {
    return with(world, body, [&](World& w, BodyId id) { out(enabled) = w.enabled(id); });
}

ThudStatus thud_filter(ThudWorld world, ThudBody body, ThudFilter* filter) {
    return with(world, body, [&](World& w, BodyId id) { out(filter) = to_c(w.filter(id)); });
}

ThudStatus thud_user(ThudWorld world, ThudBody body, uint64_t* user) {
    return with(world, body, [&](World& w, BodyId id) { out(user) = to_c(w.user(id)); });
}

ThudStatus thud_shape(ThudWorld world, ThudBody body, ThudShape* shape) {
    return with(world, body, [&](World& w, BodyId id) { store(w.shape(id), shape); });
}

ThudStatus thud_whole_shape(ThudWorld world, ThudBody body, ThudShape* shape) {
    return with(world, body, [&](World& w, BodyId id) { store(w.whole_shape(id), shape); });
}

ThudStatus thud_set_motion(ThudWorld world, ThudBody body, int32_t motion) {
    return with(world, body, [&](World& w, BodyId id) {
        w.set_motion(id, choice(motion, Motion::fixed, "motion"));
    });
}

ThudStatus thud_set_shape(ThudWorld world, ThudBody body, ThudShape shape) {
    return with(world, body, [&](World& w, BodyId id) { w.set_shape(id, from_c(shape)); });
}

ThudStatus thud_set_filter(ThudWorld world, ThudBody body, ThudFilter filter) {
    return with(world, body, [&](World& w, BodyId id) { w.set_filter(id, from_c(filter)); });
}

ThudStatus thud_set_user(ThudWorld world, ThudBody body, uint64_t user) {
    return with(world, body, [&](World& w, BodyId id) { w.set_user(id, user_from_c(user)); });
}

ThudStatus thud_set_density(ThudWorld world, ThudBody body, float density) {
    return with(world, body, [&](World& w, BodyId id) { w.set_density(id, density); });
}

ThudStatus thud_set_friction(ThudWorld world, ThudBody body, float friction) {
    return with(world, body, [&](World& w, BodyId id) { w.set_friction(id, friction); });
}

ThudStatus thud_set_restitution(ThudWorld world, ThudBody body, float restitution) {
    return with(world, body, [&](World& w, BodyId id) { w.set_restitution(id, restitution); });
}

ThudStatus thud_set_linear_damping(ThudWorld world, ThudBody body, float damping) {
    return with(world, body, [&](World& w, BodyId id) { w.set_linear_damping(id, damping); });
}

ThudStatus thud_set_angular_damping(ThudWorld world, ThudBody body, float damping) {
    return with(world, body, [&](World& w, BodyId id) { w.set_angular_damping(id, damping); });
}

ThudStatus thud_set_gravity_scale(ThudWorld world, ThudBody body, float scale) {
    return with(world, body, [&](World& w, BodyId id) { w.set_gravity_scale(id, scale); });
}

ThudStatus thud_set_fixed_rotation(ThudWorld world, ThudBody body, bool fixed) {
    return with(world, body, [&](World& w, BodyId id) { w.set_fixed_rotation(id, fixed); });
}

ThudStatus thud_set_sensor(ThudWorld world, ThudBody body, bool sensor) {
    return with(world, body, [&](World& w, BodyId id) { w.set_sensor(id, sensor); });
}

ThudStatus thud_set_one_way(ThudWorld world, ThudBody body, bool one_way) {
    return with(world, body, [&](World& w, BodyId id) { w.set_one_way(id, one_way); });
}

ThudStatus thud_set_enabled(ThudWorld world, ThudBody body, bool enabled) {
    return with(world, body, [&](World& w, BodyId id) { w.set_enabled(id, enabled); });
}

ThudStatus thud_set_surface_speed(ThudWorld world, ThudBody body, float speed) {
    return with(world, body, [&](World& w, BodyId id) { w.set_surface_speed(id, speed); });
}

ThudStatus thud_set_rolling_resistance(ThudWorld world, ThudBody body, float resistance) {
    return with(world, body,
                [&](World& w, BodyId id) { w.set_rolling_resistance(id, resistance); });
}

ThudStatus thud_set_bumper_speed(ThudWorld world, ThudBody body, float speed) {
    return with(world, body, [&](World& w, BodyId id) { w.set_bumper_speed(id, speed); });
}

ThudStatus thud_set_break_impulse(ThudWorld world, ThudBody body, float impulse) {
    return with(world, body, [&](World& w, BodyId id) { w.set_break_impulse(id, impulse); });
}

ThudStatus thud_set_can_sleep(ThudWorld world, ThudBody body, bool can_sleep) {
    return with(world, body, [&](World& w, BodyId id) { w.set_can_sleep(id, can_sleep); });
}

ThudStatus thud_set_mass(ThudWorld world, ThudBody body, float mass) {
    return with(world, body, [&](World& w, BodyId id) { w.set_mass(id, if_set(mass)); });
}

ThudStatus thud_set_center_of_mass(ThudWorld world, ThudBody body, ThudVec2 center) {
    return with(world, body,
                [&](World& w, BodyId id) { w.set_center_of_mass(id, if_set(center)); });
}

ThudStatus thud_set_inertia(ThudWorld world, ThudBody body, float inertia) {
    return with(world, body, [&](World& w, BodyId id) { w.set_inertia(id, if_set(inertia)); });
}

ThudStatus thud_set_field(ThudWorld world, ThudBody body, const ThudForceField* field) {
    return with(world, body, [&](World& w, BodyId id) {
        w.set_field(id, field != nullptr ? from_c(*field) : std::nullopt);
    });
}
