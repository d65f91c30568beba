// An explosion, as a fan of rays over each body that it reaches.

#include <algorithm>
#include <vector>

#include "collision/shape_cast.hpp"
#include "support/checks.hpp"
#include "world/world_state.hpp"

namespace thud {
namespace {

// A body that is partly behind a wall gets its share to within one of these.
constexpr int rays_per_body = 16;

// A hit's point lies as deep in a wall as bodies sink, which is under this. In meters.
constexpr float skin_depth = 0.02F;

class Blast {
public:
    Blast(detail::WorldState& state, const ExplosionDef& def) : state_(state), def_(def) {
        const Bounds reach = Bounds::around(def.center, {def.radius, def.radius});
        find_near(state.bodies, state.broad_phase, reach, {.mask = def.mask, .sensors = false},
                  targets_);
        std::ranges::sort(targets_);
        for (const BodyIndex body : targets_) {
            const detail::BodyRecord& record = state.bodies[body];
            if (def.shielded && !record.dynamic()) walls_.push_back(body);
        }
        for (const BodyIndex wall : walls_) leave_skin_of(state.bodies[wall]);
        // What holds the charge is its casing, and would otherwise shield everything.
        std::erase_if(walls_, [&](BodyIndex wall) { return holds_center(state.bodies[wall]); });
        std::erase_if(targets_, [&](BodyIndex body) { return !state.bodies[body].dynamic(); });
    }

    [[nodiscard]] const std::vector<BodyIndex>& targets() const { return targets_; }

    /// As an impulse and an angular impulse.
    [[nodiscard]] detail::Push push_on(const detail::BodyRecord& record) {
        const Vec2 middle = detail::center_of_mass(record);
        const Vec2 ahead = normalized(middle - def_.center,
                                      {0, state_.config.y_axis == YAxis::down ? -1.0F : 1.0F});
        // The body as seen from the centre: x is its distance, and y its width.
        const Pose view{def_.center, {ahead.x, ahead.y}};
        const Bounds seen = record.shape.bounds(to_local(view, record.pose));
        if (seen.is_empty()) return {};
        const float width = std::max(seen.size().y, 1.0F);
        if (holds_center(record)) return {ahead * (def_.impulse * width)};

        detail::Push total;
        for (int ray = 0; ray < rays_per_body; ++ray) {
            const float share = (static_cast<float>(ray) + 0.5F) / rays_per_body;
            const Vec2 aim{length(middle - def_.center), seen.min.y + seen.size().y * share};
            const Vec2 direction = normalized(rotate(view.rotation, aim), ahead);
            const std::optional<detail::SweepHit> hit = cast(record, direction * def_.radius);
            if (!hit || is_shielded(direction * (def_.radius * hit->fraction))) continue;
            const Vec2 impulse =
                direction * (def_.impulse * width / rays_per_body * (1 - hit->fraction));
            total = total + detail::Push{impulse, cross(hit->point - middle, impulse)};
        }
        return total;
    }

private:
    [[nodiscard]] bool holds_center(const detail::BodyRecord& record) {
        return tester_.overlaps(record.placed(), {ray_, {def_.center}});
    }

    /// Also gives a charge that lies exactly on the surface some clearance from it.
    void leave_skin_of(const detail::BodyRecord& wall) {
        const float skin = skin_depth * state_.config.pixels_per_meter;
        const float clearance = skin / 8;
        const Vec2 move =
            tester_.parting_move(wall.placed_solid(), {Shape::circle(clearance), {def_.center}});
        if (length(move) <= skin + clearance) def_.center += move;
    }

    [[nodiscard]] std::optional<detail::SweepHit> cast(const detail::BodyRecord& record,
                                                       Vec2 travel) {
        return sweeper_.sweep(record.placed_solid(), {ray_, {def_.center}}, travel,
                              detail::StartInside::hits);
    }

    [[nodiscard]] bool is_shielded(Vec2 travel) {
        return std::ranges::any_of(
            walls_, [&](BodyIndex wall) { return cast(state_.bodies[wall], travel).has_value(); });
    }

    detail::WorldState& state_;
    ExplosionDef def_;
    Shape ray_ = Shape::point();
    std::vector<BodyIndex> targets_;
    std::vector<BodyIndex> walls_;
    detail::PairTester tester_;
    detail::Sweeper sweeper_;
};

}  // namespace

std::vector<ExplosionHit> World::explode(const ExplosionDef& def) {
    detail::check_point("an explosion's center", def.center);
    detail::check_size("an explosion's radius", def.radius);
    detail::check_range("an explosion's impulse", def.impulse, -limits::max_mass, limits::max_mass);

    Blast blast{*state_, def};
    std::vector<ExplosionHit> hits;
    for (const BodyIndex body : blast.targets()) {
        const detail::BodyRecord& record = state_->bodies[body];
        const detail::Push push = blast.push_on(record);
        if (push == detail::Push{}) continue;
        const MassProperties mass = detail::mass_of(record);
        Velocity velocity = state_->simulation.velocity(body);
        velocity.linear += push.force / mass.mass;
        if (mass.inertia > 0) velocity.angular += push.torque / mass.inertia;
        state_->simulation.set_velocity(body, detail::slowed_to_limits(velocity));
        state_->ccd.add_candidate(body);
        hits.push_back({state_->bodies.id_of(body), push.force});
    }
    detail::record_edit<detail::Entry::explode>(*state_, def);
    return hits;
}

}  // namespace thud
