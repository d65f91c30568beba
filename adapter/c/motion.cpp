// Where bodies are, and all that moves them: velocities, loads, explosions and dragging.

#include "c/owned_world.hpp"

using namespace thud;
using namespace thud::c;

ThudStatus thud_pose(ThudWorld world, ThudBody body, ThudPose* pose) {
    return with(world, body, [&](World& w, BodyId id) { out(pose) = to_c(w.pose(id)); });
}

ThudStatus thud_position(ThudWorld world, ThudBody body, ThudVec2* position) {
    return with(world, body, [&](World& w, BodyId id) { out(position) = to_c(w.position(id)); });
}

ThudStatus thud_angle(ThudWorld world, ThudBody body, float* angle) {
    return with(world, body, [&](World& w, BodyId id) { out(angle) = to_c(w.angle(id)); });
}

ThudStatus thud_bounds(ThudWorld world, ThudBody body, ThudBounds* bounds) {
    return with(world, body, [&](World& w, BodyId id) { out(bounds) = to_c(w.bounds(id)); });
}

ThudStatus thud_drawn_pose(ThudWorld world, ThudBody body, ThudPose* pose) {
    return with(world, body, [&](World& w, BodyId id) { out(pose) = to_c(w.drawn_pose(id)); });
}

ThudStatus thud_destination(ThudWorld world, ThudBody body, ThudPose* pose) {
    return with(world, body, [&](World& w, BodyId id) { out(pose) = to_c(w.destination(id)); });
}

ThudStatus thud_moved(ThudWorld world, const ThudBody** bodies, size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        owned.lend(function, owned.world.moved(), bodies, count);
    });
}

ThudStatus thud_teleport(ThudWorld world, ThudBody body, ThudVec2 position) {
    return with(world, body, [&](World& w, BodyId id) { w.teleport(id, from_c(position)); });
}

ThudStatus thud_move_to(ThudWorld world, ThudBody body, ThudVec2 position) {
    return with(world, body, [&](World& w, BodyId id) { w.move_to(id, from_c(position)); });
}

ThudStatus thud_teleport_pose(ThudWorld world, ThudBody body, ThudPose pose) {
    return with(world, body, [&](World& w, BodyId id) {
        w.teleport(id, from_c(pose.position), degrees(pose.angle));
    });
}

ThudStatus thud_move_to_pose(ThudWorld world, ThudBody body, ThudPose pose) {
    return with(world, body, [&](World& w, BodyId id) {
        w.move_to(id, from_c(pose.position), degrees(pose.angle));
    });
}

ThudStatus thud_velocity(ThudWorld world, ThudBody body, ThudVec2* velocity) {
    return with(world, body, [&](World& w, BodyId id) { out(velocity) = to_c(w.velocity(id)); });
}

ThudStatus thud_spin(ThudWorld world, ThudBody body, float* spin) {
    return with(world, body, [&](World& w, BodyId id) { out(spin) = to_c(w.spin(id)); });
}

ThudStatus thud_center_of_mass(ThudWorld world, ThudBody body, ThudVec2* center) {
    return with(world, body,
                [&](World& w, BodyId id) { out(center) = to_c(w.center_of_mass(id)); });
}

ThudStatus thud_mass(ThudWorld world, ThudBody body, float* mass) {
    return with(world, body, [&](World& w, BodyId id) { out(mass) = w.mass(id); });
}

ThudStatus thud_inertia(ThudWorld world, ThudBody body, float* inertia) {
    return with(world, body, [&](World& w, BodyId id) { out(inertia) = w.inertia(id); });
}

ThudStatus thud_asleep(ThudWorld world, ThudBody body, bool* asleep) {
    return with(world, body, [&](World& w, BodyId id) { out(asleep) = w.asleep(id); });
}

ThudStatus thud_held(ThudWorld world, ThudBody body, bool* held) {
    return with(world, body, [&](World& w, BodyId id) { out(held) = w.held(id); });
}

ThudStatus thud_velocity_at(ThudWorld world, ThudBody body, ThudVec2 point, ThudVec2* velocity) {
    return with(world, body, [&](World& w, BodyId id) {
        out(velocity) = to_c(w.velocity_at(id, from_c(point)));
    });
}

