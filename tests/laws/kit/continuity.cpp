// One more body in a pile, or a slightly different mass, makes no step change in quality.

#include <algorithm>

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

/// How far the last body ever sinks below where it starts, in pixels.
float dip_of(const Trial& trial) {
    Stage stage{trial};
    const std::size_t load = trial.actors.size() - 1;
    const float start = stage.center(load).y;
    float dip = 0;
    for (int step = 1; step <= trial.steps; ++step) {
        stage.world.step();
        dip = std::max(dip, stage.center(load).y - start);
    }
    return dip;
}

}  // namespace

// A pyramid of crates carries a heavy one, and a row of crates beside it touches it. The pyramid is
// the same with or without the last of that row.
Trial pile_trial(Dice& dice) {
    Trial trial = blank_trial(dice, "pile", 0.5F);
    const float size = trial.size;
    trial.config.gravity = Vec2{0, 19.6F * trial.config.pixels_per_meter};
    trial.add(box({200 * size, size}, {0, size / 2}), {.motion = Motion::fixed}, Role::wall);
    const auto add_crate = [&](Vec2 place, float density) {
        trial.add(box({size, size}), {.position = place * size, .density = density}, Role::subject);
    };
    const int rows = dice.whole(2, 9);
    for (int row = 0; row < rows; ++row) {
        for (int i = 0; i < rows - row; ++i) {
            add_crate(Vec2{static_cast<float>(2 * i + row), static_cast<float>(-2 * row - 1)} / 2,
                      1);
        }
    }
    const int beside = dice.whole(1, 9);
    for (int i = 0; i < beside; ++i) add_crate({static_cast<float>(rows + i), -0.5F}, 1);
    add_crate(Vec2{static_cast<float>(rows - 1), static_cast<float>(-2 * rows - 1)} / 2,
              dice.scale(1, 300));
    return trial;
}

Verdict check_continuity(const Trial& trial) {
    Trial fewer = trial;
    fewer.remove(trial.actors.size() - 2);
    Trial lighter = trial;
    lighter.actors.back().def.density *= 0.9F;

    const float dip = dip_of(trial);
    const float unnoticed = trial.config.pixels_per_meter / 100;
    for (const auto& [other, change] :
         {std::pair{&fewer, "without the body before it"}, {&lighter, "if it is 10% lighter"}}) {
        const float other_dip = dip_of(*other);
        if (std::max(dip, other_dip) <= 1.5F * std::min(dip, other_dip) + unnoticed) continue;
        return violation(trial.steps, trial.actors.size() - 1,
                         "dips " + text_of(dip) + " px, but " + text_of(other_dip) + " " + change);
    }
    return {};
}

}  // namespace thud::laws
