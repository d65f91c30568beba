// A heap that is left alone comes to rest, and does not sink into itself.

#include <algorithm>

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {

// Up to 1,200 bodies, of one shape or of many, fall into a bin from a loose grid.
Trial heap_trial(Dice& dice) {
    Trial trial = blank_trial(dice, "heap", 12);
    const float size = trial.size;
    trial.config.pixels_per_meter = size / dice.scale(0.4F, 1.3F);
    trial.config.gravity = Vec2{0, 19.6F * trial.config.pixels_per_meter};
    const auto columns = static_cast<int>(dice.scale(4, 25));
    const auto rows = static_cast<int>(dice.scale(4, 51));
    const Vec2 half = Vec2{static_cast<float>(columns), static_cast<float>(rows)} * (0.6F * size);
    add_room(trial, dice, half);

    const bool alike = dice.one_in(2);
    const Figure usual = any_convex(dice, size);
    const float friction = dice.among({0.1F, 0.3F, 0.6F, 1.0F});
    const float restitution = dice.among({0.0F, 0.0F, 0.3F});
    const float max_density = dice.among({1.0F, 3.0F, 10.0F});
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec2 cell{static_cast<float>(column) + dice.between(0.45F, 0.55F),
                            static_cast<float>(row) + 0.5F};
            trial.add(alike ? usual : any_convex(dice, size),
                      {.position = cell * (1.2F * size) - half,
                       .angle = dice.angle(),
                       .density = dice.scale(1, max_density),
                       .friction = friction,
                       .restitution = restitution},
                      Role::subject);
        }
    }
    return trial;
}

Verdict check_rest(const Trial& trial) {
    Stage stage{trial};
    const auto last_second = static_cast<int>(trial.config.steps_per_second);
    for (int step = last_second; step < trial.steps; ++step) stage.world.step();
    std::vector<Vec2> before(trial.actors.size());
    for (const std::size_t actor : stage.loose) before[actor] = stage.center(actor);
    for (int step = 0; step < last_second; ++step) stage.world.step();

    const float tolerance = stage.world.contact_tolerance();
    for (const BodyContact& contact : stage.world.contacts()) {
        if (contact.depth <= tolerance + trial.size / 10) continue;
        const auto actor = std::ranges::find(stage.ids, contact.b) - stage.ids.begin();
        return violation(trial.steps, actor, "is " + text_of(contact.depth) + " px inside another");
    }
    // A few that bear no load may roll or rock for ever.
    const auto moving = std::ranges::count_if(stage.loose, [&](std::size_t actor) {
        return length(stage.center(actor) - before[actor]) > tolerance;
    });
    if (moving > 3 + std::ssize(stage.loose) / 10) {
        return Violation{trial.steps, std::to_string(moving) + " of " +
                                          std::to_string(stage.loose.size()) +
                                          " bodies still move"};
    }
    return check_room(trial, stage, trial.steps);
}

}  // namespace thud::laws
