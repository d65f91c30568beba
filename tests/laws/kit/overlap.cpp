// Removing overlap adds no speed and carries nothing through a wall, and it does not stop while
// there is free space.

#include <algorithm>

#include <thud/mover.hpp>

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

/// Upright boxes from the floor up, each `pitch` above the last.
void add_column(Trial& trial, float floor, int count, float pitch, bool upright) {
    for (int i = 0; i < count; ++i) {
        const float y = floor - trial.size / 2 - pitch * static_cast<float>(i);
        trial.add(box({trial.size, trial.size}), {.position = {0, y}, .fixed_rotation = upright});
    }
}

void add_heap(Trial& trial, Dice& dice, Vec2 spot, bool convex) {
    const float scatter = dice.among({0.0F, 0.1F, 0.5F}) * trial.size;
    const bool coins = dice.one_in(3);
    for (int left = dice.whole(2, 10); left > 0; --left) {
        const Vec2 offset{dice.between(-scatter, 0), dice.between(-scatter, 0)};
        BodyDef def = any_material(dice, spot + offset);
        def.restitution = std::min(def.restitution, 0.8F);
        const auto any = convex ? any_convex : any_solid;
        trial.add(coins ? circle(trial.size / 2) : any(dice, trial.size), def);
    }
}

// A mover that is too tall for the tunnel that it stands in.
Trial cramped(Dice& dice) {
    Trial trial = blank_trial(dice, "mover", 0.1F);
    const float size = trial.size;
    const Vec2 half{10 * size, dice.between(0.3F, 0.48F) * size};
    add_room(trial, dice, half);
    const Vec2 position{0, dice.between(-0.8F, 0.8F) * half.y};
    trial.add(box({size / 2, size}), {.motion = Motion::kinematic, .position = position},
              Role::mover);
    return trial;
}

Verdict check_mover(const Trial& trial) {
    Stage stage{trial};
    const std::size_t mover = trial.actors.size() - 1;
    for (int step = 1; step <= trial.steps; ++step) {
        move_and_slide(stage.world, stage.ids[mover], {});
        stage.world.step();
        if (beyond_room(trial, stage.center(mover)) > 0) {
            return violation(step, mover, "was put outside by move_and_slide with no travel");
        }
    }
    return {};
}

}  // namespace

Trial overlap_trial(Dice& dice) {
    if (dice.one_in(10)) return cramped(dice);
    const bool stack = dice.one_in(3);
    Trial trial = blank_trial(dice, stack ? "stack" : "heap", 0.7F);
    const Vec2 half = Vec2{6, 8} * trial.size;
    add_room(trial, dice, half);
    if (stack) {
        const int count = dice.whole(2, 12);
        add_column(trial, half.y, count, dice.between(0.6F, 0.98F) * trial.size, false);
    } else {
        // In the open, on the floor or in a corner, and then partly in the wall.
        const Vec2 inset{dice.among({0.2F, 6.0F}), dice.among({0.2F, 0.5F, 3.0F})};
        add_heap(trial, dice, half - inset * trial.size, false);
    }
    return trial;
}

// Bodies that start at rest can have only the kinetic energy that falling has given them.
Verdict check_overlap(const Trial& trial) {
    if (trial.family == "mover") return check_mover(trial);
    Stage stage{trial};
    const World& world = stage.world;
    // Too slow to bounce, and under a third of a pixel's jump at the default scale.
    const double idle_speed = trial.config.pixels_per_meter / 2;
    double allowed = 0;
    for (const std::size_t actor : stage.loose) {
        allowed += world.mass(stage.ids[actor]) * idle_speed * idle_speed / 2;
    }
    std::vector<float> fall_speeds(trial.actors.size());
    const float gain = world.gravity().y * trial.step_seconds();
    for (int step = 1; step <= trial.steps; ++step) {
        stage.world.step();
        if (Verdict verdict = check_room(trial, stage, step)) return verdict;
        // By speed and not by height, since a body may be lifted out of another while it falls.
        for (const std::size_t actor : stage.loose) {
            const float now = world.velocity(stage.ids[actor]).y;
            const float before = std::exchange(fall_speeds[actor], now);
            allowed += double{world.mass(stage.ids[actor])} * gain *
                       std::max({0.0F, now, before + gain / 2});
        }
        if (const double ratio = stage.kinetic_energy() / allowed; ratio > 1.05) {
            return Violation{step, "the kinetic energy is " + text_of(static_cast<float>(ratio)) +
                                       " times what gravity can have given"};
        }
    }
    return {};
}

Trial separation_trial(Dice& dice) {
    const bool column = dice.one_in(2);
    Trial trial = blank_trial(dice, column ? "column" : "heap", 4);
    // The time to part grows with the size over the scale, so it is kept within reach.
    trial.config.pixels_per_meter = std::max(trial.config.pixels_per_meter, trial.size / 2);
    const Vec2 half = Vec2{12, dice.between(1.6F, 4)} * trial.size;
    add_room(trial, dice, half);
    if (column) {
        const int count = static_cast<int>(2 * half.y / trial.size) + dice.whole(2, 4);
        const float pitch = (2 * half.y - trial.size) / static_cast<float>(count - 1);
        add_column(trial, half.y, count, pitch, dice.one_in(2));
    } else {
        add_heap(trial, dice, {0, half.y - trial.size}, true);
    }
    return trial;
}

Verdict check_separation(const Trial& trial) {
    Stage stage{trial};
    for (int step = 1; step <= trial.steps; ++step) stage.world.step();
    const float allowed = std::max(stage.world.contact_tolerance(), trial.size / 10);
    for (const BodyContact& contact : stage.world.contacts()) {
        if (contact.depth <= allowed) continue;
        return violation(trial.steps, contact.b.index,
                         "is " + text_of(contact.depth) + " px inside body-" +
                             std::to_string(contact.a.index + 1));
    }
    return {};
}

}  // namespace thud::laws
