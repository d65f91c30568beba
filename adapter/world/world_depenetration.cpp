// Free places, pushing bodies apart, and stuck bodies.

#include <thud/depenetration.hpp>

#include <algorithm>

#include "collision/shape_cast.hpp"
#include "support/checks.hpp"
#include "world/world_access.hpp"

namespace thud {
namespace {

using detail::BodyRecord;
using detail::Hindrance;

void check_reach(const FreePlaceOptions& options) {
    if (!(options.reach >= 0)) detail::refuse("reach", "zero or more", options.reach);
}

Vec2 screen_up(const World& world) {
    return {0, world.config().y_axis == YAxis::down ? -1.0F : 1.0F};
}

Hindrance hindrance_under(const FreePlaceOptions& options, const BodyRecord& record) {
    const bool is_wall = !options.through_walls && !record.sensor;
    return std::min(hindrance_of(record), is_wall ? Hindrance::wall : Hindrance::obstacle);
}

/// One call of `push_apart`. It moves the records, and puts them back for the caller to teleport.
class Crowd {
public:
    Crowd(const World& world, std::span<const BodyId> bodies, const FreePlaceOptions& options)
        : state_(detail::WorldAccess::state(world)), options_(options), up_(screen_up(world)) {
        for (const BodyId body : bodies) {
            const BodyIndex index = state_.bodies.index_of(body);
            if (layer_of(state_.bodies[index]) == detail::Layer::none) continue;
            members_[index].start = state_.bodies[index].pose.position;
        }
    }

    struct Member {
        BodyIndex body = 0;
        Vec2 start{};
        Vec2 end{};
        /// Its place is final, so the others have to keep out of it.
        bool settled = false;
        bool stuck = false;
    };

    const std::vector<Member>& run() {
        // Sharing out the moves keeps a crowd's order, but never quite ends its overlaps. Each
        // round passes a push on by one body, so this many suit crowds of some hundreds.
        constexpr int max_rounds = 48;
        bool moving = members_.items().size() > 1;
        for (int round = 0; moving && round < max_rounds; ++round) {
            moving = false;
            for (const Member& member : members_) moving = share_overlaps(member.body) || moving;
        }
        for (const BodyIndex body : from_the_middle_out()) settle(members_[body]);
        for (Member& member : members_) {
            member.end = state_.bodies[member.body].pose.position;
            put(member.body, member.start);
        }
        return members_.items();
    }

private:
    // Bodies at rest in a simulator lie a little inside each other, and are to be left so.
    [[nodiscard]] float slop_of(BodyIndex body) const {
        return state_.bodies[body].dynamic() ? state_.simulation.settings().contact_tolerance() / 2
                                             : 0;
    }

    void put(BodyIndex body, Vec2 position) {
        if (std::exchange(state_.bodies[body].pose.position, position) != position)
            state_.broad_phase.note_change(body);
    }

    /// The nearest place that is clear of the settled members, and of all other solid bodies.
    [[nodiscard]] std::optional<Vec2> free_place(BodyIndex body) {
        const BodyRecord& record = state_.bodies[body];
        const auto hindrance = [&](BodyIndex other) {
            if (other == body || !state_.rules.may_collide(body, other)) return Hindrance::none;
            if (const Member* member = members_.find(other))
                return member->settled ? Hindrance::obstacle : Hindrance::none;
            return state_.bodies[other].sensor ? Hindrance::none
                                               : hindrance_under(options_, state_.bodies[other]);
        };
        const float reach_left =
            options_.reach - length(record.pose.position - members_[body].start);
        return free_space_.nearest({record.placed(), record.dynamic(), reach_left, slop_of(body),
                                    up_, std::ref(hindrance)});
    }

