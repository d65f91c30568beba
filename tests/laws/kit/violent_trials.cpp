#include "laws/kit/laws.hpp"
#include "laws/kit/sets.hpp"

namespace thud::laws {
namespace {

/// Returns the half size of the part of it that is free.
Vec2 add_any_room(Trial& trial, Dice& dice) {
    const Vec2 half = Vec2{dice.between(3, 12), dice.between(3, 9)} * trial.size;
    if (!dice.one_in(3)) {
        add_room(trial, dice, half);
        return half;
    }
    add_bowl(trial, dice, half.x);
    return Vec2{half.x, half.x} * 0.68F;
}

Trial thrown(Dice& dice, bool jointed) {
    Trial trial = blank_trial(dice, jointed ? "jointed" : "thrown", 0.6F);
    const Vec2 half = add_any_room(trial, dice);
    const std::size_t first = trial.actors.size();
    for (const Vec2 spot : free_spots(trial, dice, half, dice.whole(jointed ? 2 : 1, 5))) {
        BodyDef def = any_material(dice, spot);
        def.velocity = dice.direction();
        def.velocity *= any_speed(trial, dice, std::min(half.x, half.y));
        if (dice.one_in(2)) def.spin = any_spin(trial, dice);
        const std::size_t actor =
            trial.add(jointed ? any_solid(dice, trial.size) : any_figure(dice, trial.size), def);
        if (jointed && actor > first) add_any_joint(trial, dice, actor, actor - 1);
    }
    return trial;
}

// A body slides round the inside of a bowl.
Trial looping(Dice& dice) {
    Trial trial = blank_trial(dice, "looping", 0.6F);
    const float radius = dice.between(4, 20) * trial.size;
    add_bowl(trial, dice, radius);
    BodyDef def = any_material(dice, {0, 0.96F * radius - trial.size / 2});
    def.velocity = {dice.between(0.3F, 3) * trial.size / trial.step_seconds(), 0};
    def.velocity.x = std::min(def.velocity.x, 2e5F);
    trial.add(dice.one_in(2) ? circle(trial.size / 2) : any_solid(dice, trial.size), def);
    return trial;
}

// A cue hits a row of bodies at rest near a wall, in a corridor that is too narrow to pass in.
Trial struck(Dice& dice) {
    Trial trial = blank_trial(dice, "corridor", 0.4F);
    const float size = trial.size;
    const Vec2 half{12 * size, 0.6F * size};
    add_room(trial, dice, half);
    float x = half.x + size / 2;
    for (int left = dice.whole(1, 4); left >= 0; --left) {
        x -= size * (left == 0 ? dice.between(2, 6) : 1 + dice.scale(0.01F, 1.5F));
        BodyDef def = any_material(dice, {x, 0.09F * size});
        def.angle = {};
        if (left == 0) def.velocity = {any_speed(trial, dice, 8 * size), 0};
        if (left == 0) def.density *= dice.scale(1, 10);
        trial.add(dice.one_in(3) ? box({size, size}) : circle(size / 2), def);
    }
    return trial;
}

// The same in the open, with any shapes.
Trial smashed(Dice& dice) {
    Trial trial = blank_trial(dice, "struck", 0.4F);
    const float size = trial.size;
    const Vec2 half{8 * size, 5 * size};
    add_room(trial, dice, half);
    const Vec2 target{half.x - size * dice.between(0.52F, 1.5F), size * dice.between(-4, 4)};
    const BodyDef still = any_material(dice, target);
    trial.add(any_figure(dice, size), still);
    BodyDef cue = any_material(dice, Vec2{dice.between(0, 4), dice.between(-3, 3)} * size);
    cue.velocity = normalized(target - cue.position) * any_speed(trial, dice, 5 * size);
    cue.density *= dice.scale(1, 30);
    trial.add(any_solid(dice, size), cue);
    return trial;
}

Trial pressed(Dice& dice) {
    Trial trial = blank_trial(dice, "pressed", 1.2F);
    const float size = trial.size;
    trial.config.gravity = Vec2{0, 19.6F * trial.config.pixels_per_meter};
    const Vec2 half{8 * size, 12 * size};
    add_room(trial, dice, half);
    const int count = dice.whole(1, 5);
    for (int i = 0; i < count; ++i) {
        const float x = 1.1F * size * (static_cast<float>(i) - static_cast<float>(count - 1) / 2);
        const BodyDef def = any_material(dice, {x, half.y - size / 2});
        trial.add(any_solid(dice, size), def);
    }
    const float side = dice.between(3, 8) * size;
    const BodyDef weight{.position = {0, dice.between(-7, 6) * size},
                         .density = dice.scale(1, 100)};
    trial.add(box({side, side}), weight);
    return trial;
}

Figure any_arm(Dice& dice, float reach) {
    const float thickness = reach / dice.scale(6, 40);
    return dice.one_in(2) ? capsule({}, {reach, 0}, thickness / 2)
                          : box({reach, thickness}, {reach / 2, 0});
}

// An arm turns about the origin, with room for a body to pass between its tip and the walls.
Trial turning(Dice& dice) {
    Trial trial = blank_trial(dice, "turning", 0.4F);
    const float size = trial.size;
    const float reach = dice.between(4, 10) * size;
    add_room(trial, dice, Vec2{reach, reach} * 1.6F);
    const Figure arm = any_arm(dice, reach);
    const Angle spin = any_spin(trial, dice) * 0.5;
    if (dice.one_in(2)) {
        trial.add(arm, {.motion = Motion::kinematic, .spin = spin}, Role::paddle);
    } else {
        // Enough to reach its speed within a step, many times over.
        const float inertia = 10 * arm.shape.area() * reach * reach / 3;
        const float torque = 100 * inertia * std::abs(spin.radians()) / trial.step_seconds();
        JointDef hinge{.anchor = Vec2{}, .motor = Motor::turning(spin, torque)};
        if (dice.one_in(2)) hinge.angle_limits = AngleLimits{degrees(-100), degrees(100)};
        trial.links.push_back({hinge, trial.add(arm, {.density = 10}, Role::paddle)});
    }
    for (const float bearing : {40.0F, 85.0F, -40.0F, -85.0F}) {
        const Vec2 spot{dice.between(0.5F, 0.9F) * reach, 0};
        BodyDef def = any_material(dice, rotate(degrees(bearing).rotation(), spot));
        def.velocity = dice.direction();
        def.velocity *= any_speed(trial, dice, size);
        trial.add(dice.one_in(2) ? circle(size / 2) : any_convex(dice, size), def);
    }
    return trial;
}

// An arm turns through bodies that stand still, and either it or they are sensors.
Trial swinging(Dice& dice) {
    Trial trial = blank_trial(dice, "sensor", 0);
    const float reach = dice.between(4, 20) * trial.size;
    const Angle spin = any_spin(trial, dice);
    const bool arm_senses = !dice.one_in(3);
    trial.steps = 1 + static_cast<int>(360 / std::abs(spin.degrees()) / trial.step_seconds());
    trial.add(any_arm(dice, reach),
              {.motion = Motion::kinematic, .spin = spin, .sensor = arm_senses}, Role::paddle);
    for (const float bearing : {70.0F, 155.0F, 260.0F}) {
        const Vec2 spot{dice.between(0.4F, 0.9F) * reach, 0};
        const BodyDef def{.motion = dice.among({Motion::fixed, Motion::kinematic, Motion::dynamic}),
                          .position = rotate(degrees(bearing).rotation(), spot),
                          .gravity_scale = 0,
                          .sensor = !arm_senses};
        trial.add(any_figure(dice, trial.size), def);
    }
    return trial;
}

}  // namespace

Trial violent_trial(Dice& dice) {
    switch (dice.whole(0, 9)) {
        case 0:
        case 1:
            return thrown(dice, false);
        case 2:
            return thrown(dice, true);
        case 3:
            return looping(dice);
        case 4:
            return struck(dice);
        case 5:
            return smashed(dice);
        case 6:
            return pressed(dice);
        case 7:
            return swinging(dice);
        default:
            return turning(dice);
    }
}

}  // namespace thud::laws
