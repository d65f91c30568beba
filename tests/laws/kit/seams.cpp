// Pieces and fixed bodies that abut act as one solid, and a one-way surface acts the same wherever
// a step ends.

#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

constexpr int floor_blocks = 12;

/// Whole pixels, so that the blocks abut exactly.
float block_of(const Trial& trial) {
    return 2 * std::ceil(trial.size / 2);
}

/// Square blocks from x = 0 on, with their tops at y = 0.
void add_block_floor(Trial& trial, Dice& dice) {
    const float side = block_of(trial);
    BodyDef def{.motion = Motion::fixed};
    std::vector<Figure> blocks;
    for (int i = 0; i < floor_blocks; ++i) {
        blocks.push_back(box({side, side}, Vec2{static_cast<float>(i) + 0.5F, 0.5F} * side));
    }
    const int kind = dice.whole(0, 2);
    if (kind == 0) {
        for (const Figure& block : blocks) trial.add(block, def, Role::wall);
    } else if (kind == 1) {
        trial.add(compound(blocks), def, Role::wall);
    } else {
        def.position = Vec2{floor_blocks, 1} * (side / 2);
        trial.add(tiles({std::string(floor_blocks, '#')}, {side, side}), def, Role::wall);
    }
}

/// Upright and frictionless, at x = `size`, and set to cover `distance` in the trial's time.
void add_slider(Trial& trial, Dice& dice, float distance) {
    const float size = trial.size;
    const float seconds = static_cast<float>(trial.steps) * trial.step_seconds();
    const BodyDef def{.position = {size * dice.between(0.5F, 1.5F), -size / 2},
                      .velocity = {distance / seconds, 0},
                      .friction = 0,
                      .fixed_rotation = true};
    trial.add(dice.one_in(3) ? circle(size / 2) : box({size / 2, size}), def, Role::subject);
}

Verdict check_joins(const Trial& trial, const World& world) {
    const float side = block_of(trial);
    for (int join = 3; join < floor_blocks; ++join) {
        const float x = static_cast<float>(join) * side;
        const std::optional<Hit> ray = world.cast_ray({x, -side}, {x, 3 * side});
        if (!ray || std::abs(ray->point.y) > 0.01F * side || ray->normal.y > -0.99F) {
            return Violation{0, "a ray down x = " + text_of(x) + " does not hit the top"};
        }
    }
    const Shape probe = Shape::box({side, side});
    if (world.cast_shape(probe, {Vec2{3, -0.5F} * side}, {8 * side, 0})) {
        return Violation{0, "a box that is cast along the floor hits a join"};
    }
    return {};
}

}  // namespace

Trial seam_trial(Dice& dice) {
    const std::string family = dice.among({"floor", "floor", "ramp", "one-way ramp"});
    Trial trial = blank_trial(dice, family, dice.between(0.2F, 0.5F));
    const float size = trial.size;
    trial.config.gravity = Vec2{0, 10 * size};
    if (family == "floor") {
        add_block_floor(trial, dice);
        add_slider(trial, dice, 9 * size);
        return trial;
    }
    const float height = 10 * size * dice.between(0.15F, 0.55F);
    trial.add(box({30 * size, size}, {10 * size, size / 2}), {.motion = Motion::fixed}, Role::wall);
    trial.add(polygon({{{3 * size, 0}, {13 * size, -height}, {13 * size, 0}}}),
              {.motion = Motion::fixed, .one_way = family != "ramp"}, Role::wall);
    add_slider(trial, dice, 8 * size);
    return trial;
}

Verdict check_seams(const Trial& trial) {
    Stage stage{trial};
    const std::size_t slider = trial.actors.size() - 1;
    const bool flat = trial.family == "floor";
    if (Verdict verdict = flat ? check_joins(trial, stage.world) : Verdict{}) return verdict;
    const Vec2 start = trial.actors[slider].def.velocity;
    for (int step = 1; step <= trial.steps; ++step) {
        stage.world.step();
        const Vec2 velocity = stage.world.velocity(stage.ids[slider]);
        if (flat && length(velocity - start) > 0.05F * start.x) {
            return violation(step, slider, "caught on a join, and moves at " + text_of(velocity));
        }
    }
    // It has the speed to get well up the ramp.
    const Vec2 end = stage.center(slider) / trial.size;
    if (!flat && (end.x < 4.5F || end.y > -0.7F)) {
        return violation(trial.steps, slider, "did not ride up the ramp");
    }
    return {};
}

}  // namespace thud::laws