    /// As far as the reach, and the bodies that are not members, let it.
    void shift(BodyIndex body, Vec2 move) {
        const BodyRecord& record = state_.bodies[body];
        const auto outsider = [&](BodyIndex other) -> std::optional<detail::LinearPath> {
            if (members_.contains(other)) return std::nullopt;
            return detail::LinearPath{state_.bodies[other].pose};
        };
        std::optional<detail::BodyHit> first;
        wall_caster_.keep_first_hit(
            {body, record.placed_solid(), move},
            wall_caster_.candidates(body, detail::solid_layers, swept(record.bounds(), move)),
            outsider, first);
        const Vec2 to = record.pose.position + move * (first ? first->hit.fraction : 1);
        if (length(to - members_[body].start) <= options_.reach &&
            detail::within(to, limits::coordinate))
            put(body, to);
    }

    /// Returns whether it had any.
    bool share_overlaps(BodyIndex body) {
        bool any = false;
        const BodyRecord& record = state_.bodies[body];
        for (const BodyIndex other :
             pair_caster_.candidates(body, detail::all_layers, record.bounds())) {
            if (other < body || !members_.contains(other)) continue;
            const std::optional<Separation> found =
                tester_.separation(record.placed(), state_.bodies[other].placed(), 0);
            if (!found || -found->gap <= std::max(slop_of(body), detail::sweep_depth)) continue;
            shift(body, found->normal * (found->gap / 2));
            shift(other, found->normal * (-found->gap / 2));
            any = true;
        }
        return any;
    }

    // The outer ones have the most room to give way in.
    [[nodiscard]] std::vector<BodyIndex> from_the_middle_out() {
        Bounds all = Bounds::empty();
        std::vector<BodyIndex> order;
        for (const Member& member : members_) {
            all = merged(all, state_.bodies[member.body].bounds());
            order.push_back(member.body);
        }
        std::ranges::sort(order, {}, [&](BodyIndex body) {
            return std::pair{length_squared(state_.bodies[body].bounds().center() - all.center()),
                             body};
        });
        return order;
    }

    void settle(Member& member) {
        const std::optional<Vec2> place = free_place(member.body);
        member.stuck = !place;
        member.settled = true;
        if (place) put(member.body, *place);
    }

    detail::WorldState& state_;
    const FreePlaceOptions& options_;
    Vec2 up_;
    detail::BodyList<Member> members_;
    detail::FreeSpace free_space_{state_.bodies, state_.broad_phase};
    detail::BodyCaster pair_caster_{state_.bodies, state_.rules, state_.broad_phase};
    detail::BodyCaster wall_caster_{state_.bodies, state_.rules, state_.broad_phase};
    detail::PairTester tester_;
};

}  // namespace

std::optional<Vec2> nearest_free_place(const World& world, const Shape& shape, const Pose& pose,
                                       const FreePlaceOptions& options, const QueryFilter& filter) {
    detail::check_pose(pose);
    check_reach(options);
    detail::WorldState& state = detail::WorldAccess::state(world);
    const auto hindrance = [&](BodyIndex body) {
        return passes(state.bodies, body, filter) ? hindrance_under(options, state.bodies[body])
                                                  : Hindrance::none;
    };
    return detail::FreeSpace{state.bodies, state.broad_phase}.nearest(
        {.shape = {shape, pose},
         .as_solids = false,
         .reach = options.reach,
         .up = screen_up(world),
         .hindrance = std::ref(hindrance)});
}

std::vector<BodyId> push_apart(World& world, std::span<const BodyId> bodies,
                               const FreePlaceOptions& options) {
    check_reach(options);
    Crowd crowd{world, bodies, options};
    std::vector<BodyId> stuck;
    for (const Crowd::Member& member : crowd.run()) {
        const BodyId body = detail::WorldAccess::state(world).bodies.id_of(member.body);
        if (member.end != member.start) world.teleport(body, member.end);
        if (member.stuck) stuck.push_back(body);
    }
    std::ranges::sort(stuck);
    return stuck;
}

std::vector<BodyId> stuck_bodies(const World& world) {
    detail::WorldState& state = detail::WorldAccess::state(world);
    std::vector<BodyId> stuck = world.bodies();
    std::erase_if(stuck, [&](BodyId body) { return !state.jams.is_stuck(body.index); });
    return stuck;
}

}  // namespace thud
