// A body's travel agrees with its velocity, and it never hangs in place while it moves fast.

#include <algorithm>
#include <array>

#include "laws/kit/laws.hpp"

namespace thud::laws {
namespace {

struct Track {
    Vec2 center{};
    Vec2 velocity{};
    bool touching = false;
    int steps_hung = 0;
};

bool is_jointed(const Trial& trial, std::size_t actor) {
    return std::ranges::any_of(
        trial.links, [&](const Link& link) { return link.body == actor || link.base == actor; });
}

bool had_event(const World& world, BodyId body) {
    return std::ranges::any_of(world.events(),
                               [&](const ContactEvent& event) { return event.involves(body); });
}

/// In free flight the travel is the mean velocity's, but for the integrator's share of a step's
/// fall.
bool flew_true(const Trial& trial, const Track& before, const Track& now) {
    const float seconds = trial.step_seconds();
    const Vec2 expected = lerp(before.velocity, now.velocity, 0.5F) * seconds;
    const float allowed = trial.config.pixels_per_meter / 50 + 0.01F * length(expected) +
                          length(now.velocity - before.velocity) * seconds / 2;
    return length(now.center - before.center - expected) <= allowed;
}

/// It kept its velocity, was fast, and went less than half as far as that should take it.
bool hung(const Trial& trial, const Track& before, const Track& now) {
    const Vec2 expected = now.velocity * trial.step_seconds();
    const bool steady = length(now.velocity - before.velocity) < 0.2F * length(now.velocity);
    return steady && length(expected) > trial.size / 2 &&
           dot(now.center - before.center, expected) < length_squared(expected) / 2;
}

/// Whether it faces something both ahead and behind, within a step's travel. An elastic body there
/// rightly goes to and fro.
bool is_boxed_in(const Trial& trial, const World& world, BodyId body, const Track& now) {
    const Vec2 heading = normalized(now.velocity);
    const float reach = length(now.velocity) * trial.step_seconds() + trial.size / 2;
    return std::ranges::all_of(std::array{heading, -heading}, [&](Vec2 way) {
        const auto hit = world.cast_ray(now.center, now.center + way * reach, {.ignore = body});
        return hit && (hit->started_inside() || dot(hit->normal, way) < -0.7F);
    });
}

}  // namespace

Verdict check_travel(const Trial& trial) {
    // Two bounces within a step can leave the velocity as it was, but hardly this often in a row.
    constexpr int max_steps_hung = 3;
    Stage stage{trial};
    std::vector<Track> tracks(trial.actors.size());
    for (int step = 0; step <= trial.steps; ++step) {
        if (step > 0) stage.world.step();
        for (const std::size_t actor : stage.loose) {
            const BodyId body = stage.ids[actor];
            Track& now = tracks[actor];
            const Track before = std::exchange(
                now, {stage.center(actor), stage.world.velocity(body),
                      !stage.world.contacts(body).empty() || had_event(stage.world, body)});
            if (step == 0) continue;
            const bool free = !before.touching && !now.touching && !is_jointed(trial, actor);
            if (free && !flew_true(trial, before, now)) {
                return violation(step, actor,
                                 "flew " + text_of(now.center - before.center) + " px at " +
                                     text_of(now.velocity) + " px/s, and touched nothing");
            }
            const bool hangs =
                hung(trial, before, now) && !is_boxed_in(trial, stage.world, body, now);
            now.steps_hung = hangs ? before.steps_hung + 1 : 0;
            if (now.steps_hung > max_steps_hung) {
                return violation(step, actor, "hangs at " + text_of(now.velocity) + " px/s");
            }
        }
    }
    return {};
}

}  // namespace thud::laws
