#include "laws/kit/sets.hpp"

#include <algorithm>
#include <limits>

namespace thud::laws {
namespace {

std::vector<Vec2> rectangle(Vec2 half) {
    return {-half, {half.x, -half.y}, half, {-half.x, half.y}};
}

std::vector<Vec2> subdivided(const std::vector<Vec2>& outline, int parts) {
    std::vector<Vec2> points;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (int part = 0; part < parts; ++part) {
            points.push_back(lerp(outline[i], outline[(i + 1) % outline.size()],
                                  static_cast<float>(part) / static_cast<float>(parts)));
        }
    }
    return points;
}

/// A square of `inside` empty cells across, in a frame that is `frame` cells thick.
std::vector<std::string> framed(std::size_t inside, std::size_t frame) {
    std::vector<std::string> rows(inside + 2 * frame, std::string(inside + 2 * frame, '#'));
    for (std::size_t row = 0; row < inside; ++row) {
        rows[frame + row].replace(frame, inside, inside, '.');
    }
    return rows;
}

}  // namespace

Trial blank_trial(Dice& dice, const std::string& family, float seconds) {
    Trial trial{.family = family};
    trial.size = dice.one_in(4) ? dice.scale(4, 2000) : dice.scale(4, 100);
    trial.config.steps_per_second = dice.among({30, 60, 60, 60, 120, 240});
    // The manual asks for a scale near the size of a sprite, and most games leave the default.
    if (trial.size > 200 || dice.one_in(3)) trial.config.pixels_per_meter = trial.size;
    const float gravity = dice.one_in(4) ? 0 : 19.6F * trial.config.pixels_per_meter;
    trial.config.gravity = Vec2{0, gravity};
    trial.steps = static_cast<int>(seconds * trial.config.steps_per_second);
    return trial;
}

void add_room(Trial& trial, Dice& dice, Vec2 half, const BodyDef& material) {
    trial.room = rectangle(half);
    BodyDef wall = material;
    wall.motion = Motion::fixed;
    const float thickness = dice.scale(1, 2 * trial.size);
    const Vec2 outer = half + Vec2{thickness, thickness};
    switch (dice.whole(0, 4)) {
        case 0:
            for (const float side : {-1.0F, 1.0F}) {
                wall.position = {side * (half.x + thickness / 2), 0};
                trial.add(box({thickness, 2 * outer.y}), wall, Role::wall);
                wall.position = {0, side * (half.y + thickness / 2)};
                trial.add(box({2 * outer.x, thickness}), wall, Role::wall);
            }
            break;
        case 1:
            trial.add(chain(subdivided(trial.room, dice.whole(1, 12)), true), wall, Role::wall);
            break;
        case 2: {
            const int cells = dice.whole(6, 36);
            trial.add(tiles(framed(cells, 1), half * (2 / static_cast<float>(cells))), wall,
                      Role::wall);
            break;
        }
        case 3:
            trial.add(polygon({rectangle(outer), trial.room}), wall, Role::wall);
            break;
        default:
            trial.add(mask(framed(40, 3), half / 20), wall, Role::wall);
    }
}

void add_bowl(Trial& trial, Dice& dice, float radius) {
    const int sides = dice.whole(12, 64);
    const float outer = radius + dice.scale(1, 2 * trial.size);
    std::vector<Vec2> outside;
    for (int i = 0; i < sides; ++i) {
        const Rotation turn = degrees(360.0 * i / sides).rotation();
        trial.room.push_back(rotate(turn, {radius, 0}));
        outside.push_back(rotate(turn, {outer, 0}));
    }
    trial.add(dice.one_in(2) ? chain(trial.room, true) : polygon({outside, trial.room}),
              {.motion = Motion::fixed}, Role::wall);
}

BodyDef any_material(Dice& dice, Vec2 position) {
    return {.position = position,
            .angle = dice.angle(),
            .density = dice.scale(0.3F, 3),
            .friction = dice.among({0.0F, 0.2F, 0.6F, 1.0F}),
            .restitution = dice.among({0.0F, 0.0F, 0.3F, 0.8F, 1.0F}),
            .fixed_rotation = dice.one_in(8)};
}

float any_speed(const Trial& trial, Dice& dice, float max_stride) {
    return std::min(dice.scale(max_stride / 50, max_stride) / trial.step_seconds(), 2e5F);
}

Angle any_spin(const Trial& trial, Dice& dice) {
    const float sign = dice.sign();
    return degrees(std::round(sign * dice.scale(2, 80) / trial.step_seconds()));
}

std::vector<Vec2> free_spots(const Trial& trial, Dice& dice, Vec2 half, int count) {
    const Vec2 reach = half - Vec2{trial.size, trial.size} * 0.6F;
    std::vector<Vec2> spots;
    for (int tries = 0; tries < 100 && std::ssize(spots) < count; ++tries) {
        const Vec2 spot{dice.between(-reach.x, reach.x), dice.between(-reach.y, reach.y)};
        const auto near = [&](Vec2 other) { return length(other - spot) < 1.1F * trial.size; };
        if (std::ranges::none_of(spots, near)) spots.push_back(spot);
    }
    return spots;
}

void add_any_joint(Trial& trial, Dice& dice, std::size_t body, std::size_t base) {
    JointDef def{.kind = static_cast<JointKind>(dice.whole(0, static_cast<int>(JointKind::wheel)))};
    if (def.kind == JointKind::hinge) {
        def.anchor = lerp(trial.actors[body].def.position, trial.actors[base].def.position, 0.5F);
    }
    if (has_axis(def.kind)) def.axis = dice.direction();
    trial.links.push_back({def, body, base});
}

float beyond_room(const Trial& trial, Vec2 point) {
    float beyond = std::numeric_limits<float>::lowest();
    for (std::size_t i = 0; i < trial.room.size(); ++i) {
        const Vec2 along = normalized(trial.room[(i + 1) % trial.room.size()] - trial.room[i]);
        beyond = std::max(beyond, cross(point - trial.room[i], along));
    }
    return beyond;
}

Verdict check_room(const Trial& trial, const Stage& stage, int step) {
    for (const std::size_t actor : stage.loose) {
        // A point or a segment rests with its centre on the wall, to within the contact tolerance.
        const float beyond = beyond_room(trial, stage.center(actor));
        if (!(beyond <= stage.world.contact_tolerance() / 2)) {
            return violation(step, actor, "is " + text_of(beyond) + " px outside the room");
        }
    }
    return {};
}

}  // namespace thud::laws