ThudStatus thud_set_spin(ThudWorld world, ThudBody body, float spin) {
    return with(world, body, [&](World& w, BodyId id) { w.set_spin(id, degrees(spin)); });
}

ThudStatus thud_set_velocity(ThudWorld world, ThudBody body, ThudVec2 velocity) {
    return with(world, body, [&](World& w, BodyId id) { w.set_velocity(id, from_c(velocity)); });
}

ThudStatus thud_apply_impulse(ThudWorld world, ThudBody body, ThudVec2 impulse) {
    return with(world, body, [&](World& w, BodyId id) { w.apply_impulse(id, from_c(impulse)); });
}

ThudStatus thud_apply_force(ThudWorld world, ThudBody body, ThudVec2 force) {
    return with(world, body, [&](World& w, BodyId id) { w.apply_force(id, from_c(force)); });
}

ThudStatus thud_apply_force_if_awake(ThudWorld world, ThudBody body, ThudVec2 force) {
    return with(world, body,
                [&](World& w, BodyId id) { w.apply_force_if_awake(id, from_c(force)); });
}

ThudStatus thud_apply_torque(ThudWorld world, ThudBody body, float torque) {
    return with(world, body, [&](World& w, BodyId id) { w.apply_torque(id, torque); });
}

ThudStatus thud_apply_angular_impulse(ThudWorld world, ThudBody body, float impulse) {
    return with(world, body, [&](World& w, BodyId id) { w.apply_angular_impulse(id, impulse); });
}

ThudStatus thud_apply_impulse_at(ThudWorld world, ThudBody body, ThudVec2 impulse, ThudVec2 point) {
    return with(world, body,
                [&](World& w, BodyId id) { w.apply_impulse(id, from_c(impulse), from_c(point)); });
}

ThudStatus thud_apply_force_at(ThudWorld world, ThudBody body, ThudVec2 force, ThudVec2 point) {
    return with(world, body,
                [&](World& w, BodyId id) { w.apply_force(id, from_c(force), from_c(point)); });
}

ThudStatus thud_wake(ThudWorld world, ThudBody body) {
    return with(world, body, [&](World& w, BodyId id) { w.wake(id); });
}

ThudStatus thud_drop_through(ThudWorld world, ThudBody body) {
    return with(world, body, [&](World& w, BodyId id) { w.drop_through(id); });
}

ThudExplosionDef thud_default_explosion() {
    const ExplosionDef def;
    return {struct_version, to_c(def.center), def.radius, def.impulse, def.shielded, def.mask, {}};
}

ThudStatus thud_explode(ThudWorld world, const ThudExplosionDef* def, const ThudExplosionHit** hits,
                        size_t* count) {
    return with_owned(world, [&](OwnedWorld& owned, const char* function) {
        const ThudExplosionDef& c = definition(def, "the definition", "thud_default_explosion");
        const bool listed = wants_list(hits, count);
        const std::vector<ExplosionHit> all =
            owned.world.explode({from_c(c.center), c.radius, c.impulse, c.shielded, c.mask});
        const auto convert = [](const ExplosionHit& hit) {
            return ThudExplosionHit{to_c(hit.body), to_c(hit.impulse), {}};
        };
        if (listed) owned.lend(function, all, convert, hits, count);
    });
}

ThudStatus thud_grab(ThudWorld world, ThudBody body, ThudVec2 pointer, int32_t mode) {
    return with(world, body, [&](World& w, BodyId id) {
        w.grab(id, from_c(pointer), choice(mode, DragMode::block, "mode"));
    });
}

ThudStatus thud_drag(ThudWorld world, ThudBody body, ThudVec2 pointer) {
    return with(world, body, [&](World& w, BodyId id) { w.drag(id, from_c(pointer)); });
}

ThudStatus thud_release(ThudWorld world, ThudBody body, int32_t release) {
    return with_world(world, [&](World& w) {
        w.release(live(w, body), choice(release, Release::dropped, "release"));
    });
}
